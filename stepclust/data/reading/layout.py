"""Which rows of a grid are titles, which is the header, and which are data."""

import re

import numpy as np

from stepclust.data.reading.delimited import HEAD
from stepclust.data.reading.grid import NUMBER, WORD, CellGrid
from stepclust.data.reading.names import quoted
from stepclust.data.reading.numerals import is_spreadsheet_error
from stepclust.text import listing

_FOOTNOTE = re.compile(r"[#*]|\w+ ?: |\[\d+ rows")


def top_row(grid: CellGrid) -> tuple[int, bool]:
    """The first row below any titles, and whether its words show it to be a header."""
    if grid.has_header:
        return 0, True
    numeric = grid.take(slice(min(len(grid) // 2, HEAD), None)).numeric_columns
    kinds = grid.kinds[:HEAD]
    filled = np.count_nonzero(kinds, axis=1)
    numbers, words = (np.count_nonzero(kinds[:, numeric] == kind, axis=1) for kind in (NUMBER, WORD))
    # A note in the margin does not make the other rows short.
    last_rows = grid.kinds[-HEAD:]
    in_use = numeric | (2 * np.count_nonzero(last_rows, axis=0) > len(last_rows))
    in_use[0] = True
    usual = np.count_nonzero(last_rows[:, in_use], axis=1).max()
    if not numeric.any():
        return int(np.argmax(filled >= min(usual, 2))), False
    data = np.flatnonzero((numbers > 0) & (numbers >= words) & (filled >= usual))
    above = range(data[0] if len(data) else len(kinds))
    headers = [row for row in above if words[row] > numbers[row] and filled[row] >= min(usual - 1, 2)]
    if not headers:
        first_of_data = above.stop if above.stop < len(grid) else 0
        return next((row for row in above if numbers[row] or filled[row] > 1), first_of_data), False

    def merit(row: int) -> tuple[int, bool]:
        names = {name for name, used in zip(grid.row(row), grid.kinds[-HEAD:].max(axis=0), strict=True) if used}
        return len(names - {""}), row > 0 and grid.lines[row] > grid.lines[row - 1] + 1

    return max(headers, key=merit), True


def without_margins(body: CellGrid) -> CellGrid:
    """Without a row of units at the top, or footnotes at the bottom."""
    start, stop = 0, len(body)
    numeric = body.numeric_columns
    notes = []
    if (
        stop > 2
        and numeric.any()
        and NUMBER not in body.kinds[0]
        and body.kinds[0, numeric].any()
        and not _has_errors(body)
    ):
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
    return body.take(slice(start, stop)).remarking(*notes)


def _has_errors(body: CellGrid) -> bool:
    return any(map(is_spreadsheet_error, body.row(0)))


def below_titles(grid: CellGrid, top: int) -> CellGrid:
    titles = [quoted(title) for row in range(top) if (title := next(filter(None, grid.row(row)), ""))]
    below = grid.take(slice(top, None))
    return below.without_blanks().noting(f"title {listing(titles, 3)} skipped") if titles else below
