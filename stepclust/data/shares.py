"""How much of the distances each variable makes, found without working out any distance."""

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.gower import scaled
from stepclust.data.metrics import directions, profiles
from stepclust.data.table import Table


def shares(table: Table, metric: str) -> dict[str, float]:
    """By variable, its part of a sum over all pairs: of the squared distances if the metric is built on squares."""
    if metric == "gower":
        names, values = scaled(table)
        numbers = len(table.variables)
        parts = [*map(_summed_gaps, values[:numbers]), *map(_mismatches, values[numbers:])]
        return _as_shares(names, np.array(parts))
    if metric == "manhattan":
        return _as_shares(table.variables, np.array([_summed_gaps(column) for column in table.values.T]))
    if metric == "chi2":
        points = profiles(table)
    elif metric == "jaccard":
        points = (table.values > 0).astype(np.float64)  # the variance of presences counts the mismatches
    elif metric in ("cosine", "correlation"):
        points, _ = directions(table, metric)
    else:
        points = table.values
    # From an origin among the points, a constant column has a variance of exactly 0.
    return _as_shares(table.variables, (points - points[0]).var(axis=0))


def category_shares(table: Table, by_indicator: dict[str, float]) -> dict[str, float]:
    """The shares of a table's columns of zeros and ones, added up by discrete variable."""
    return {
        name: sum(by_indicator[f"{name}={cell}"] for cell in dict.fromkeys(cells))
        for name, cells in table.categories.items()
    }


def _as_shares(names: tuple[str, ...], parts: Floats) -> dict[str, float]:
    return dict(zip(names, (parts / (parts.sum() or 1)).tolist(), strict=True))


def _summed_gaps(values: Floats) -> float:
    """The sum of |x − y| over all pairs. A step between sorted neighbours lies between each pair that it parts."""
    ordered = np.sort(values[~np.isnan(values)])
    below = np.arange(1, len(ordered))
    return float(np.diff(ordered) @ (below * (len(ordered) - below)))


def _mismatches(codes: Floats) -> float:
    """How many pairs are of different categories."""
    counts = np.unique(codes[~np.isnan(codes)], return_counts=True)[1]
    return float(counts.sum() ** 2 - counts @ counts) / 2
