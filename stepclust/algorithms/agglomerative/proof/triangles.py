"""Three whole distances between clusters i, j and k that turn a failed condition into an inversion."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice, takewhile
from typing import NamedTuple

from stepclust.algorithms.agglomerative.strategy.coefficients import Coefficients

ROUND_NUMBERS = (1, 2, 3, 4, *(digit * 10**tens for tens in range(41) for digit in (5, 10, 20)))
_EACH_SHAPE = 3  # the later ones invert by a wider margin, which round-off may call for


class Triangle(NamedTuple):
    d_ki: int
    d_kj: int
    d_ij: int

    @property
    def metric(self) -> bool:
        return 2 * max(self) <= sum(self)

    def update(self, coefficients: Coefficients, power: int) -> Fraction:
        """d(k, i∪j), when the strategy works on this power of the distances."""
        return Fraction(coefficients.distance(*(side**power for side in self)))


def plainness(triangle: Triangle) -> tuple[bool, int]:
    """A sort key: metric triangles first, and small ones first."""
    return not triangle.metric, max(triangle)


def inverting_triangles(coefficients: Coefficients, power: int) -> list[Triangle]:
    """The triangles, plainest first, in which i and j are strictly the closest pair and d(k, i∪j) < d(i,j)."""
    # No slack is finer than the coefficients' common denominator, which bounds the distances needed.
    largest = (
        100 * math.lcm(*(value.denominator for value in coefficients)) * math.ceil(1 + sum(map(abs, coefficients)))
    )
    steps = list(takewhile(lambda step: step <= largest, ROUND_NUMBERS))
    found: list[Triangle] = []
    for shape in _shapes(coefficients):
        inverting = (sides for sides in map(shape, steps) if sides.update(coefficients, power) < sides.d_ij**power)
        found += islice(inverting, _EACH_SHAPE)
    return sorted(dict.fromkeys(found), key=plainness)


def _shapes(coefficients: Coefficients) -> Iterator[Callable[[int], Triangle]]:
    """The cases of Batagelj's inequality (7). Each shape is more extreme for a larger m."""
    slacks = coefficients.slacks()
    if slacks["iii"] < 0:
        yield lambda m: Triangle(m + 1, m + 1, m)
    if slacks["ii"] < 0:
        yield lambda m: Triangle(m + 1, m + 1, 1)
    if slacks["i"] < 0:

        def lopsided(far: int, near: int, d_ij: int) -> Triangle:
            """The far side gets the negative weight."""
            if coefficients.alpha1 <= coefficients.alpha2:
                return Triangle(far, near, d_ij)
            return Triangle(near, far, d_ij)

        # Three points on a line are as lopsided as a metric allows. On squares, how far k stands matters too.
        yield lambda m: lopsided(2 * m + 1, m + 1, m)
        yield lambda m: lopsided(m + 2, m + 1, 1)
        if 0 < slacks["ii"] < -slacks["i"]:
            lowest = -slacks["i"] / slacks["ii"]
            yield lambda m: lopsided(math.ceil(lowest * m) + m, math.ceil(lowest * m), m)
        yield lambda m: lopsided(m + 2, 2, 1)
