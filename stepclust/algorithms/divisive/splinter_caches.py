"""What diana carries from split to split, so that losing one element costs a row and not a whole block."""

from __future__ import annotations

import numpy as np

from stepclust.algorithms.divisive.steps import distance_sums
from stepclust.arrays import Floats, Ints
from stepclust.data.matrix import Distances
from stepclust.scans import batches
from stepclust.stepping.watching import Tick

# Round-off in a running sum is at most 1.1e-16 times its wear, so this keeps it a tenth of the tie tolerance.
_MOST_WEAR = 1000
_SMALL_CLUSTER = 64


class Sums:
    """Each member's sum of distances to the members still inside."""

    def __init__(self, distances: Distances, members: Ints, sums: Floats | None = None) -> None:
        self.distances, self.members, self.size = distances, members, len(members)
        self.inside = np.ones(len(members), dtype=np.bool_)
        self.sums = distance_sums(distances, members, members) if sums is None else sums
        self.wear = np.zeros(len(members))  # the total of the values that each sum has passed through

    def remove(self, place: int) -> Floats:
        """Take out the member at `place`, and return its distances to all the members."""
        row = self.distances.between(self.members[place], self.members)
        self.inside[place] = False
        self.size -= 1
        self.wear += self.sums
        self.sums -= row
        worn = (self.wear > _MOST_WEAR * self.sums) & self.inside
        if worn.any():
            self.sums[worn] = distance_sums(self.distances, self.members[worn], self.members[self.inside])
            self.wear[worn] = 0
        return row

    def remaining(self) -> Sums:
        sums = Sums(self.distances, self.members[self.inside], self.sums[self.inside])
        sums.wear = self.wear[self.inside]
        return sums


class Diameters:
    """Each element lists the others from the farthest, with a bookmark at the first one still in its cluster.
    Clusters only shrink, so the bookmarks only advance."""

    def __init__(self, distances: Distances, tick: Tick) -> None:
        count = len(distances)
        everyone = np.arange(count)
        self.distances = distances
        self.farthest_first = np.empty((count, count), dtype=np.min_scalar_type(count))
        self.bookmarks = np.zeros(count, dtype=np.int64)
        for rows in batches(count, count):
            tick(rows.start / count)
            self.farthest_first[rows] = distances.between(everyone[rows, None], everyone).argsort()[:, ::-1]

    def of(self, members: Ints) -> float:
        if len(members) <= _SMALL_CLUSTER:
            return float(self.distances.between(members[:, None], members).max()) if len(members) > 1 else 0.0
        count = len(self.distances)
        inside = np.zeros(count, dtype=np.bool_)
        inside[members] = True
        searching, reach = members, 2
        while len(searching):
            # An element is in its own list, so each search ends before it would run into the next list.
            ahead = (searching * count + self.bookmarks[searching])[:, None] + np.arange(reach)
            hits = inside.take(self.farthest_first.take(ahead, mode="clip"))
            found = hits.any(axis=1)
            self.bookmarks[searching] += np.where(found, hits.argmax(axis=1), reach)
            searching, reach = searching[~found], min(2 * reach, 128)
        farthest = self.farthest_first[members, self.bookmarks[members]].astype(np.int64)
        return float(self.distances.between(members, farthest).max())
