"""The centres of one partition after another."""

import numpy as np

from stepclust.algorithms.moving_centres.steps import Means
from stepclust.arrays import Floats, Ints
from stepclust.results.moments import cluster_means

# Each correction may cost half a unit in the last place, and centres_space.py allows for four units.
_MOST_CORRECTIONS = 7
_MEMBERS_PER_MOVER = 20


class Recentring:
    """Late in a large run few elements move, so the last centres are corrected for just those."""

    def __init__(self, points: Floats, count: int) -> None:
        self._points, self._count = points, count
        self._last: tuple[Ints, Means] | None = None
        self._corrections = 0

    def __call__(self, clusters: Ints) -> Means:
        corrected = self._corrected(clusters, *self._last) if self._last else None
        self._corrections = self._corrections + 1 if corrected else 0
        means = corrected or Means(*cluster_means(self._points, clusters, self._count))
        self._last = clusters, means
        return means

    def _corrected(self, clusters: Ints, before: Ints, means: Means) -> Means | None:
        movers = np.flatnonzero(clusters != before)
        rows = np.concatenate([clusters[movers], before[movers]]).astype(np.int64) - 1
        few = (_MEMBERS_PER_MOVER * np.bincount(rows, minlength=self._count) <= means.sizes).all()
        if not few or self._corrections == _MOST_CORRECTIONS:
            return None
        signs, width = np.repeat([1, -1], len(movers)), self._points.shape[1]
        sizes = means.sizes + np.bincount(rows, signs, self._count).astype(np.int64)
        pulls = (self._points[np.tile(movers, 2)] - means.centres[rows]) * signs[:, None]
        shifts = np.bincount((rows[:, None] * width + np.arange(width)).ravel(), pulls.ravel(), means.centres.size)
        return Means(means.centres + shifts.reshape(-1, width) / sizes[:, None], sizes)
