"""Rows that only sum up the others. A name is not enough, since Total is also a breakfast cereal."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.reading.grid import BLANK, NUMBER, WORD, CellGrid
from stepclust.data.reading.names import quoted
from stepclust.data.reading.options import FORMAT_1_RULES, NO_RULES, ReadOptions
from stepclust.data.reading.signs import TOTAL_TOLERANCE
from stepclust.data.reading.vocabulary import is_plain_total_name, is_total_name

# The eight rows of pandas' describe() fit below a table, with a total or two.
_MOST_ROWS = 10
_MOST_TOLD_SINGLY = 3
# A row without a name must add up more closely than one called Total.
_UNNAMED_TOLERANCE = 1e-5


class _Statistic(NamedTuple):
    kind: str
    names: str  # a pattern
    ways: list[Callable[..., Any]]  # to work it out


_MEANS = "means?|average|avg|moyenne|mittelwert"
_STATISTICS = [
    _Statistic("counts", "count|n", [lambda values, axis: np.isfinite(values).sum(axis=axis)]),
    _Statistic("means", _MEANS, [np.nanmean]),
    _Statistic("medians", "median", [np.nanmedian]),
    _Statistic("minima", "min(imum)?", [np.nanmin]),
    _Statistic("maxima", "max(imum)?", [np.nanmax]),
    _Statistic(
        "standard deviations", r"s\.?d|std|st(d|andard)?\.? ?dev(iation)?", [np.nanstd, partial(np.nanstd, ddof=1)]
    ),
    _Statistic("variances", "var(iance)?", [np.nanvar, partial(np.nanvar, ddof=1)]),
]
_LOOSELY_NAMED_MEANS = _Statistic("means", rf".*\b({_MEANS}|overall)\b.*", [np.nanmean])
# These are taken on trust, but only below a row that agrees with the numbers.
_FOLLOWERS = r"\d*%.*|percent(age)?.*|share|proportion|count|n|s\.?e\.?m?|st(d|andard)\.? ?err(or)?|cv|range"


def without_summaries(body: CellGrid, options: ReadOptions) -> CellGrid:
    """Without a first row or last rows of totals, means and the like."""
    if options.keep_rows or options.rules == NO_RULES:
        return body
    others, found = _find(body, loose_names=options.rules != FORMAT_1_RULES)
    if not found:
        if len(body) > 2 and is_plain_total_name(label := body.cell(-1, 0)):
            return body.noting(f"{quoted(label)} in row {body.lines[-1]} is not the sum of the rows, so it is kept")
        return body
    # The name of a row of totals stands among the labels, even if those are numbers.
    labelled = any(kind == "totals" and body.kinds[row, 0] == WORD for row, kind in found.items())
    rest = replace(body.take(others), starts_with_labels=labelled)
    return rest.remarking(*(f"{place} left out" for place in _places(body, others, found)))


def pointing_out_summaries(body: CellGrid, options: ReadOptions) -> CellGrid:
    """For data that a program hands over: every row stays, with a remark on those that sum up the others."""
    if options.keep_rows or options.rules == NO_RULES:
        return body
    others, found = _find(body, loose_names=True)
    return body.remarking(*(f"{place} clustered like any other row" for place in _places(body, others, found)))


def _places(body: CellGrid, others: slice, found: dict[int, str]) -> list[str]:
    places = [f"{kind} in row {body.lines[row]}" for row, kind in found.items()]
    if len(body) - others.stop > _MOST_TOLD_SINGLY:
        places[others.start :] = [f"statistics in rows {body.lines[others.stop]} to {body.lines[-1]}"]
    return places


def _find(body: CellGrid, *, loose_names: bool) -> tuple[slice, dict[int, str]]:
    """The rows of data, and what each of the other rows holds."""
    if body.numeric_columns.any():
        for top, foot in product((0, 1), range(_MOST_ROWS, -1, -1)):
            others = slice(top, len(body) - foot)
            if others.stop - top > 1 and (found := _summaries(body, others, loose_names)):
                return others, found
    return slice(0, len(body)), {}


def _summaries(body: CellGrid, others: slice, loose_names: bool) -> dict[int, str]:
    """By row, what each outside `others` holds, if all sum those up. Max alone is more likely someone's name."""
    found = {}
    for row in [*range(others.start), *range(others.stop, len(body))]:
        words = list(body.spellings[row, body.kinds[row] == WORD])
        kind = _summary(body, row, words, others, loose_names)
        if not kind and row > others.stop and _is_named(words, _FOLLOWERS):
            kind = quoted(words[0])
        if not kind:
            return {}
        found[row] = kind
    return found if {"totals", "means"} & {*found.values()} or len(found) > 2 else {}


def _is_named(words: list[str], pattern: str) -> bool:
    """Only a row's first word names it: in a later column, SD may be South Dakota."""
    return bool(words and re.fullmatch(f"(?i)({pattern})[.:]?", words[0]))


def _summary(body: CellGrid, row: int, words: list[str], others: slice, loose_names: bool) -> str:
    """What `row` holds, if it sums up the `others`. Loose names are such as 'Total sales' and 'Class average'."""
    statistics = [*_STATISTICS, _LOOSELY_NAMED_MEANS] if loose_names else _STATISTICS
    for kind, names, ways in statistics:
        if _is_named(words, names):
            given, values = _compared(body, row, others, fewest=2)
            with np.errstate(all="ignore"):
                if len(given) and any(_is_rounded(given, way(values, axis=0)) for way in ways):
                    return kind
    named = any(map(is_total_name if loose_names else is_plain_total_name, words))
    if not named and not (body.kinds[row, 0] == BLANK and body.kinds[0, 0] == WORD):
        return ""
    given, values = _compared(body, row, others, fewest=1)
    with np.errstate(all="ignore"):
        sums = np.nansum(values, axis=0)
        agree = np.isclose(given, sums, rtol=TOTAL_TOLERANCE if named else _UNNAMED_TOLERANCE, atol=0)
    # A table's totals may stand beside a rate or two.
    mostly = named and 2 * agree[sums != 0].sum() > np.count_nonzero(sums)
    return "totals" if len(given) and (agree.all() or mostly) else ""


def _compared(body: CellGrid, row: int, others: slice, fewest: int) -> tuple[Floats, Floats]:
    """The numbers of `row`, and those of the `others`, in the columns where there are enough of both."""
    filled = (body.kinds[row] == NUMBER) & (np.isfinite(body.numbers[others]).sum(axis=0) >= fewest)
    return body.numbers[row, filled], body.numbers[others, filled]


def _is_rounded(given: Floats, exact: Floats) -> bool:
    """Whether each given number is the exact one, to as many decimals as it shows."""
    agree = np.isclose(given, exact)
    for decimals in range(9):
        agree |= (given == given.round(decimals)) & (abs(given - exact) <= 0.5001 / 10**decimals)
    return bool(agree.all())
