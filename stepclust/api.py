"""The Python interface. Each function takes data in any form, and the command line's options as keywords."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sized
from dataclasses import fields
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

from stepclust.algorithms import DEFAULT_PARTITION, DEFAULT_TREE, parse_method, read_options, require_taken, strategy_of
from stepclust.arrays import Floats
from stepclust.data import description
from stepclust.data.factors import Factors
from stepclust.data.matrix import Distances, numbered
from stepclust.data.problem import Problem
from stepclust.data.reading import sources
from stepclust.data.reading.notices import omissions
from stepclust.data.reading.options import ReadOptions
from stepclust.data.table import Table
from stepclust.errors import InputError
from stepclust.figures.dendrogram.notebook import Hierarchy
from stepclust.results import ordering
from stepclust.results.comparison import Comparison, PartitionComparison
from stepclust.results.inertia import NodeInertia, PartitionInertia, hierarchy_inertia, partition_inertia
from stepclust.results.partition import Partition, numbered_from_one
from stepclust.results.variables import variables_of
from stepclust.stepping.algorithm import Algorithm, Setup
from stepclust.stepping.comparing import compare_methods
from stepclust.stepping.outcome import Outcome
from stepclust.text import printable

if TYPE_CHECKING:
    from stepclust.algorithms.agglomerative.proof_report.notebook import Verdict

__all__ = [
    "Distances",
    "Hierarchy",
    "InputError",
    "Partition",
    "Table",
    "agglomerate",
    "check",
    "compare",
    "describe",
    "distances",
    "divide",
    "factors",
    "hierarchy",
    "inertia",
    "linkage",
    "load",
    "moving_centres",
    "partition",
    "steps",
]

_READING = {field.name for field in fields(ReadOptions)}
_MEASURING = {field.name for field in fields(Problem)} - {"source"}


def load(source: Any, **options: Any) -> Table | Distances:
    """Read a table or a distance matrix. The options are the command line's reading options."""
    ReadOptions(**options)  # refuses a keyword that is not an option
    read_options = ReadOptions.from_typed(options)
    data = sources.load(source, read_options)
    if left_out := omissions(source, data, read_options.distance):
        warnings.warn(left_out, stacklevel=2)
    return data


def describe(
    data: Any,
    distance: str | None = None,
    *,
    factors: int | None = None,
    standardize: bool = False,
    normalize: bool = False,
    **options: Any,
) -> description.Description:
    """Each column's role, the reason and its share of the distances. It never asks, but holds any `question`."""
    ReadOptions(**options)
    source = sources.load(data, ReadOptions.from_typed({**options, "distance": distance}))
    return description.describe(Problem(source, distance, factors, standardize, normalize, asks=False))


def _setups(data: Any, methods: list[Algorithm], keywords: dict[str, Any]) -> tuple[Problem, list[Setup]]:
    """Each keyword says how to read the data, how to measure it, or how to run a method."""
    own = {name: value for name, value in keywords.items() if name not in _READING | _MEASURING}
    require_taken(own, *methods)
    if unset := [name for name, value in own.items() if value is None]:
        raise InputError(f"{unset[0]} cannot be None; give it a value, or leave it out.")
    source = load(data, **{name: value for name, value in keywords.items() if name in _READING})
    problem = Problem(source, **{name: value for name, value in keywords.items() if name in _MEASURING})
    own = {name: _in_order(value, data, problem) for name, value in own.items()}
    for caution in filter(None, (method.caution(problem) for method in methods)):
        warnings.warn(caution, stacklevel=4)
    return problem, [Setup(problem, method, read_options(method, own)) for method in methods]


def _problem(data: Any, keywords: dict[str, Any]) -> Problem:
    return _setups(data, [], keywords)[0]


def _setup(data: Any, method: Any, keywords: dict[str, Any]) -> Setup:
    return _setups(data, [parse_method(method)], keywords)[1][0]


def distances(data: Any, distance: str | None = None, **options: Any) -> Distances:
    """The distances between the rows of `data`."""
    return _problem(data, {"distance": distance, **options}).distances


def factors(data: Any, distance: str | None = None, **options: Any) -> Factors:
    """Correspondence analysis under chi2, principal components under euclidean, else principal coordinates."""
    return _problem(data, {"distance": distance, **options}).axes


def steps(data: Any, method: Any = DEFAULT_TREE, **options: Any) -> Iterator[Any]:
    """A lazy generator of any method's frozen steps, in the order that they happen."""
    return _setup(data, method, options).start().steps()


def agglomerate(data: Any, method: Any = DEFAULT_TREE, **options: Any) -> Iterator[Any]:
    """The steps of a strategy: its merges."""
    return _setup(data, strategy_of(method), options).start().steps()


def divide(data: Any, method: str = "divisive", **options: Any) -> Iterator[Any]:
    """The steps of a method that splits."""
    run = _setup(data, method, options).start()
    if run.noun != "split":
        raise InputError(f"{run.method} does not split clusters; use divisive or diana.")
    return run.steps()


def moving_centres(data: Any, clusters: Any, **options: Any) -> Iterator[Any]:
    """The steps of moving centres. `clusters` is how many there are, or each element's first cluster."""
    start = {"clusters": clusters} if isinstance(clusters, Integral) else {"start": clusters}
    return _setup(data, "moving-centres", {**start, **options}).start().steps()


def partition(data: Any, method: Any = DEFAULT_PARTITION, **options: Any) -> Outcome:
    """The clusters of a method that makes a partition."""
    problem, chosen, settings = _setup(data, method, options)
    return chosen.partition(problem, settings)


def hierarchy(data: Any, method: Any = DEFAULT_TREE, **options: Any) -> Hierarchy:
    """The whole tree, by any method that builds one."""
    setup = _setup(data, method, options)
    tree = setup.method.hierarchy(setup.problem)
    return Hierarchy(tree.labels, tree.children, tree.heights, tree.method)


def linkage(y: Any, method: Any = "single", metric: str | None = None, optimal_ordering: bool = False) -> Floats:
    """SciPy's `linkage`, for any of our methods."""
    # As in SciPy, a metric is of no account for distances that are condensed already.
    sides = len(y.shape) if hasattr(y, "shape") else 1 + np.iterable(y[0]) if isinstance(y, list | tuple) and y else 0
    problem, chosen, _ = _setup(y, method, {"distance": None if sides == 1 or isinstance(y, Distances) else metric})
    if metric is None and problem.metric == "precomputed" and sides == 2:
        advice = 'pass metric="precomputed" to say so, or metric="euclidean" for points'
        warnings.warn(f"This square array was read as a distance matrix; {advice}.", stacklevel=2)
    if not optimal_ordering:
        return chosen.hierarchy(problem).linkage
    ordering.require_orderable(len(problem))
    return ordering.optimal_ordering(chosen.hierarchy(problem).linkage, problem.distances)


def check(method: Any, seconds: float | None = None) -> Verdict:
    """Whether a strategy is monotone, with its proof or a counterexample."""
    from stepclust.algorithms.agglomerative.proof import verdict
    from stepclust.algorithms.agglomerative.proof_report.notebook import Verdict

    return Verdict(**vars(verdict.check(strategy_of(method), verdict.SECONDS if seconds is None else seconds)))


def inertia(data: Any, clusters: Any, *, discrete: bool = False, **options: Any) -> NodeInertia | PartitionInertia:
    """The variables' contributions to the nodes of a Hierarchy, or to a Partition or clusters given one by one."""
    problem = _problem(data, options)
    variables = variables_of(problem, discrete)
    if not isinstance(clusters, Hierarchy | Partition):
        numbers = numbered_from_one(_in_order(clusters, data, problem))
        _require_as_many(numbers, problem)
        return partition_inertia(variables, numbers)
    _require_as_many(clusters, problem)
    if clusters.labels != problem.labels and numbered(len(problem)) not in (clusters.labels, problem.labels):
        whose = "tree" if isinstance(clusters, Hierarchy) else "partition"
        raise InputError(f"The {whose}'s labels are not the data's, in the data's order.")
    if isinstance(clusters, Partition):
        return partition_inertia(variables, clusters.clusters)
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


def compare(data: Any, *methods: Any, clusters: int | None = None, **options: Any) -> Comparison | PartitionComparison:
    """How alike the methods' trees are or, if one of them makes a partition, their partitions."""
    if len(methods) < 2:
        raise InputError("A comparison needs at least two methods.")
    return compare_methods(_setups(data, list(map(parse_method, methods)), options)[1], clusters)
