"""From what a user types after --method to a strategy, or to the name of another algorithm."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from stepclust.algorithms.agglomerative.strategy.formula import parse_formula
from stepclust.algorithms.agglomerative.strategy.named import ALIASES, DIVISIVE, MOVING_CENTRES, STRATEGIES
from stepclust.algorithms.agglomerative.strategy.strategy import Scale, Strategy
from stepclust.errors import InputError
from stepclust.text import clip, did_you_mean, printable

KEYS = ("alpha", "alpha1", "alpha2", "beta", "gamma", "squared")
_SCALES = {"false": Scale.PLAIN, "true": Scale.SQUARED, "half": Scale.MOMENT}
_GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "₁": "1", "₂": "2", "_": ""})

# A strategy, or one of "divisive", "diana" and "moving-centres".
Method = Strategy | str


def parse_method(method: Method | Path) -> Method:
    if isinstance(method, Strategy):
        return method
    if not isinstance(method, str | Path):
        raise InputError(f"A method is a name or formulas in a string, not {type(method).__name__}.")
    text = str(method).strip()
    if text.lower().endswith(".toml"):
        from stepclust.algorithms.agglomerative.strategy.files import load_strategy

        return load_strategy(Path(text).expanduser())
    if "=" in text:
        return from_fields(_fields(text))
    name, colon, argument = (part.strip() for part in text.partition(":"))
    name = ALIASES.get(name.lower(), name.lower())
    others = [*DIVISIVE, MOVING_CENTRES]
    if name not in STRATEGIES and name not in others:
        raise InputError(
            f"Unknown method '{clip(printable(name), 40)}'{did_you_mean(name, [*STRATEGIES, *others])}; use "
            f'{", ".join([*STRATEGIES, *others])}, or formulas such as "alpha=1/2, beta=-1/4".'
        )
    if colon and (name in others or not STRATEGIES[name].default):
        raise InputError(f"{name} takes no parameter; only flexible:β and gaverage:β do.")
    return name if name in others else _named(name, argument)


def parse_strategy(method: Method) -> Strategy:
    parsed = parse_method(method)
    if isinstance(parsed, str):
        raise InputError(f"{parsed} does not merge clusters, so it is not a Lance–Williams strategy.")
    return parsed


def from_fields(fields: Mapping[str, str]) -> Strategy:
    """From formulas under the names in KEYS."""
    for key in fields:
        if key not in KEYS:
            raise InputError(
                f"Unknown key '{clip(printable(key), 40)}'{did_you_mean(key, KEYS)}; a strategy has {', '.join(KEYS)}."
            )
    alphas = sorted(key for key in fields if key.startswith("alpha"))
    if alphas not in (["alpha"], ["alpha1", "alpha2"]):
        raise InputError("A strategy needs either alpha, or both alpha1 and alpha2.")
    scale = _SCALES.get(fields.get("squared", "false").strip().lower())
    if scale is None:
        raise InputError("squared must be true, false or half.")
    texts = fields[alphas[0]], fields[alphas[-1]], fields.get("beta", "0"), fields.get("gamma", "0")
    alpha1, alpha2, beta, gamma = map(parse_formula, texts)
    return Strategy(alpha1, alpha2, beta, gamma, scale)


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
