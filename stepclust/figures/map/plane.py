"""The elements on two factor axes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.factors import Factors
from stepclust.errors import InputError
from stepclust.text import plural

# On a map, clusters are numbered from 1. An element with a negative number is not assigned yet.


@dataclass(frozen=True, eq=False, repr=False)
class Plane:
    """What a map is drawn from. `points` has two columns; data with one axis lies along it, and has one title."""

    labels: tuple[str, ...]
    points: Floats
    titles: tuple[str, ...]
    analysis: str

    def __repr__(self) -> str:
        return f"<Plane of {plural(len(self.labels), 'element')} on {' and '.join(self.titles)}>"

    def relabelled(self, spell: Callable[[str], str]) -> Plane:
        """The same points, with each label as `spell` writes it."""
        return replace(self, labels=tuple(map(spell, self.labels)))


def factor_plane(factors: Factors, axes: tuple[int, ...] | None = None) -> Plane:
    """The plane of one or two axes, numbered from 1 with the horizontal one first. By default, the two leading."""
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
