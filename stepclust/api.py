"""The Python interface. Each function takes data in any form: a name, a path, an array or a DataFrame."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from typing import Any

from stepclust.arrays import Floats
from stepclust.data.factors import Factors
from stepclust.data.matrix import Distances
from stepclust.data.measures import distance_name
from stepclust.data.problem import Problem
from stepclust.data.reading import sources
from stepclust.data.reading.options import ReadOptions
from stepclust.data.table import Table
from stepclust.engine import agglomerative
from stepclust.engine.hierarchy import Hierarchy
from stepclust.engine.merge import Merge
from stepclust.engine.methods import build_hierarchy, caution
from stepclust.errors import InputError
from stepclust.strategy.parsing import Method, parse_method, parse_strategy

__all__ = [
    "Distances",
    "Hierarchy",
    "InputError",
    "Table",
    "agglomerate",
    "distances",
    "factors",
    "hierarchy",
    "linkage",
    "load",
]


def load(source: Any, **options: Any) -> Table | Distances:
    """Read a table or a distance matrix. The options are the command line's reading options."""
    return sources.load(source, ReadOptions(**options))


def _problem(data: Any, distance: str | None, *choices: Any) -> Problem:
    return Problem(load(data, distance=distance and distance_name(distance)), distance, *choices)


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
    found = distances(data, distance)
    if doubt := caution(found, method):
        warnings.warn(doubt, stacklevel=3)
    return found


def agglomerate(data: Any, method: Method = "average") -> Iterator[Merge]:
    """A lazy generator of the merges, in the order that they happen."""
    strategy = parse_strategy(method)
    return agglomerative.agglomerate(_distances_for(data, strategy), strategy)


def hierarchy(data: Any, method: Method = "average") -> Hierarchy:
    """The whole tree, by any agglomerative or divisive method."""
    method = parse_method(method)
    return build_hierarchy(_distances_for(data, method), method)


def linkage(y: Any, method: Method = "single", metric: str | None = None) -> Floats:
    """SciPy's `linkage`, for any of our methods."""
    method = parse_method(method)
    return build_hierarchy(_distances_for(y, method, metric), method).linkage
