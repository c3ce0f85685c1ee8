"""A plane of two coefficients: Milligan's region, what Batagelj adds, and where a strategy lies."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache
from itertools import count, groupby

from stepclust.algorithms.agglomerative.proof.notation import exact, rounded
from stepclust.algorithms.agglomerative.proof.plane import Region, classify_plane
from stepclust.algorithms.agglomerative.strategy.coefficients import SYMBOLS, Coefficients
from stepclust.document.spans import Line, wrapped

PLANES = (("alpha1", "gamma"), ("alpha1", "beta"), ("alpha1", "alpha2"), ("beta", "gamma"))
_SYMBOL = dict(zip(Coefficients._fields, SYMBOLS, strict=True))
_LOOK = {
    Region.MILLIGAN: ("▒▒", "cluster0"),
    Region.BATAGELJ: ("╱╱", "cluster2"),
    Region.NOT_MONOTONE: (" ·", "frame"),
}
_HERE = ("()", "marked")
_LEGEND: Line = [
    _LOOK[Region.MILLIGAN],
    (" Milligan  ", ""),
    _LOOK[Region.BATAGELJ],
    (" Batagelj adds  ", ""),
    ("·", "dim"),
    (" can invert  ", ""),
    _HERE,
    (" you", ""),
]


def telling_plane(here: Coefficients) -> int:
    """Which of PLANES to show first. Plane 0 holds α₁ + α₂ + β fixed, so it is empty where that sum is too small."""
    return 1 if here.slacks()["iii"] < 0 else 0


def _samples(value: Fraction, most: int) -> list[Fraction]:
    """Round numbers that span −1 to 1, and `value`."""
    low, high = min(Fraction(-1), value), max(Fraction(1), value)
    steps = (Fraction(factor, 100) * 10**power for power in count() for factor in (5, 10, 20, 25))
    step = next(step for step in steps if math.ceil(high / step) - math.floor(low / step) < most)
    first, last = math.floor(low / step), math.ceil(high / step)
    spare = min(most - (last - first + 1), (last - first) // 2)
    return [step * place for place in range(first - spare // 4, last + 1 + spare - spare // 4)]


@lru_cache(maxsize=8)
def coefficient_map(here: Coefficients, plane: int, width: int, height: int) -> list[Line]:
    across, up = PLANES[plane]
    held = [f"{_SYMBOL[name]} = {exact(value)}" for name, value in here._asdict().items() if name not in PLANES[plane]]
    if plane == 0:
        held[1] = f"α₁ + α₂ + β = {exact(here.slacks()['iii'] + 1)}"
    title = [(f"→ {_SYMBOL[across]}  ↑ {_SYMBOL[up]}", "strong"), (f"   with {' and '.join(held)}", "dim")]
    head = [*wrapped(title, width), *wrapped(_LEGEND, width)]
    x, y = getattr(here, across), getattr(here, up)
    xs, ys = _samples(x, max((width - 7) // 2, 3)), _samples(y, max(height - len(head) - 1, 3))
    if plane == 0:  # β follows α₁, so (iii) holds everywhere or nowhere
        here = here._replace(beta=1 - here.alpha2 - (min(xs) if here.slacks()["iii"] >= 0 else max(xs) + 1))
    cells = [[_LOOK[Region(region)] for region in row] for row in classify_plane(here, across, xs, up, ys).tolist()]
    cells[round((y - ys[0]) / (ys[1] - ys[0]))][round((x - xs[0]) / (xs[1] - xs[0]))] = _HERE

    def label(value: Fraction, samples: list[Fraction], apart: int) -> str:
        step = samples[1] - samples[0]
        every = next(each for each in (2, 4, 5, 10, 20) if each >= apart and (step * each * 2).denominator == 1)
        return rounded(value)[:6] if (value / step) % every == 0 else ""

    rows = [
        [(f"{label(value, ys, 2):>6} ", "dim"), *((text * len([*run]), role) for (text, role), run in groupby(row))]
        for value, row in zip(ys[::-1], cells[::-1], strict=True)
    ]
    scale = ""
    for place, value in enumerate(xs):
        if text := label(value, xs, 4):
            scale = scale.ljust(9 + 2 * place - len(text)) + text
    return [*head, *rows, [(scale, "dim")]]
