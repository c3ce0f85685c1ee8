"""Which rows of a grid are titles, which is the header, and which are data."""

import re

import numpy as np

from stepclust.data.reading.delimited import HEAD
from stepclust.data.reading.grid import BLANK, NUMBER, WORD, Grid
from stepclust.data.reading.names import is_id_name, quoted
from stepclust.data.reading.numerals import counts_up
from stepclust.errors import InputError
from stepclust.text import listing

_TOTAL = re.compile(r"(grand |column )?(totals?|totaux|totale|sum|summe|somme|gesamt):?", re.IGNORECASE)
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


def is_header(grid: Grid) -> bool:
    """Whether the first row names the columns, although it has no words above numbers to prove it."""
    first, body = grid.row(0), grid.take(slice(1, None))
    numeric = body.numeric_columns
    if not numeric.any():
        recurring = sum(name in body.column(column) for column, name in enumerate(first))
        return NUMBER not in grid.kinds[0] and recurring <= grid.width / 2
    if not first[0] and body.kinds[:, 0].all() and (not numeric[0] or counts_up(body.column(0))):
        return True
    if not numeric[0] and is_id_name(first[0]):
        return True
    over_numbers = numeric & (grid.kinds[0] == NUMBER)
    names, values = grid.numbers[0, over_numbers], body.numbers[:HEAD, over_numbers]
    if not len(names) or not np.isfinite(names).all() or (names % 1).any() or (np.diff(names) <= 0).any():
        return False
    if names[0] >= 1800 and names[-1] <= 2100 and (len(names) > 1 or WORD in grid.kinds[0, numeric]):
        return bool(np.mean((values > 1500) & (values < 2500)) < 0.5)
    if not counts_up(map(str, names)):
        return False
    if values.size >= 9 and np.mean(values != values.round()) > 0.5:
        return True
    if (len(names) > 3 or (len(names) == 3 and names[0] == 0 and len(values) > 5)) and not (
        values[0, 1:] > values[0, :-1]
    ).all():
        raise InputError(
            f"Row {grid.lines[0]} of {grid.name} counts {first[-3]}, {first[-2]}, {first[-1]}, so it could be "
            "column names or data; add --header yes or --header no."
        )
    return False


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
    if stop - start > 2 and numeric.any() and _is_total(body.take(slice(start, stop))):
        stop -= 1
        notes.append(f"totals in row {body.lines[stop]} left out")
    return body.take(slice(start, stop)).noting(*notes)


def _is_total(body: Grid) -> bool:
    if any(map(_TOTAL.fullmatch, body.row(-1))):
        return True
    numeric = body.kinds[-1] == NUMBER
    if body.kinds[-1, 0] != BLANK or body.kinds[0, 0] != WORD or not numeric.any():
        return False
    with np.errstate(all="ignore"):
        return np.allclose(body.numbers[:-1, numeric].sum(axis=0), body.numbers[-1, numeric])


def below_titles(grid: Grid, top: int) -> Grid:
    titles = [quoted(next(filter(None, grid.row(row)))) for row in range(top)]
    below = grid.take(slice(top, None))
    return below.without_blanks().noting(f"title {listing(titles, 3)} skipped") if titles else below
