"""What has happened to each element, and at which step. Entries are only added, so any step can be looked at again."""

from enum import IntEnum

import numpy as np

from stepclust.algorithms.density.neighbours import reach
from stepclust.arrays import Floats, Ints
from stepclust.data.matrix import Distances
from stepclust.results.partition import NOISE

_NEVER = np.iinfo(np.int64).max


class Status(IntEnum):
    UNSEEN = 0
    WAITING = 1  # in a cluster, and not tested yet
    CORE = 2
    BORDER = 3
    NOISE = 4  # until a cluster reaches it, if one does


class History:
    def __init__(self, distances: Distances, radius: float, min_points: int) -> None:
        self.distances, self.radius, self.min_points = distances, radius, min_points
        self.length = 0
        count = len(distances)
        self.tested_at, self.joined_at = np.full(count, _NEVER), np.full(count, _NEVER)
        self.counts = np.zeros(count, dtype=np.int64)  # of the elements within the radius, itself included
        self.cluster_of = np.full(count, NOISE)

    def add_test(self, element: int, count: int) -> int:
        """Each of these returns the index of the step that it records."""
        self.counts[element], self.tested_at[element] = count, self.length
        self.length += 1
        return self.length - 1

    def add_growth(self, newcomers: Ints, cluster: int) -> int:
        self.cluster_of[newcomers], self.joined_at[newcomers] = cluster, self.length
        self.length += 1
        return self.length - 1

    def distances_from(self, element: int) -> Floats:
        return self.distances.between(element, np.arange(len(self.distances)))

    def neighbours(self, element: int) -> Ints:
        return np.flatnonzero(self.distances_from(element) <= reach(self.distances, self.radius))

    def clusters(self, index: int) -> Ints:
        """Just after this step."""
        return np.where(self.joined_at <= index, self.cluster_of, NOISE)

    def statuses(self, index: int) -> Ints:
        """Just after this step."""
        tested, joined = self.tested_at <= index, self.joined_at <= index
        cases = {
            Status.CORE: tested & (self.counts >= self.min_points),
            Status.BORDER: tested & joined,
            Status.NOISE: tested,
            Status.WAITING: joined,
        }
        return np.select(list(cases.values()), list(cases), Status.UNSEEN)
