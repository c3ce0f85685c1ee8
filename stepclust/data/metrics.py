"""Distances between the rows of a table."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from stepclust.arrays import EXACT, Floats, RoundOff
from stepclust.data.gower import gower
from stepclust.data.matrix import Distances
from stepclust.data.roundoff import ROUND_OFF, clear_noise, spans
from stepclust.data.table import Table
from stepclust.errors import InputError
from stepclust.limits import SMALLEST_MAGNITUDE, require_matrix

# From one point (a column) and the later points (columns) to the distances between them, written in `out`.
Kernel = Callable[[Floats, Floats, Floats], object]
# Differences are taken this many at a time, so that they stay in the processor's cache.
_BLOCK = 40_000
# From 8 variables on, products of matrices are quicker than differences. They are taken 64 rows at a time.
_MANY_VARIABLES, _ROWS_AT_ONCE = 8, 64
# From this many variables on, a point's own values are kept together in memory.
_LONG_POINT = 64
# A difference of at least this share of its terms is accurate to well within the tolerance for ties.
_CANCELLING = 1 / 32


def _require_no_negatives(table: Table, need: str) -> None:
    negative = table.values < 0
    if negative.any():
        row, column = np.argwhere(negative)[0]
        raise InputError(
            f"{need}, but row {table.labels[row]}, column {table.variables[column]} is {table.values[row, column]:g}."
        )


def _require_in_every_row(table: Table, amounts: Floats, flaw: str) -> None:
    if not amounts.all():
        raise InputError(f"Row {table.labels[np.flatnonzero(amounts == 0)[0]]} is {flaw}.")


def profiles(table: Table) -> Floats:
    """Row profiles, scaled so that the Euclidean distances between them are the chi-2 distances."""
    _require_no_negatives(table, "The chi-2 distance needs counts")
    counts = table.values
    row_totals, column_totals = counts.sum(axis=1, keepdims=True), counts.sum(axis=0)
    _require_in_every_row(table, row_totals, "all zeros, so it has no profile for the chi-2 distance")
    shares = np.where(column_totals > 0, column_totals / column_totals.sum(), 1)
    scaled: Floats = counts / row_totals / np.sqrt(shares)
    return scaled


def standardized(values: Floats) -> Floats:
    """Columns with mean 0 and sample variance 1, as R's scale gives. A constant column becomes zeros."""
    ranges = spans(values)
    centred = (values - values.mean(axis=0)) / np.where(ranges > 0, ranges, np.inf)
    scaled: Floats = centred / np.where(ranges > 0, centred.std(axis=0, ddof=1), 1)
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
    columns = np.array(points.T, order="C" if variables < _LONG_POINT else "F")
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


def _chi2(table: Table) -> Floats:
    points = profiles(table)
    require_spread(points)
    squares = _squared_distances(points)
    clear_noise(squares, ROUND_OFF * np.linalg.norm(points, axis=1))
    return np.sqrt(squares, out=squares)


def directions(table: Table, metric: str) -> tuple[Floats, Floats]:
    """Each row at length 1, after centring it under correlation; and how far round-off may have moved it."""
    values = table.values
    largest = np.abs(values).max(axis=1)
    if metric == "correlation":
        _require_in_every_row(table, spans(values, axis=1), "constant, so it has no correlation with the others")
        values = values - values.mean(axis=1, keepdims=True)
    _require_in_every_row(table, largest, "all zeros, so it has no cosine distance")
    remaining = np.abs(values).max(axis=1)
    values = values / remaining[:, None]
    return values / np.linalg.norm(values, axis=1, keepdims=True), ROUND_OFF * largest / remaining


def _angular(table: Table, metric: str) -> Floats:
    """1 − cos θ, as half the squared chord, which stays accurate for small angles."""
    points, noise = directions(table, metric)
    squares = _squared_distances(points)
    clear_noise(squares, noise)
    return np.multiply(squares, 0.5, out=squares)


def _presence(table: Table) -> Floats:
    _require_no_negatives(table, "Jaccard's distance needs presences or counts")
    return _pairwise((table.values > 0).astype(np.float64), _jaccard)


METRICS: dict[str, Callable[[Table], Floats]] = {
    "euclidean": lambda table: euclidean(table.values),
    "chi2": _chi2,
    "jaccard": _presence,
    "manhattan": lambda table: _pairwise(table.values, _manhattan),
    "cosine": lambda table: _angular(table, "cosine"),
    "correlation": lambda table: _angular(table, "correlation"),
    "gower": gower,
}


def measure(table: Table, metric: str, round_off: RoundOff = EXACT) -> Distances:
    return Distances(table.labels, METRICS[metric](table), table.name, metric, round_off=round_off)
