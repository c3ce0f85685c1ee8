"""Moving centres from many random starts, and the local optima that they reach."""

from collections import deque
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np

from stepclust.algorithms.moving_centres.algorithm import iterate
from stepclust.algorithms.moving_centres.space import Space
from stepclust.algorithms.moving_centres.start import Initial, chosen_start, random_start
from stepclust.algorithms.moving_centres.steps import Iteration
from stepclust.arrays import Ints
from stepclust.data.problem import Problem
from stepclust.errors import InputError
from stepclust.results.moments import Moments
from stepclust.seeds import DEFAULT_SEED
from stepclust.stepping.options import Options
from stepclust.stepping.watching import Watcher


class Optimum(NamedTuple):
    """A final partition, whatever the numbers of its clusters, and the seeds that lead to it."""

    moments: Moments
    sizes: list[int]  # largest first
    seeds: list[int]


def best_start(problem: Problem, options: Options, watch: Watcher) -> tuple[Initial, list[Optimum]]:
    """The start that the options ask for or, with restarts, the best of them and the optima that they reach."""
    points = problem.points
    initial = chosen_start(problem, options, watch)
    if "restarts" not in options:
        return initial, []
    if initial.seed is None:
        raise InputError(f"--restarts tries random partitions, so it cannot start from {initial.source}.")
    finals = restarts(points, initial.count, options["restarts"], initial.seed)
    optima = local_optima(watch(finals, options["restarts"], "Restarting"))
    return random_start(len(problem), initial.count, optima[0].seeds[0]), optima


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
