"""Kaufman and Rousseeuw's PAM: BUILD chooses the medoids one by one, and SWAP exchanges them while that helps.

The cost of a set of medoids is the sum of each element's distance to its nearest one.
"""

from collections.abc import Iterator

from stepclust.algorithms.medoids.costs import Costs
from stepclust.algorithms.medoids.steps import Build, End, Medoids, Step, Swap
from stepclust.arrays import tie_limit
from stepclust.data.matrix import Distances


def pam(distances: Distances, count: int) -> Iterator[Step]:
    """Yield each medoid that is added, each exchange, and the end. Each is worked out only when asked for."""
    costs = Costs(distances)
    medoids = Medoids(distances, ())
    index = 0
    while len(medoids) < count:
        search = costs.additions(medoids)
        before, medoids = medoids, medoids.after(search.best[0])
        yield Build(index, before, medoids, search)
        index += 1
    while True:
        search = costs.exchanges(medoids)
        if not search.best or tie_limit(search.best[0].cost, medoids.round_off) >= medoids.cost:
            break
        before, medoids = medoids, medoids.after(search.best[0])
        yield Swap(index, before, medoids, search)
        index += 1
    yield End(index, medoids, medoids, search)
