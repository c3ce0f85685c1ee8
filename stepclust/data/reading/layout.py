"""Which rows of a grid are titles, which is the header, and which are data."""

import re

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.reading.delimited import HEAD
from stepclust.data.reading.grid import BLANK, NUMBER, WORD, Grid
from stepclust.data.reading.names import is_total_name, quoted
from stepclust.text import listing

_MEANS = ("mean", "means", "average", "avg", "moyenne", "mittelwert")
_FOOTNOTE = re.compile(r"[#*]|\w+ ?: |\[\d+ rows")


def top_row(grid: Grid) -> tuple[int, bool]:
    """The first row below any titles, and whether its words show it to be a header."""
    numeric = grid.take(slice(min(len(grid) // 2, HEAD), None)).numeric_columns
    kinds = grid.kinds[:HEAD]
    filled = np.count_nonzero(kinds, axis=1)
    numbers, words = (np.count_nonzero(kinds[:, numeric] == kind, axis=1) for kind in (NUMBER, WORD))
    usual = np.count_nonzero(grid.kinds[-HEAD:], axis=1).max()
    if not numeric.any():
        return int(np.argmax(filled >= min(usual, 2))), False
    data = np.flatnonzero((numbers > 0) & (numbers >= words) & (filled >= usual))
    above = range(data[0] if len(data) else len(kinds))
    headers = [row for row in above if words[row] > numbers[row] and filled[row] >= min(usual - 1, 2)]
    if not headers:
        return next((row for row in above if numbers[row] or filled[row] > 1), above.stop % len(grid)), False

    def merit(row: int) -> tuple[int, bool]:
        names = {name for name, used in zip(grid.row(row), grid.kinds[-HEAD:].max(axis=0), strict=True) if used}
        return len(names - {""}), row > 0 and grid.lines[row] > grid.lines[row - 1] + 1

    return max(headers, key=merit), True


def without_margins(body: Grid) -> Grid:
    """Without a row of units at the top, or totals and footnotes at the bottom."""
    start, stop = 0, len(body)
    numeric = body.numeric_columns
    notes = []
    if stop > 2 and numeric.any() and NUMBER not in body.kinds[0] and body.kinds[0, numeric].any():
        units = body.row(0)
        if not units[0] or all(cell[0] in "([" for cell in units if cell):
            start = 1
            notes.append(f"units in row {body.lines[0]} skipped")
    # Notes stand alone in their rows, after a blank row or behind a mark such as "Source:".
    last = stop
    while body.width > 1 and last > 2 and body.kinds[last - 1, 0] == WORD and not body.kinds[last - 1, 1:].any():
        last -= 1
        if body.lines[last] > body.lines[last - 1] + 1 or _FOOTNOTE.match(body.cell(last, 0)):
            stop = last
    if stop < len(body):
        notes.append(f"notes from row {body.lines[stop]} skipped")
    rows = body.take(slice(start, stop))
    summaries = _summaries(rows) if numeric.any() else []
    notes += [
        f"{kind} in row {line} left out"
        for kind, line in zip(summaries, rows.lines[len(rows) - len(summaries) :], strict=True)
    ]
    if not summaries and len(rows) > 2 and is_total_name(last_label := rows.cell(-1, 0)):
        notes.append(f"{quoted(last_label)} in row {rows.lines[-1]} is not the sum of the rows, so it is kept")
    return rows.take(slice(len(rows) - len(summaries))).noting(*notes)


def _summaries(body: Grid) -> list[str]:
    """What the last rows hold, "totals" or "means", if they only sum up the others."""
    for count in (2, 1):
        if len(body) - count > 1:
            above = body.numbers[:-count]
            kinds = [_summary(body, row, above) for row in range(-count, 0)]
            if all(kinds):
                return kinds
    return []


def _summary(body: Grid, row: int, above: Floats) -> str:
    """A name is not enough, since Total is also a breakfast cereal."""
    cells, filled = body.row(row), body.kinds[row] == NUMBER
    total, mean = any(map(is_total_name, cells)), any(cell.lower().rstrip(":") in _MEANS for cell in cells)
    unnamed = body.kinds[row, 0] == BLANK and body.kinds[0, 0] == WORD
    if not filled.any() or not (total or mean or unnamed):
        return ""
    given, values = body.numbers[row, filled], above[:, filled]
    with np.errstate(all="ignore"):
        sums = np.nansum(values, axis=0)
        if mean:
            means = sums / np.count_nonzero(~np.isnan(values), axis=0)
            rounded = np.any([abs(given - means) <= 0.5001 / 10**d * (given == given.round(d)) for d in range(9)], 0)
            return "means" if (rounded | np.isclose(given, means)).all() else ""
        # Printed figures are rounded, and a table's totals may stand beside a rate or two.
        agree = np.isclose(given, sums, rtol=0.011 if total else 1e-5, atol=0)
        return "totals" if agree.all() or (total and 2 * agree[sums != 0].sum() > np.count_nonzero(sums)) else ""


def below_titles(grid: Grid, top: int) -> Grid:
    titles = [quoted(next(filter(None, grid.row(row)))) for row in range(top)]
    below = grid.take(slice(top, None))
    return below.without_blanks().noting(f"title {listing(titles, 3)} skipped") if titles else below
