"""From what a user types after --method to a strategy."""

import re
from dataclasses import replace
from pathlib import Path

from stepclust.algorithms.agglomerative.strategy.fields import from_fields
from stepclust.algorithms.agglomerative.strategy.files import load_strategy
from stepclust.algorithms.agglomerative.strategy.named import ALIASES, STRATEGIES
from stepclust.algorithms.agglomerative.strategy.strategy import Strategy
from stepclust.errors import InputError
from stepclust.formula import parse_formula
from stepclust.text import clip, did_you_mean, printable

_GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "₁": "1", "₂": "2", "_": ""})


def is_strategy(typed: object) -> bool:
    """Whether this is meant as one: by its name, as formulas, or as a file."""
    if not isinstance(typed, str):
        return isinstance(typed, Strategy)
    return "=" in typed or _is_file(typed) or _name(typed) in STRATEGIES


def parse_strategy(typed: Strategy | str) -> Strategy:
    if isinstance(typed, Strategy):
        return typed
    if _is_file(typed):
        return load_strategy(Path(typed.strip()).expanduser())
    if "=" in typed:
        return from_fields(_fields(typed.strip()))
    name, (_, colon, argument) = _name(typed), typed.partition(":")
    if name not in STRATEGIES:
        raise InputError(f"Unknown method '{clip(printable(name), 40)}'{did_you_mean(name, STRATEGIES)}.")
    if colon and not STRATEGIES[name].default:
        raise InputError(f"{name} takes no parameter; only flexible:β and gaverage:β do.")
    return _named(name, argument.strip())


def _is_file(typed: str) -> bool:
    return typed.strip().lower().endswith(".toml")


def _name(typed: str) -> str:
    name = typed.partition(":")[0].strip().lower()
    return ALIASES.get(name, name)


def _fields(text: str) -> dict[str, str]:
    """Split at each `key=`, so that the commas of min(a, b) stay in their formula."""
    before, *parts = re.split(r"(?<![^,;\s])(\w+)\s*=", text)
    if before.strip():
        raise InputError(f"Expected key=formula, as in alpha=1/2, but found '{clip(printable(before), 40)}'.")
    fields: dict[str, str] = {}
    for key, formula in zip(parts[::2], parts[1::2], strict=True):
        key = key.lower().translate(_GREEK)
        if key in fields:
            raise InputError(f"{key} is given twice.")
        fields[key] = formula.strip().rstrip(",;")
    return fields


def _named(name: str, argument: str) -> Strategy:
    named = STRATEGIES[name]
    formulas = named.formulas
    if named.default:
        beta = parse_formula(argument or named.default).text
        name = f"{name}:{beta}"
        term = re.fullmatch(r"(-?)([\w./]+)", beta)
        rest = f"(1{'+' if term[1] else '-'}{term[2]})" if term else f"(1-({beta}))"
        formulas = formulas.format(b=beta, rest=rest)
    return replace(from_fields(_fields(formulas)), name=name, about=named.about)
