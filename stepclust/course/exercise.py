"""Problems to do by hand. A seed must give the same problem in every release, so change nothing here lightly."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable
from itertools import combinations

import numpy as np

from stepclust.algorithms.agglomerative.steps import Merge
from stepclust.algorithms.agglomerative.strategy.named import MOVING_CENTRES
from stepclust.algorithms.agglomerative.strategy.parsing import Method
from stepclust.algorithms.agglomerative.strategy.strategy import Scale, Strategy
from stepclust.algorithms.divisive.steps import Growth, Split
from stepclust.algorithms.methods import caution, tree_steps
from stepclust.arrays import Floats
from stepclust.data.matrix import Distances
from stepclust.data.problem import Problem
from stepclust.errors import InputError
from stepclust.stepping.run import Setup

SIZES = range(3, 9)
DEFAULT_SIZE = 5
_CANDIDATES = 40  # problems without ties, of which the one with the tidiest numbers is set
_MOST_DRAWS = 5_000
# Every choice is won by this much at least, so working to two decimals cannot change it.
_MARGIN = 0.049


def make_exercise(method: Method, size: int = DEFAULT_SIZE, seed: int = 1) -> Setup:
    if method == MOVING_CENTRES:
        raise InputError("Exercises are on the methods that build a tree; 'explore --predict' quizzes moving centres.")
    if size not in SIZES:
        raise InputError(f"An exercise to do by hand has from {SIZES[0]} to {SIZES[-1]} elements, not {size}.")
    if seed < 0:
        raise InputError(f"A seed is a whole number from 0 up, not {seed}.")
    # Python promises the same sequence in every version for random() alone.
    draw = random.Random(seed).random
    found: list[tuple[int, Distances]] = []
    for _ in range(_MOST_DRAWS):
        distances = Distances(tuple("abcdefgh"[:size]), _drawn(draw, size, method), f"exercise {seed}")
        if not caution(distances, method) and (untidy := _untidiness(tree_steps(distances, method))) is not None:
            found.append((untidy, distances))
            if not untidy or len(found) == _CANDIDATES:
                break
    if not found:
        raise InputError(f"{method} ties on every problem of {size} elements that was tried; try a smaller --size.")
    return Setup(Problem(min(found, key=lambda each: each[0])[1]), method)


def _drawn(draw: Callable[[], float], size: int, method: Method) -> Floats:
    """Distances in a plane, rounded up. Lifting each point off the plane keeps most of them Euclidean."""
    squares = method.scale is not Scale.PLAIN if isinstance(method, Strategy) else method == "divisive"
    side, lift = (2 * size + 2, 2 * size) if squares else (5 * size, 1)
    points = [(int(draw() * side), int(draw() * side)) for _ in range(size)]
    gaps = ((x - u) ** 2 + (y - v) ** 2 + lift for (x, y), (u, v) in combinations(points, 2))
    return np.array([math.isqrt(gap - 1) + 1 for gap in gaps], dtype=np.float64)


def _clear(values: Iterable[float]) -> bool:
    """Whether the smallest stands alone."""
    lowest = sorted(values)[:2]
    return len(lowest) < 2 or lowest[1] - lowest[0] > _MARGIN


def _untidiness(steps: Iterable[Merge | Split]) -> int | None:
    """How many results need more than two decimals. None if some step is a tie, or near one."""
    results: list[float] = []
    for step in steps:
        numbers = _merge_results(step) if isinstance(step, Merge) else _split_results(step)
        if numbers is None:
            return None
        results += numbers
    return sum(abs(100 * result - round(100 * result)) > 1e-6 for result in results)


def _merge_results(merge: Merge) -> list[float] | None:
    nodes = merge.history.alive(merge.index)
    cells = merge.history.between(nodes[:, None], nodes)[np.triu_indices(len(nodes), 1)]
    return merge.history.between(merge.node, merge.others).tolist() if _clear(cells) else None


def _split_results(split: Split) -> list[float] | None:
    if not _clear(-cluster.height for cluster in (split.cluster, *split.rivals)):
        return None
    if split.size == 2:
        return []
    if isinstance(split.search, Growth):
        results: list[float] = []
        for moves in range(min(len(split.search.moves) + 1, split.size - 1)):
            _, to_rest, to_group = split.mean_distances(moves)
            scores = to_rest - np.nan_to_num(to_group)
            if not _clear([0, *-scores]):
                return None
            results += scores.tolist()
        return results
    winner = split.search.best[0]
    to_first, to_second = split.distances.between(np.array(winner.seeds)[:, None], split.members)
    clear = _clear(-each.gain for each in split.search.best) and (to_first != to_second).all()
    return [split.height, winner.gain] if clear else None
