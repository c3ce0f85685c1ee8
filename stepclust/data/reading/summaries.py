"""Rows that only sum up the others. A name is not enough, since Total is also a breakfast cereal."""

import re
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.reading.grid import BLANK, NUMBER, WORD, CellGrid
from stepclust.data.reading.names import is_total_name, quoted

_MOST_ROWS = 10
# What a row holds, the names that it goes by, and the ways to work it out.
_STATISTICS: list[tuple[str, str, list[Any]]] = [
    ("counts", "count|n", [lambda values, axis: np.isfinite(values).sum(axis=axis)]),
    ("means", "means?|average|avg|moyenne|mittelwert", [np.nanmean]),
    ("medians", "median", [np.nanmedian]),
    ("minima", "min(imum)?", [np.nanmin]),
    ("maxima", "max(imum)?", [np.nanmax]),
    ("standard deviations", r"s\.?d|std|st(d|andard)?\.? ?dev(iation)?", [np.nanstd, partial(np.nanstd, ddof=1)]),
    ("variances", "var(iance)?", [np.nanvar, partial(np.nanvar, ddof=1)]),
]
# These are taken on trust, but only below a row that agrees with the numbers.
_FOLLOWERS = r"\d*%.*|percent(age)?.*|share|proportion|count|n|s\.?e\.?m?|st(d|andard)\.? ?err(or)?|cv|range"


def without_summaries(body: CellGrid) -> CellGrid:
    """Without a first row or last rows of totals, means and the like."""
    if not body.numeric_columns.any():
        return body
    for top, foot in product((0, 1), range(_MOST_ROWS, -1, -1)):
        others = slice(top, len(body) - foot)
        if others.stop - top > 1 and (found := _summaries(body, others)):
            notes = [f"{kind} in row {body.lines[row]} left out" for row, kind in found.items()]
            if foot > 3:
                notes[top:] = [f"statistics in rows {body.lines[others.stop]} to {body.lines[-1]} left out"]
            # The name of a row of totals stands among the labels, even if those are numbers.
            labelled = any(kind == "totals" and body.kinds[row, 0] == WORD for row, kind in found.items())
            return replace(body.take(others), starts_with_labels=labelled).noting(*notes)
    if len(body) > 2 and is_total_name(label := body.cell(-1, 0)):
        return body.noting(f"{quoted(label)} in row {body.lines[-1]} is not the sum of the rows, so it is kept")
    return body


def _summaries(body: CellGrid, others: slice) -> dict[int, str]:
    """By row, what each outside `others` holds, if all sum those up. Max alone is more likely someone's name."""
    found = {}
    for row in [*range(others.start), *range(others.stop, len(body))]:
        found[row] = _summary(body, row, others) or (_follower(body, row) if row > others.stop else "")
        if not found[row]:
            return {}
    return found if {"totals", "means"} & {*found.values()} or len(found) > 2 else {}


def _is_named(words: list[str], pattern: str) -> bool:
    """Only a row's first word names it: in a later column, SD may be South Dakota."""
    return bool(words and re.fullmatch(f"(?i)({pattern})[.:]?", words[0]))


def _words(body: CellGrid, row: int) -> list[str]:
    return list(body.spellings[row, body.kinds[row] == WORD])


def _follower(body: CellGrid, row: int) -> str:
    words = _words(body, row)
    return quoted(words[0]) if _is_named(words, _FOLLOWERS) else ""


def _summary(body: CellGrid, row: int, others: slice) -> str:
    """What `row` holds, if it sums up the `others`."""
    words, filled = _words(body, row), body.kinds[row] == NUMBER
    total = any(map(is_total_name, words))
    statistic = next(((kind, ways) for kind, names, ways in _STATISTICS if _is_named(words, names)), None)
    if not (total or statistic or (body.kinds[row, 0] == BLANK and body.kinds[0, 0] == WORD)):
        return ""
    filled &= np.isfinite(body.numbers[others]).sum(axis=0) > bool(statistic)
    if not filled.any():
        return ""
    given, values = body.numbers[row, filled], body.numbers[others, filled]
    with np.errstate(all="ignore"):
        if statistic:
            kind, ways = statistic
            return kind * any(_is_rounded(given, way(values, axis=0)) for way in ways)
        sums = np.nansum(values, axis=0)
        # Printed figures are rounded, and a table's totals may stand beside a rate or two.
        agree = np.isclose(given, sums, rtol=0.011 if total else 1e-5, atol=0)
        return "totals" if agree.all() or (total and 2 * agree[sums != 0].sum() > np.count_nonzero(sums)) else ""


def _is_rounded(given: Floats, exact: Floats) -> bool:
    rounded = np.any([abs(given - exact) <= 0.5001 / 10**d * (given == given.round(d)) for d in range(9)], 0)
    return bool((rounded | np.isclose(given, exact)).all())
