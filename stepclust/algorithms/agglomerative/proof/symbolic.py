"""Batagelj's slacks in closed form, for display only. Importing this module loads sympy."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import sympy

from stepclust.algorithms.agglomerative.proof.deadline import Deadline, Unanswered
from stepclust.algorithms.agglomerative.proof.notation import typeset
from stepclust.algorithms.agglomerative.strategy.strategy import Strategy
from stepclust.formula import Algebra

_LONGEST = 200


def _opaque(name: str, *operands: Any) -> Any:
    """A call as one symbol: sympy's own Min and Max are slow, and factoring would expand their operands."""
    return sympy.Symbol(f"{name}({', '.join(map(_shortest, operands))})")


def _choice(name: str, choose: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def chosen(first: Any, second: Any) -> Any:
        gap = sympy.factor(first - second)
        return second + choose(gap, 0) if gap.is_Rational else _opaque(name, first, second)

    return chosen


def _shortest(expression: Any) -> str:
    factored = sympy.factor(expression)
    forms = [factored, expression]
    if factored.is_polynomial():
        forms.append(sympy.expand(factored))
    return re.sub(r"(\([^()]*\)|\b[a-z]+)\*\*\(-(\d+)\)", r"1/\1**\2", min(map(str, forms), key=len))


_SYMBOLS = Algebra(
    lambda value: sympy.Rational(*Fraction(value).as_integer_ratio()),
    minimum=_choice("min", min),
    maximum=_choice("max", max),
    absolute=lambda value: abs(value) if value.is_Rational else _opaque("abs", value),
)


def simplified_slacks(strategy: Strategy, deadline: Deadline) -> dict[str, str]:
    """Each condition's slack as a formula. One that is too slow to simplify, or too long to read, is left out."""
    symbols, found = {name: sympy.Symbol(name) for name in strategy.names}, {}
    try:
        with deadline.enforced():
            for name, slack in strategy.evaluate(symbols, _SYMBOLS).slacks(_SYMBOLS).items():
                text = _shortest(slack)
                if len(text) <= _LONGEST and not re.search("zoo|nan", text):  # sympy's words for x/0
                    found[name] = typeset(text)
    except (Unanswered, ValueError):  # Python refuses to print a number of thousands of digits
        pass
    return found
