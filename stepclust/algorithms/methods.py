"""From the name of a hierarchical method to its steps and its tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from stepclust.algorithms.agglomerative.algorithm import agglomerate
from stepclust.algorithms.agglomerative.strategy.named import DIVISIVE
from stepclust.algorithms.agglomerative.strategy.parsing import Method
from stepclust.algorithms.agglomerative.strategy.strategy import Scale, Strategy
from stepclust.data.matrix import Distances
from stepclust.data.problem import Problem
from stepclust.errors import InputError
from stepclust.results.hierarchy import Hierarchy

if TYPE_CHECKING:
    from stepclust.algorithms.divisive.steps import Tick

# Passes the steps through, and may show progress meanwhile. The second argument is how many will come.
Watcher = Callable[[Iterator[Any], int], Iterable[Any]]


def tree_steps(distances: Distances, method: Method, tick: Tick | None = None) -> Iterator[Any]:
    """The n − 1 merges or splits. `tick` hears of progress inside a long split, and may raise to cancel."""
    if isinstance(method, Strategy):
        return agglomerate(distances, method)
    if method in DIVISIVE:
        from stepclust.algorithms.divisive.algorithm import divide

        return divide(distances, method, tick)
    raise InputError(f"{method} makes a partition and not a tree; use 'stepclust partition'.")


def build_hierarchy(distances: Distances, method: Method, watch: Watcher | None = None) -> Hierarchy:
    steps = tree_steps(distances, method)
    watched = watch(steps, len(distances) - 1) if watch else steps
    if isinstance(method, Strategy):
        return Hierarchy.from_merges(distances.labels, watched, str(method))
    from stepclust.algorithms.divisive.steps import hierarchy_of

    return hierarchy_of(watched)


def distances_for(problem: Problem, method: Method, warn: Callable[[str], object]) -> Distances:
    """The distances, unless there are too many elements for the method. `warn` hears of any caution."""
    if method in DIVISIVE:
        from stepclust.algorithms.divisive.algorithm import require_divisible

        require_divisible(len(problem), str(method))
    if doubt := caution(problem.distances, method):
        warn(doubt)
    return problem.distances


def caution(distances: Distances, method: Method) -> str:
    """What a user should know before trusting this method on these distances, if anything."""
    squares = method.scale is not Scale.PLAIN if isinstance(method, Strategy) else method == "divisive"
    if squares and not distances.euclidean:
        return (
            f"These distances are not Euclidean, so {method} runs, but its heights are not those of "
            "centres or inertia in any space."
        )
    return ""
