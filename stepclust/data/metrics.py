"""Distances between the rows of a table."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.matrix import Distances
from stepclust.data.table import Table
from stepclust.errors import InputError
from stepclust.limits import SMALLEST_MAGNITUDE, require_matrix

# From one point (a column) and the later points (columns) to the distances between them, written in `out`.
Kernel = Callable[[Floats, Floats, Floats], object]
# Differences are taken this many at a time, so that they stay in the processor's cache.
_BLOCK = 40_000
_MANY_VARIABLES, _ROWS_AT_ONCE = 8, 64
# A difference of at least this share of its terms is accurate to well within the tolerance for ties.
_CANCELLING = 1 / 32


def profiles(table: Table) -> Floats:
    """Row profiles, scaled so that the Euclidean distances between them are the chi-2 distances."""
    counts = table.values
    for row, column in np.argwhere(counts < 0)[:1]:
        raise InputError(
            f"The chi-2 distance needs counts, but row {table.labels[row]}, column "
            f"{table.variables[column]} is {counts[row, column]:g}."
        )
    row_totals, column_totals = counts.sum(axis=1, keepdims=True), counts.sum(axis=0)
    for row in np.flatnonzero(row_totals == 0):
        raise InputError(f"Row {table.labels[row]} is all zeros, so it has no profile for the chi-2 distance.")
    shares = np.where(column_totals > 0, column_totals / column_totals.sum(), 1)
    scaled: Floats = counts / row_totals / np.sqrt(shares)
    return scaled


def standardized(values: Floats) -> Floats:
    """Columns with mean 0 and sample variance 1, as R's scale gives. A constant column becomes zeros."""
    spans = np.ptp(values, axis=0)
    centred = (values - values.mean(axis=0)) / np.where(spans > 0, spans, np.inf)
    scaled: Floats = centred / np.where(spans > 0, centred.std(axis=0, ddof=1), 1)
    return scaled


def require_spread(points: Floats) -> None:
    if 0 < np.ptp(points, axis=0).max() < SMALLEST_MAGNITUDE:
        raise InputError(f"The rows differ by less than {SMALLEST_MAGNITUDE:g}; scale them up or --standardize.")


def _squares(point: Floats, later: Floats, out: Floats) -> None:
    differences = later - point
    np.einsum("ij,ij->j", differences, differences, out=out)


def _manhattan(point: Floats, later: Floats, out: Floats) -> None:
    differences = later - point
    np.abs(differences, out=differences).sum(axis=0, out=out)


def _jaccard(point: Floats, later: Floats, out: Floats) -> None:
    shared = point[:, 0] @ later
    either = point.sum() + later.sum(axis=0) - shared
    np.divide(either - shared, np.maximum(either, 1), out=out)


def _pairwise(points: Floats, kernel: Kernel) -> Floats:
    count, variables = points.shape
    require_matrix(count)
    # numpy is quickest along the longer side, so that is the one kept together in memory.
    columns = np.array(points.T, order="C" if variables < 64 else "F")
    condensed, end, block = np.empty(count * (count - 1) // 2), 0, max(_BLOCK // variables, 16)
    for first in range(count - 1):
        for low in range(first + 1, count, block):
            later = columns[:, low : low + block]
            start, end = end, end + later.shape[1]
            kernel(columns[:, first : first + 1], later, condensed[start:end])
    return condensed


def _squared_distances(points: Floats) -> Floats:
    """With many variables, |a|² + |b|² − 2 a·b is far quicker. Where it would lose digits, we subtract instead."""
    count, variables = points.shape
    if variables < _MANY_VARIABLES:
        return _pairwise(points, _squares)
    require_matrix(count)
    # An origin made of the data's own values keeps whole numbers whole, and their distances exact.
    sample = np.sort(points[:: 1 + count // 100], axis=0)
    centred = points - sample[len(sample) // 2]
    lengths, condensed, end = np.einsum("ij,ij->i", centred, centred), np.empty(count * (count - 1) // 2), 0
    for top in range(0, count - 1, _ROWS_AT_ONCE):
        for first, products in enumerate((-2 * centred[top : top + _ROWS_AT_ONCE]) @ centred[top:].T, top):
            sums = lengths[first + 1 :] + lengths[first]
            start, end = end, end + len(sums)
            row = np.add(sums, products[first + 1 - top :], out=condensed[start:end])
            sums *= _CANCELLING
            if len(close := (row <= sums).nonzero()[0]):
                differences = points[first + 1 :].take(close, axis=0) - points[first]
                row[close] = np.einsum("ij,ij->i", differences, differences)
    return condensed


def euclidean(points: Floats) -> Floats:
    require_spread(points)
    squares = _squared_distances(points)
    return np.sqrt(squares, out=squares)


def _angular(table: Table, values: Floats, flaw: str) -> Floats:
    """1 − cos θ, as half the squared chord, which stays accurate for small angles."""
    largest = np.abs(values).max(axis=1, keepdims=True)
    for row in np.flatnonzero(largest == 0):
        raise InputError(f"Row {table.labels[row]} is {flaw}.")
    values = values / largest
    squares = _squared_distances(values / np.linalg.norm(values, axis=1, keepdims=True))
    return np.multiply(squares, 0.5, out=squares)


def _correlation(table: Table) -> Floats:
    varies = np.ptp(table.values, axis=1, keepdims=True) > 0
    centred = (table.values - table.values.mean(axis=1, keepdims=True)) * varies
    return _angular(table, centred, "constant, so it has no correlation with the others")


def _presence(table: Table) -> Floats:
    for row, column in np.argwhere(table.values < 0)[:1]:
        raise InputError(
            f"Jaccard's distance needs presences or counts, but row {table.labels[row]}, column "
            f"{table.variables[column]} is {table.values[row, column]:g}."
        )
    return _pairwise((table.values > 0).astype(np.float64), _jaccard)


METRICS: dict[str, Callable[[Table], Floats]] = {
    "euclidean": lambda table: euclidean(table.values),
    "chi2": lambda table: euclidean(profiles(table)),
    "jaccard": _presence,
    "manhattan": lambda table: _pairwise(table.values, _manhattan),
    "cosine": lambda table: _angular(table, table.values, "all zeros, so it has no cosine distance"),
    "correlation": _correlation,
}


def measure(table: Table, metric: str) -> Distances:
    return Distances(table.labels, METRICS[metric](table), table.name, metric)
