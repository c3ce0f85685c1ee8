"""The points of a moving-centres run, and the questions that the algorithm asks about them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from stepclust.arrays import TOLERANCE, Floats, Ints, tie_limit
from stepclust.engine.partition import local_origin, squared_lengths
from stepclust.engine.split import batches
from stepclust.errors import InputError
from stepclust.limits import LARGEST_MAGNITUDE
from stepclust.text import plural

# A centre is known only to this share of its members' coordinates, so nothing moves for less.
_CENTRE_ROUND_OFF = 4 * np.finfo(np.float64).eps


class Space:
    """`points`, and the centres that the methods take, are measured from `origin`."""

    def __init__(self, points: Any, labels: Sequence[str] = ()) -> None:
        points = np.asarray(points, dtype=np.float64)
        if points.ndim != 2 or not points.size:
            raise InputError("Moving centres needs a table of points, with a row for each element.")
        if not np.abs(points).max() <= LARGEST_MAGNITUDE:
            raise InputError(f"Moving centres needs coordinates that are numbers up to {LARGEST_MAGNITUDE:g} in size.")
        self.labels = labels
        self.origin = local_origin(points)
        self.points = np.subtract(points, self.origin, order="C")
        self._lengths = np.sqrt(squared_lengths(self.points))
        self._columns = np.ones((points.shape[1] + 1, len(points)))
        self._columns[:-1] = self.points.T

    def __len__(self) -> int:
        return len(self.points)

    def name(self, element: int) -> str:
        return self.labels[element] if len(self.labels) else f"element {element + 1}"

    @cached_property
    def total(self) -> float:
        return float(squared_lengths(self.points - self.points.mean(axis=0)).sum())

    def require_distinct(self, count: int) -> None:
        distinct = set()
        for point in self.points:
            distinct.add((point + 0.0).tobytes())  # adding zero turns −0 into 0
            if len(distinct) >= count:
                return
        raise InputError(
            f"The data has only {plural(len(distinct), 'distinct point')}, too few for {count:,} moving centres."
        )

    def distances(self, elements: Ints, centres: Floats) -> Floats:
        """A row for each of `elements`, a column for each centre."""
        return np.sqrt(squared_lengths(self.points[elements, None] - centres))

    def distances_to_own(self, clusters: Ints, centres: Floats) -> Floats:
        return np.sqrt(squared_lengths(self.points - centres.take(clusters - 1, axis=0)))

    def nearest(self, centres: Floats, clusters: Ints) -> Ints:
        """The cluster of each element's nearest centre. An element as near to its own centre stays; any other
        tie goes to the lowest-numbered cluster."""
        nearest, doubtful = self._screen(centres)
        if len(doubtful):
            blur = np.zeros(len(centres))
            np.maximum.at(blur, clusters - 1, _CENTRE_ROUND_OFF * self._lengths)
            for batch in batches(len(doubtful), centres.size):
                elements = doubtful[batch]
                distances, own = self.distances(elements, centres), clusters[elements]
                tied = distances - blur <= tie_limit((distances + blur).min(axis=1, keepdims=True))
                nearest[elements] = np.where(tied[np.arange(len(own)), own - 1], own, tied.argmax(axis=1) + 1)
        return nearest

    def _screen(self, centres: Floats) -> tuple[Ints, Ints]:
        """The nearest centres by one matrix product, |c|² − 2 c·x, and the elements for which that is too
        close to call. Cluster numbers take the smallest type that holds them, because runs keep them."""
        weights = np.column_stack([-2 * centres, squared_lengths(centres)])
        margin = (20 + centres.shape[1] / 100) * TOLERANCE * self._lengths.max() ** 2
        numbers = np.arange(1, len(centres) + 1, dtype=np.min_scalar_type(len(centres)))[:, None]
        nearest, contenders = np.empty((2, len(self)), dtype=numbers.dtype)
        for batch in batches(len(self), 2 * len(centres)):
            scores = weights @ self._columns[:, batch]
            close = (scores <= scores.min(axis=0) + margin).view(np.uint8)
            close.sum(axis=0, dtype=numbers.dtype, out=contenders[batch])
            (close * numbers).max(axis=0, out=nearest[batch])
        return nearest.copy(), np.flatnonzero(contenders > 1)
