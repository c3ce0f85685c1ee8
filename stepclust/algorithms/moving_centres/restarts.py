"""Moving centres from many random starts, and the local optima that they reach."""

from collections import deque
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np

from stepclust.algorithms.moving_centres.algorithm import iterate
from stepclust.algorithms.moving_centres.space import Space
from stepclust.algorithms.moving_centres.start import DEFAULT_SEED, random_start
from stepclust.algorithms.moving_centres.steps import Iteration
from stepclust.arrays import Ints
from stepclust.errors import InputError
from stepclust.results.moments import Moments


class Optimum(NamedTuple):
    """A final partition, whatever the numbers of its clusters, and the seeds that lead to it."""

    moments: Moments
    sizes: list[int]  # largest first
    seeds: list[int]


def restarts(points: Any, count: int, runs: int, seed: int = DEFAULT_SEED) -> Iterator[Iteration]:
    """The last iteration from each of the seeds `seed`, `seed` + 1, and so on."""
    if runs < 1:
        raise InputError(f"--restarts must be at least 1, not {runs}.")
    space = Space(points)
    return (deque(iterate(space, random_start(len(space), count, seed + run)), 1)[0] for run in range(runs))


def local_optima(finals: Iterable[Iteration]) -> list[Optimum]:
    """The distinct results of `restarts`, best first. Among equally good ones, the first found leads."""
    found: dict[bytes, Optimum] = {}
    for final in finals:
        key = _fingerprint(final.clusters)
        if key not in found:
            found[key] = Optimum(final.moments, sorted(final.means.sizes.tolist(), reverse=True), [])
        if final.initial.seed is not None:
            found[key].seeds.append(final.initial.seed)
    # Twelve digits, so that round-off does not choose between mirror images.
    return sorted(found.values(), key=lambda optimum: float(f"{optimum.moments.within:.11e}"))


def _fingerprint(clusters: Ints) -> bytes:
    first_members = np.unique(clusters, return_index=True)[1]
    return blake2b(first_members[clusters - 1].tobytes()).digest()
