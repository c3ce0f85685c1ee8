"""Single link's merges as the edges of a minimum spanning tree."""

from collections.abc import Sequence

import numpy as np

from stepclust.algorithms.agglomerative.marks import extreme_pair
from stepclust.algorithms.agglomerative.steps import Merge
from stepclust.arrays import Floats, Ints
from stepclust.document.spans import cluster_role
from stepclust.figures.map.marks import Links
from stepclust.stepping.views import Grouping

MOST_ELEMENTS = 1_000  # finding the edges reads the whole matrix, and a key must not wait for that


class SpanningTree:
    """Each merge's edge is found once, when it is first wanted."""

    def __init__(self, merges: Sequence[Merge]) -> None:
        self._merges = merges
        self._members: dict[int, Ints] = {}  # of the clusters that the edges so far have made
        self._edges: list[tuple[int, int]] = []

    def links(self, count: int, points: Floats, grouping: Grouping) -> list[Links]:
        """The first `count` edges, each in the colour of its cluster."""
        for merge in self._merges[len(self._edges) : count]:
            left, right = (self._members.pop(node, np.array([node])) for node in (merge.left, merge.right))
            self._edges.append(extreme_pair(merge.history.distances, left, right))
            self._members[merge.node] = np.concatenate([left, right])
        starts, ends = np.array(self._edges[:count], dtype=np.int64).reshape(-1, 2).T
        colours = grouping.colours[grouping.clusters[starts] - 1]
        return [
            Links(points[starts[colours == colour]], points[ends[colours == colour]], cluster_role(colour))
            for colour in np.unique(colours).tolist()
        ]
