"""DBSCAN: test each element for enough neighbours, and grow a cluster from each core point until it stops."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from stepclust.algorithms.density.history import History
from stepclust.algorithms.density.neighbours import within_radius
from stepclust.algorithms.density.steps import CoreTest, End, Growth, Step
from stepclust.data.matrix import Distances


def dbscan(distances: Distances, radius: float, min_points: int) -> Iterator[Step]:
    """Yield each test of an element, each growth of a cluster, and the end."""
    neighbours = within_radius(distances, radius)
    history = History(distances, radius, min_points)
    tested = np.zeros(len(distances), dtype=np.bool_)
    free = np.ones(len(distances), dtype=np.bool_)  # in no cluster
    cluster = 0
    for first in range(len(distances)):
        waiting = deque([] if tested[first] else [first])
        while waiting:
            element = waiting.popleft()
            tested[element] = True
            count = int(np.count_nonzero(neighbours[element]))
            yield CoreTest(history.add_test(element, count), history, element)
            if count < min_points:
                continue
            if free[element]:
                cluster += 1
            newcomers = (neighbours[element] & free).nonzero()[0]
            if len(newcomers):
                free[newcomers] = False
                waiting.extend(newcomers[~tested[newcomers]].tolist())
                yield Growth(history.add_growth(newcomers, cluster), history, element)
    yield End(history.length, history)
