"""The elements on two factor axes."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.factors import Factors
from stepclust.errors import InputError
from stepclust.text import plural


@dataclass(frozen=True, eq=False, repr=False)
class Plane:
    """`points` has two columns. Data with one axis lies along it, and has one title."""

    labels: tuple[str, ...]
    points: Floats
    titles: tuple[str, ...]
    analysis: str

    def __repr__(self) -> str:
        return f"<Plane of {plural(len(self.labels), 'element')} on {' and '.join(self.titles)}>"


def factor_plane(factors: Factors, axes: tuple[int, ...] | None = None) -> Plane:
    """`axes` are one or two numbers from 1, the horizontal one first. By default, the two leading axes."""
    available = factors.coordinates.shape[1]
    if axes is None or (axes == (1, 2) and available == 1):
        axes = (1, 2)[:available]
    if len(axes) not in (1, 2) or len(set(axes)) < len(axes):
        raise InputError("A map takes two different axes, as in --axes 1,2, or a single one.")
    points = np.zeros((len(factors), 2))
    for place, axis in enumerate(axes):
        if not 1 <= axis <= available:
            raise InputError(f"There is no axis {axis}: the data has {plural(available, 'axis', 'axes')}.")
        points[:, place] = factors.coordinates[:, axis - 1]
    titles = tuple(f"F{axis} ({factors.shares[axis - 1]:.1%})" for axis in axes)
    return Plane(factors.labels, points, titles, factors.analysis)
