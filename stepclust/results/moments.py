"""The arithmetic of a partition: its centres and its moments. Clusters are numbered from 1."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from stepclust.arrays import Floats, Ints

_FITS_THE_CACHE = 20_000  # numbers
_FEW_CLUSTERS = 32


class Moments(NamedTuple):
    """Plain sums of squares, not divided by n. Huygens: total = within + between."""

    total: float
    within: float
    between: float

    @property
    def ratio(self) -> float:
        """R, the share of the total moment that lies between the clusters."""
        return min(self.between / self.total, 1.0) if self.total else 0.0


def squared_lengths(rows: Floats) -> Floats:
    """The sum of squares along the last axis."""
    lengths: Floats = np.einsum("...i,...i->...", rows, rows)
    return lengths


def local_origin(points: Floats) -> Floats:
    """The place in the points' bounding box that is nearest to zero. Measuring from it removes a common
    offset, and makes no coordinate larger, so it loses no digits."""
    origin: Floats = np.clip(0.0, points.min(axis=0), points.max(axis=0))
    return origin


def cluster_means(points: Floats, clusters: Ints, count: int) -> tuple[Floats, Ints]:
    """Each cluster's mean and size. Row k is cluster k + 1, and an empty cluster's mean is NaN."""
    numbers = clusters.astype(np.min_scalar_type(count), copy=False)  # narrow integers sort in linear time
    by_cluster = np.argsort(numbers, kind="stable")
    ends = np.searchsorted(numbers, np.arange(count + 1, dtype=numbers.dtype), "right", by_cluster)
    sizes, means = np.diff(ends), np.full((count, points.shape[1]), np.nan)
    filled = np.flatnonzero(sizes)
    # A few large clusters are summed one by one, which stays in the cache; many small ones, all at once.
    one_by_one = len(filled) <= _FEW_CLUSTERS and points.size > _FITS_THE_CACHE
    for rows in filled[:, None] if one_by_one else [filled]:
        starts = ends[rows]
        # Summing offsets from one member keeps the precision far from the origin, and equal points exact.
        anchors = points[by_cluster[starts]]
        offsets = points.take(by_cluster[starts[0] : ends[rows[-1] + 1]], axis=0)
        offsets -= anchors.repeat(sizes[rows], axis=0)  # faster than broadcasting short rows
        sums = np.ones(len(offsets)) @ offsets if len(rows) == 1 else np.add.reduceat(offsets, starts - starts[0])
        means[rows] = anchors + sums / sizes[rows, None]
    return means, sizes


def between_moments(means: Floats, sizes: Ints) -> Floats:
    """Each cluster's part of the between-cluster moment: size × squared distance to the overall centre."""
    means = np.where(sizes[:, None] > 0, means - means[sizes.argmax()], 0.0)
    return sizes * squared_lengths(means - sizes @ means / sizes.sum())


def moments(points: Floats, clusters: Ints) -> Moments:
    """The total, within and between moments of a partition, each worked out from its own definition."""
    points = points - local_origin(points)
    means, sizes = cluster_means(points, clusters, int(clusters.max()))
    return Moments(
        total=float(squared_lengths(points - points.mean(axis=0)).sum()),
        within=float(squared_lengths(points - means.take(clusters - 1, axis=0)).sum()),
        between=float(between_moments(means, sizes).sum()),
    )
