"""The points of a moving-centres run, and the questions that the algorithm asks about them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from stepclust.arrays import EXACT, TOLERANCE, Floats, Ints, RoundOff, tie_limit
from stepclust.data.problem import Problem
from stepclust.errors import InputError
from stepclust.limits import LARGEST_MAGNITUDE
from stepclust.results.moments import local_origin, squared_lengths
from stepclust.scans import Mask, batches
from stepclust.text import plural

# A centre is known only to this share of its members' coordinates, so nothing moves for less.
_CENTRE_ROUND_OFF = 2.0**-50
# A difference of at least this share of its terms is accurate to about the tolerance for ties.
_CANCELLING = 2.0**-10


class Space:
    """`points`, and the centres that the methods take, are measured from `origin`."""

    def __init__(self, points: Any, labels: Sequence[str] = (), round_off: RoundOff = EXACT) -> None:
        points = np.asarray(points, dtype=np.float64)
        if points.ndim != 2 or not points.size:
            raise InputError("Moving centres needs a table of points, with a row for each element.")
        if not np.abs(points).max() <= LARGEST_MAGNITUDE:
            raise InputError(f"Moving centres needs coordinates that are numbers up to {LARGEST_MAGNITUDE:g} in size.")
        self.labels, self.round_off = labels, round_off
        self.origin = local_origin(points)
        self.points = np.subtract(points, self.origin, order="C")
        self._squares = squared_lengths(self.points)
        self._lengths = np.sqrt(self._squares)
        self._radius = float(self._lengths.max())
        self._screen = _Screen(self.points, round_off)

    @classmethod
    def of(cls, problem: Problem) -> Space:
        return cls(problem.points, problem.labels, problem.round_off)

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

    def squares_from(self, elements: Ints) -> Floats:
        """A row for each of `elements`, with its d² to every point.

        |a|² + |b|² − 2 a·b is far quicker than subtracting, so we subtract only where it would lose digits.
        """
        squares: Floats = (-2 * self.points[elements]) @ self.points.T
        squares += self._squares
        for element, row in zip(elements, squares, strict=True):
            row += self._squares[element]
            close = np.flatnonzero(row <= _CANCELLING * self._squares[element])
            row[close] = squared_lengths(self.points.take(close, axis=0) - self.points[element])
        return squares

    def distances_to_own(self, clusters: Ints, centres: Floats) -> Floats:
        return np.sqrt(squared_lengths(self.points - centres.take(clusters - 1, axis=0)))

    def nearest(self, centres: Floats, clusters: Ints) -> Ints:
        """The cluster of each element's nearest centre. An element as near to its own centre stays; any other
        tie goes to the lowest-numbered cluster."""
        nearest, doubtful = self._screen.nearest(centres)
        blur = None
        for batch in batches(len(doubtful), centres.size):
            elements = doubtful[batch]
            distances, own = self.distances(elements, centres), clusters[elements]
            tied = _tied(distances, _CENTRE_ROUND_OFF * self._radius, self.round_off)
            if tied.sum() > len(elements):  # only a near tie is worth measuring each cluster's own round-off
                blur = self._blur(clusters, len(centres)) if blur is None else blur
                tied = _tied(distances, blur, self.round_off)
            nearest[elements] = np.where(tied[np.arange(len(own)), own - 1], own, tied.argmax(axis=1) + 1)
        return nearest

    def around(self, elements: Sequence[int]) -> Ints:
        """The partition in which each point joins the nearest of `elements`, or the first of those that tie."""
        chosen = np.array(elements)
        clusters = self.nearest(self.points[chosen], np.ones(len(self), dtype=np.int64)).astype(np.int64)
        clusters[chosen] = np.arange(1, len(chosen) + 1)
        return clusters

    def _blur(self, clusters: Ints, count: int) -> Floats:
        reach = np.zeros(count)
        np.maximum.at(reach, clusters - 1, self._lengths)
        return _CENTRE_ROUND_OFF * reach


def _tied(distances: Floats, blur: Floats | float, round_off: RoundOff) -> Mask:
    """In each row, the centres that may be the nearest, when each one's place is uncertain by `blur`."""
    tied: Mask = distances - blur <= tie_limit((distances + blur).min(axis=1, keepdims=True), round_off)
    return tied


class _Screen:
    """Settles the clear cases by one matrix product, |c|² − 2 c·x, in single precision."""

    def __init__(self, points: Floats, round_off: RoundOff) -> None:
        self.middle = points.mean(axis=0)
        centred = points - self.middle
        squares = squared_lengths(centred)
        self.scale = float(np.sqrt(squares.max())) or 1.0
        self.columns = np.ones((points.shape[1] + 1, len(points)), dtype=np.float32)
        np.divide(centred.T, self.scale, out=self.columns[:-1])
        # A score is off by at most (p + 3)·2⁻²⁴·(|x| + |c|)², and a centre that can be nearest has
        # |c| ≤ 2|x| + |shortest centre|. The constant term covers a tie, between distances of up to 2.
        self.error = 20 * (points.shape[1] + 3) * 2.0**-24
        tie = TOLERANCE + 4 * round_off.margin / self.scale
        self.margins = (self.error * squares / self.scale**2 + tie).astype(np.float32)

    def nearest(self, centres: Floats) -> tuple[Ints, Ints]:
        """The clusters, in the smallest type that holds them, and the elements that are too close to call."""
        centres = (centres - self.middle) / self.scale
        squares, count = squared_lengths(centres), len(self.margins)
        weights = np.column_stack([-2 * centres, squares]).astype(np.float32)
        margins = self.margins + np.float32(self.error * squares.min())
        numbers = np.arange(1, len(centres) + 1, dtype=np.min_scalar_type(len(centres)))[:, None]
        nearest, contenders = np.empty(count, dtype=numbers.dtype), np.empty(count, dtype=numbers.dtype)
        for batch in batches(count, 2 * len(centres)):
            scores = weights @ self.columns[:, batch]
            close = (scores <= scores.min(axis=0) + margins[batch]).view(np.uint8)
            close.sum(axis=0, dtype=numbers.dtype, out=contenders[batch])
            (close * numbers).max(axis=0, out=nearest[batch])
        return nearest, np.flatnonzero(contenders > 1)
