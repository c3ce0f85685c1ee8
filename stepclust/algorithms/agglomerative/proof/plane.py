"""A plane of two coefficients, the others held fixed, sorted by which theorem makes each point monotone."""

from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction

import numpy as np

from stepclust.algorithms.agglomerative.strategy.coefficients import Coefficients
from stepclust.arrays import Ints
from stepclust.formula import Algebra

AXES = ("alpha", *Coefficients._fields)  # alpha moves α₁ and α₂ together
_GRIDS = Algebra(minimum=np.minimum, maximum=np.maximum)


class Region(IntEnum):
    NOT_MONOTONE = 0
    BATAGELJ = 1  # monotone, although Milligan's conditions fail
    MILLIGAN = 2


def classify_plane(fixed: Coefficients, across: str, xs: Sequence[Fraction], up: str, ys: Sequence[Fraction]) -> Ints:
    """The Region of each point, as `result[y, x]`. The axes are two of AXES. Boundaries are exact."""
    values = {name: np.array([[value]], dtype=object) for name, value in fixed._asdict().items()}
    for axis, line in (across, np.array([xs], dtype=object)), (up, np.array([ys], dtype=object).T):
        values |= dict.fromkeys(["alpha1", "alpha2"] if axis == "alpha" else [axis], line)
    grid, regions = Coefficients(**values), np.zeros((len(ys), len(xs)), dtype=np.int64)
    for region, slacks in (Region.BATAGELJ, grid.slacks(_GRIDS)), (Region.MILLIGAN, grid.milligan_slacks(_GRIDS)):
        inside = np.ones(regions.shape, dtype=np.bool_)
        for slack in slacks.values():
            inside &= slack >= 0
        regions[inside] = region
    return regions
