"""Moving centres: find each cluster's centre, send each element to the nearest, repeat until nobody moves."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Any

import numpy as np

from stepclust.algorithms.moving_centres.means import Recentring
from stepclust.algorithms.moving_centres.space import Space
from stepclust.algorithms.moving_centres.start import Initial, given_start
from stepclust.algorithms.moving_centres.steps import Iteration, Refill, Step, refilled
from stepclust.arrays import Floats, Ints
from stepclust.errors import InputError
from stepclust.scans import first_largest


def moving_centres(points: Any, initial: Any, labels: Sequence[str] = ()) -> Iterator[Step]:
    """Yield every single step. `initial` is an Initial, or each element's cluster."""
    return chain.from_iterable(iterate(points, initial, labels))


def iterate(points: Any, initial: Any, labels: Sequence[str] = ()) -> Iterator[Iteration]:
    """Yield whole iterations, which make their single steps only when asked for them."""
    space = points if isinstance(points, Space) else Space(points, labels)
    start = initial if isinstance(initial, Initial) else given_start(initial)
    if len(start.clusters) != len(space):
        raise InputError(f"The initial partition has {len(start.clusters):,} elements and the data has {len(space):,}.")
    space.require_distinct(start.count)
    return _iterations(space, start)


def _iterations(space: Space, initial: Initial) -> Iterator[Iteration]:
    clusters, previous, recentre = initial.clusters, None, Recentring(space.points, initial.count)

    # Every move lowers the within-cluster moment, so no partition comes twice and the loop ends.
    for number in count(1):
        means = recentre(clusters)
        nearest = space.nearest(means.centres, clusters)
        refills = tuple(_refills(space, nearest, means.centres))

        iteration = Iteration(space, initial, number, clusters, means, previous, nearest, refills)
        yield iteration
        if not iteration.moved:
            return
        clusters, previous = refilled(nearest, refills), means


def _refills(space: Space, clusters: Ints, centres: Floats) -> Iterator[Refill]:
    """Each emptied cluster takes the element farthest from its own centre, unless that would empty another."""
    for looked_at in clusters[::64], clusters:  # a sample usually shows that none is empty
        sizes = np.bincount(looked_at, minlength=len(centres) + 1)
        if sizes[1:].all():
            return
    distances = space.distances_to_own(clusters, centres)
    for emptied in np.flatnonzero(sizes[1:] == 0) + 1:
        element = first_largest(np.where(sizes[clusters] > 1, distances, -1), space.round_off)
        yield Refill(element, int(clusters[element]), int(emptied))
        sizes[clusters[element]] -= 1
        distances[element] = -1
