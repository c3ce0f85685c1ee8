"""The Python interface. Each function takes data in any form: a name, a path, an array or a DataFrame."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sized
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

from stepclust.algorithms.agglomerative import algorithm as agglomerative
from stepclust.algorithms.agglomerative.lance_williams import require_runnable
from stepclust.algorithms.agglomerative.steps import Merge
from stepclust.algorithms.agglomerative.strategy.parsing import Method, parse_method, parse_strategy
from stepclust.algorithms.methods import build_hierarchy, distances_for
from stepclust.arrays import Floats
from stepclust.data.factors import Factors
from stepclust.data.matrix import Distances, numbered
from stepclust.data.problem import Problem
from stepclust.data.reading import sources
from stepclust.data.reading.options import ReadOptions
from stepclust.data.table import Table
from stepclust.errors import InputError
from stepclust.figures.dendrogram.notebook import Hierarchy
from stepclust.text import printable

if TYPE_CHECKING:
    from stepclust.algorithms.agglomerative.proof_report.notebook import Verdict
    from stepclust.algorithms.divisive.steps import Split
    from stepclust.algorithms.moving_centres.steps import Step
    from stepclust.results.comparison import Comparison
    from stepclust.results.inertia import NodeInertia, PartitionInertia

__all__ = [
    "Distances",
    "Hierarchy",
    "InputError",
    "Table",
    "agglomerate",
    "check",
    "compare",
    "distances",
    "divide",
    "factors",
    "hierarchy",
    "inertia",
    "linkage",
    "load",
    "moving_centres",
]


def load(source: Any, **options: Any) -> Table | Distances:
    """Read a table or a distance matrix. The options are the command line's reading options."""
    ReadOptions(**options)  # refuses a keyword that is not an option
    return sources.load(source, ReadOptions.from_typed(options))


def _problem(data: Any, distance: str | None, *choices: Any) -> Problem:
    return Problem(load(data, distance=distance), distance, *choices)


def distances(
    data: Any,
    distance: str | None = None,
    *,
    factors: int | None = None,
    standardize: bool = False,
    normalize: bool = False,
) -> Distances:
    """The distances between the rows of `data`."""
    return _problem(data, distance, factors, standardize, normalize).distances


def factors(data: Any, distance: str | None = None, *, standardize: bool = False) -> Factors:
    """Correspondence analysis under chi2, principal components under euclidean, else principal coordinates."""
    return _problem(data, distance, None, standardize).axes


def _distances_for(data: Any, method: Method, distance: str | None = None) -> Distances:
    return distances_for(_problem(data, distance), method, lambda doubt: warnings.warn(doubt, stacklevel=5))


def agglomerate(data: Any, method: Method = "average") -> Iterator[Merge]:
    """A lazy generator of the merges, in the order that they happen."""
    strategy = parse_strategy(method)
    require_runnable(strategy)
    return agglomerative.agglomerate(_distances_for(data, strategy), strategy)


def divide(data: Any, method: str = "divisive") -> Iterator[Split]:
    """A lazy generator of the splits, by "divisive" or "diana"."""
    from stepclust.algorithms.divisive import algorithm as divisive

    name = str(parse_method(method))
    return divisive.divide(_distances_for(data, name), name)


def moving_centres(data: Any, clusters: Any, *, seed: int = 1, distance: str | None = None) -> Iterator[Step]:
    """A lazy generator of the steps. `clusters` is how many to draw at random, or each element's first cluster."""
    from stepclust.algorithms.moving_centres import algorithm as engine
    from stepclust.algorithms.moving_centres import start as centres_start

    problem = _problem(data, distance)
    at_random = isinstance(clusters, Integral)
    initial = (
        centres_start.random_start(len(problem), int(clusters), seed)
        if at_random
        else _in_order(clusters, data, problem)
    )
    return engine.moving_centres(problem.points, initial, problem.labels)


def hierarchy(data: Any, method: Method = "average") -> Hierarchy:
    """The whole tree, by any agglomerative or divisive method."""
    method = parse_method(method)
    tree = build_hierarchy(_distances_for(data, method), method)
    return Hierarchy(tree.labels, tree.children, tree.heights, tree.method)


def linkage(y: Any, method: Method = "single", metric: str | None = None, optimal_ordering: bool = False) -> Floats:
    """SciPy's `linkage`, for any of our methods."""
    method = parse_method(method)
    # As in SciPy, a metric is of no account for distances that are condensed already.
    sides = len(y.shape) if hasattr(y, "shape") else 1 + np.iterable(y[0]) if isinstance(y, list | tuple) and y else 0
    found = _distances_for(y, method, None if sides == 1 or isinstance(y, Distances) else metric)
    if metric is None and found.metric == "precomputed" and sides == 2:
        advice = 'pass metric="precomputed" to say so, or metric="euclidean" for points'
        warnings.warn(f"This square array was read as a distance matrix; {advice}.", stacklevel=2)
    if not optimal_ordering:
        return build_hierarchy(found, method).linkage
    from stepclust.results import ordering

    ordering.require_orderable(len(found))
    return ordering.optimal_ordering(build_hierarchy(found, method).linkage, found)


def check(method: Method, seconds: float | None = None) -> Verdict:
    """Whether a strategy is monotone, with its proof or a counterexample."""
    from stepclust.algorithms.agglomerative.proof import verdict
    from stepclust.algorithms.agglomerative.proof_report.notebook import Verdict

    return Verdict(**vars(verdict.check(parse_strategy(method), verdict.SECONDS if seconds is None else seconds)))


def inertia(data: Any, clusters: Any, *, discrete: bool = False) -> NodeInertia | PartitionInertia:
    """The variables' contributions to the nodes of a Hierarchy, or to clusters given element by element."""
    from stepclust.algorithms.moving_centres.start import given_start
    from stepclust.results.inertia import hierarchy_inertia, partition_inertia
    from stepclust.results.variables import variables_of

    problem = _problem(data, None)
    variables = variables_of(problem, discrete)
    if not isinstance(clusters, Hierarchy):
        grouped = given_start(_in_order(clusters, data, problem)).clusters
        _require_as_many(grouped, problem)
        return partition_inertia(variables, grouped)
    _require_as_many(clusters, problem)
    if clusters.labels != problem.labels and numbered(len(problem)) not in (clusters.labels, problem.labels):
        raise InputError("The tree's labels are not the data's, in the data's order.")
    return hierarchy_inertia(variables, clusters)


def _require_as_many(clusters: Sized, problem: Problem) -> None:
    if len(clusters) != len(problem):
        raise InputError(f"The clusters cover {len(clusters):,} elements and the data has {len(problem):,}.")


def _in_order(clusters: Any, data: Any, problem: Problem) -> Any:
    """A pandas Series is matched to the data by its index. Anything else is in the data's order."""
    if not hasattr(clusters, "iloc"):
        return clusters
    names, count = [printable(str(name)) for name in clusters.index], len(problem)
    for order in [str(name) for name in data.index] if hasattr(data, "iloc") else [], list(problem.labels):
        if len(set(order)) == count == len(names) and set(order) == set(names):
            return np.asarray(clusters)[np.argsort(names)[np.argsort(np.argsort(order))]]
    if names != [str(row) for row in range(len(names))] and problem.labels != numbered(count):
        raise InputError("The index of the clusters does not hold the data's labels.")
    return clusters


def compare(data: Any, *methods: Method) -> Comparison:
    """Where the methods' trees part, and how alike they are."""
    from stepclust.results import comparison

    if len(methods) < 2:
        raise InputError("A comparison needs at least two methods.")
    found = distances(data)
    return comparison.compare(found, [hierarchy(found, method) for method in methods])
