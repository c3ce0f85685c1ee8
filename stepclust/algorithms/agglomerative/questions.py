"""Judging a number that a learner worked out, and guessing what went wrong."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

import numpy as np

from stepclust.algorithms.agglomerative.lance_williams import update as lance_williams
from stepclust.algorithms.agglomerative.steps import Merge, Update
from stepclust.algorithms.agglomerative.strategy.coefficients import Coefficients
from stepclust.algorithms.agglomerative.strategy.formula import parse_formula
from stepclust.algorithms.agglomerative.strategy.parsing import parse_strategy
from stepclust.algorithms.agglomerative.strategy.strategy import Scale
from stepclust.errors import InputError
from stepclust.stepping.views import Judgement

# Working from rounded numbers on the screen must still count as right.
SLACK = 0.005
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])")


def read_number(typed: str, expected: float) -> float:
    """A number, or a sum such as 2/3*25.5 + 13. The comma of 8,538 is read in the way that comes nearer `expected`."""
    ungrouped = _GROUPED.sub(lambda found: found[0].replace(",", ""), typed)
    values, fault = [], None
    for spelling in dict.fromkeys([typed, ungrouped]) if typed.strip() else ():
        try:
            values.append(float(parse_formula(re.sub(r"(?<=\d),(?=\d)", ".", spelling)).exact({})))
        except InputError as error:
            fault = error
        except (KeyError, ZeroDivisionError, OverflowError):
            fault = None
    if not values:
        raise fault or InputError("Type a number, or a sum such as (21 + 30)/2.")
    return min(values, key=lambda value: abs(math.log1p(abs(value)) - math.log1p(abs(expected))))


def matches(answer: float, expected: float) -> bool:
    return math.isclose(answer, expected, rel_tol=SLACK, abs_tol=1e-12 * (expected == 0))


def _slips(merge: Merge, update: Update) -> Iterator[tuple[float, str]]:
    """The answers that common mistakes give."""
    used, scale = update.coefficients, merge.strategy.scale
    given = update.d_ki, update.d_kj, update.d_ij

    def result(coefficients: Coefficients, distances: tuple[float, ...] = given) -> float:
        d_ki, d_kj, d_ij = distances
        weights = Coefficients(*map(float, coefficients))
        return float(lance_williams(weights, np.array([d_ki]), np.array([d_kj]), d_ij)[0])

    if scale is Scale.SQUARED:
        yield scale.height(update.result), "That is the root; the matrix holds squared distances."
        roots = tuple(map(scale.height, given))
        yield result(used, roots), "You left out the square: this strategy works on d², not d."
    by_size = used.alpha1 != used.alpha2
    others = {
        "single": "That is the smaller of the two distances, which is single link's rule.",
        "complete": "That is the larger of the two distances, which is complete link's rule.",
        "weighted": "That is the plain mean, weighted link's rule" + ("; here sizes count." if by_size else "."),
        "average": "That mean weighs by size, as average link does; this strategy has other coefficients.",
    }
    if used.beta:
        yield result(used._replace(beta=0)), "You left out the term β·d(i,j)."
        yield result(used._replace(beta=-used.beta)), "Check the sign of β."
    yield update.d_ki + update.d_kj, "That is the sum of the two distances; each needs its coefficient."
    yield result(used._replace(alpha1=used.alpha2, alpha2=used.alpha1)), "You swapped α₁ and α₂."
    for name, remark in others.items():
        yield result(parse_strategy(name).at(merge.left_size, merge.right_size)), remark
    yield result(used._replace(gamma=0)), "You left out the term with γ."


def slip_behind(merge: Merge, update: Update, answer: float) -> str:
    """The common mistake that gives this wrong answer, if one does."""
    return next((remark for value, remark in _slips(merge, update) if matches(answer, value)), "")


def judge_update(merge: Merge, update: Update, answer: float) -> Judgement:
    """The remark on a wrong answer does not give the right one away."""
    if matches(answer, update.result):
        return Judgement(True, "Right.")
    direction = f"That is too {'large' if answer > update.result else 'small'}."
    return Judgement(False, slip_behind(merge, update, answer) or direction)
