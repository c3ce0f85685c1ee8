"""Moving centres from many starts, and the local optima that they reach."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from stepclust.algorithms.moving_centres import RANDOM, SPREAD
from stepclust.algorithms.moving_centres.algorithm import iterate
from stepclust.algorithms.moving_centres.space import Space
from stepclust.algorithms.moving_centres.start import Initial, drawn_kind, drawn_start, fixed_start
from stepclust.algorithms.moving_centres.steps import Iteration
from stepclust.arrays import Ints
from stepclust.data.problem import Problem
from stepclust.errors import InputError
from stepclust.results.moments import Moments
from stepclust.scans import first_largest
from stepclust.seeds import DEFAULT_SEED
from stepclust.stepping.options import Options
from stepclust.stepping.watching import Watcher

SPREAD_STARTS = 10


class Optimum(NamedTuple):
    """A final partition, whatever the numbers of its clusters, and the seeds that lead to it."""

    moments: Moments
    sizes: list[int]  # largest first
    seeds: list[int]


def best_start(space: Space, problem: Problem, options: Options, watch: Watcher) -> tuple[Initial, list[Optimum]]:
    """The start that the options ask for or, among several, the best of them and the optima that they reach."""
    if initial := fixed_start(problem, options, watch):
        if "restarts" in options:
            raise InputError(f"--restarts tries spread or random starts, so it cannot start from {initial.source}.")
        return initial, []
    count, kind, seed = options["clusters"], drawn_kind(options), options.get("seed", DEFAULT_SEED)
    if kind == RANDOM and "restarts" not in options:
        return drawn_start(space, count, kind, seed), []
    runs = options.get("restarts", SPREAD_STARTS)
    optima = local_optima(watch(restarts(space, count, kind, runs, seed), runs, "Trying starts"))
    best = drawn_start(space, count, kind, optima[0].seeds[0])
    if kind == SPREAD and runs > 1:
        best = replace(best, source=f"the best of {runs:,} spread starts (seed {best.seed})")
    return best, optima


def restarts(space: Space, count: int, kind: str, runs: int, seed: int = DEFAULT_SEED) -> Iterator[Iteration]:
    """The last iteration from each of the seeds `seed`, `seed` + 1, and so on."""
    if runs < 1:
        raise InputError(f"--restarts must be at least 1, not {runs}.")
    return (deque(iterate(space, drawn_start(space, count, kind, seed + run)), 1)[0] for run in range(runs))


def local_optima(finals: Iterable[Iteration]) -> list[Optimum]:
    """The distinct results of `restarts`, best first. Among equally good ones, the first found leads."""
    found: dict[bytes, Optimum] = {}
    for final in finals:
        key = _fingerprint(final.clusters)
        if key not in found:
            found[key] = Optimum(final.moments, sorted(final.means.sizes.tolist(), reverse=True), [])
        if final.initial.seed is not None:
            found[key].seeds.append(final.initial.seed)
    # Ties, so that round-off does not choose between mirror images.
    round_off = final.space.round_off.of_squares(len(final.space))
    optima, ranked = list(found.values()), []
    merits = np.array([-optimum.moments.within for optimum in optima])
    for _ in optima:
        best = first_largest(merits, round_off)
        ranked.append(optima[best])
        merits[best] = -np.inf
    return ranked


def _fingerprint(clusters: Ints) -> bytes:
    first_members = np.full(clusters.max(), len(clusters))
    np.minimum.at(first_members, clusters - 1, np.arange(len(clusters)))
    return blake2b(first_members[clusters - 1].tobytes()).digest()
