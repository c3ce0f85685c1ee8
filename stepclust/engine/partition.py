"""The arithmetic of a partition: its centres and its moments. Clusters are numbered from 1."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from stepclust.arrays import Floats, Ints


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


def cluster_means(points: Floats, clusters: Ints, count: int) -> tuple[Floats, Ints]:
    """Row k of the means and of the sizes is cluster k + 1. An empty cluster's mean is NaN."""
    rows, width = clusters - 1, points.shape[1]
    sizes = np.bincount(rows, minlength=count)
    # Summing offsets from one member keeps the precision far from the origin, and equal points exact.
    anchors = np.zeros(count, dtype=np.int64)
    anchors[rows] = np.arange(len(rows))
    offsets = points - points[anchors].take(rows, axis=0)
    cells = rows[:, None] * width + np.arange(width)
    sums = np.bincount(cells.ravel(), offsets.ravel(), count * width).reshape(count, width)
    return points[anchors] + sums / np.where(sizes, sizes, np.nan)[:, None], sizes


def moments(points: Floats, clusters: Ints) -> Moments:
    """Each of the three is worked out from its own definition."""
    points = points - points[0]
    centre = points.mean(axis=0)
    means, sizes = cluster_means(points, clusters, int(clusters.max()))
    return Moments(
        total=float(squared_lengths(points - centre).sum()),
        within=float(squared_lengths(points - means.take(clusters - 1, axis=0)).sum()),
        between=float(np.nansum(sizes * squared_lengths(means - centre))),
    )
