"""Whether a first row names the columns, when it has no words above numbers to prove it."""

import re

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.answers import are_answers
from stepclust.data.reading.grid import NUMBER, WORD, CellGrid
from stepclust.data.reading.names import shown
from stepclust.data.reading.numerals import counts_up
from stepclust.data.reading.signs import TYPED_ROWS, YEARS
from stepclust.data.reading.vocabulary import heads_labels, is_id_name, is_plain_total_name
from stepclust.errors import InputError

# The first row is compared with this many of the rows below.
_SAMPLE = 1000
# What the corner cell says: it is a label like those below it, it may head them, or it surely does.
_AMONG_LABELS, _NO_SIGN, _ONE_SIGN, _BOTH_SIGNS = -1, 0, 1, 2
# Numbers between these may be years themselves, so a row of years does not stand out from them.
_NEAR_YEARS = (1500, 2500)
# 0, 1, 2 is data if more than one row in twenty is the same, and names if one in a thousand would be as low.
_COMMON_ROW, _RARE_ROW = 0.05, 1e-3
# Rising whole numbers stand out above this share of fractions; 1, 2, 3 does so sooner than 5, 20, 30.
_SOME_FRACTIONS, _MOSTLY_FRACTIONS = 0.5, 0.8


def is_header(grid: CellGrid) -> bool:
    first, body = grid.row(0), grid.take(slice(1, None))
    numeric = body.numeric_columns
    if not len(body):
        return NUMBER not in grid.kinds
    if not numeric.any():
        recurring = sum(name in body.column(c) or are_answers(grid.column(c)) for c, name in enumerate(first))
        return NUMBER not in grid.kinds[0] and recurring <= grid.width / 2 and not _all_answers(grid)
    if not first[0] and body.kinds[:, 0].all() and (not numeric[0] or counts_up(body.column(0))):
        return True
    if (not numeric[0] and is_id_name(first[0])) or (numeric[-1] and is_plain_total_name(first[-1])):
        return True
    over_numbers = numeric & (grid.kinds[0] == NUMBER)
    names, values = grid.numbers[0, over_numbers], body.numbers[:_SAMPLE, over_numbers]
    if not len(names) or not np.isfinite(names).all():
        return False
    with np.errstate(all="ignore"):
        if numeric[0] and not over_numbers[0] and len(names) > 1 and _ascending(names):
            # A cross-table, whose rows are named by numbers too. A word with a digit is more likely a slip.
            word = grid.kinds[0, 0] == WORD and not re.search(r"\d", first[0])
            if word or (not first[0] and _ascending(body.numbers[:, 0]) and not (names % 1).any()):
                return True
        corner = None if numeric[0] else _corner_signs(first[0], body.take(slice(_SAMPLE)).column(0))
        years = names[0] >= YEARS[0] and names[-1] <= YEARS[1] and _ascending(names) and not (names % 1).any()
        if years and (len(names) > 1 or WORD in grid.kinds[0, numeric]):
            near_years = np.mean((values > _NEAR_YEARS[0]) & (values < _NEAR_YEARS[1]))
            return bool(near_years < 0.5) or corner in (_ONE_SIGN, _BOTH_SIGNS)
        verdict = _names_or_data(names, values, corner)
    if verdict is None:
        raise InputError(
            f"Row {grid.lines[0]} of {grid.name} ({_start(grid)}) could be column names or data; "
            "add --header yes or --header no."
        )
    return verdict


def remarks(grid: CellGrid, *, headed: bool) -> list[str]:
    """What to say of a first row of numbers, which was judged and not known."""
    corner, *rest = grid.row(0)
    if headed and corner and NUMBER in grid.kinds[0]:
        return [f"row {grid.lines[0]} ({_start(grid)}) names the columns"]
    under_a_name = len(corner) > 2 and len(rest) > 2 and counts_up(rest)
    if not headed and (under_a_name or (corner == "0" and counts_up([corner, *rest]))):
        return [f"row {grid.lines[0]} ({_start(grid)}) is data, unless you add --header yes"]
    return []


def _start(grid: CellGrid) -> str:
    cells = shown([cell[:20] for cell in grid.row(0) if cell])
    if len(cells) > 4:
        cells[4:] = ["…"]
    return ", ".join(cells)


def _all_answers(grid: CellGrid) -> bool:
    return grid.width > 1 and all(are_answers(grid.column(column)) for column in range(1, grid.width))


def _ascending(values: Floats) -> bool:
    return bool((np.diff(values) > 0).all())


def _corner_signs(corner: str, labels: list[str]) -> int:
    """How many signs say that the corner heads the labels; -1 if it is one of a series, as A is with B and C."""

    def series(label: str) -> str:
        return "" if len(label) == 1 else re.sub(r"\d+|(?<= )\w$", "0", label)

    kinds = set(map(series, labels))
    if len(labels) < 2 or len(kinds) > 1:
        return _ONE_SIGN if heads_labels(corner) else _NO_SIGN
    if series(corner) in kinds:
        return _AMONG_LABELS
    breaks_a_series = len(set(labels)) > 1
    if heads_labels(corner) and breaks_a_series:
        return _BOTH_SIGNS
    return _ONE_SIGN if heads_labels(corner) or breaks_a_series else _NO_SIGN


def _names_or_data(names: Floats, values: Floats, corner: int | None) -> bool | None:
    """True for names, False for data, and None where either is likely. `corner` is None without labels."""
    if corner == _BOTH_SIGNS:
        return True
    if corner == _AMONG_LABELS or len(names) < 2 or not _ascending(names):
        return False
    width, counting = len(names), counts_up(map(str, names))
    fractions = 0.0 if (names % 1).any() else float(np.mean(values % 1 > 0))
    steps = np.diff(names)
    regular = counting or width > 5 or (width > 3 and np.allclose(steps, steps[0]))
    if corner == _ONE_SIGN:
        return _names_if(width > 3 or (width > 2 and (regular or fractions > _SOME_FRACTIONS)))
    from_zero, long = counting and names[0] == 0, len(values) > TYPED_ROWS
    stands_out = fractions > (_SOME_FRACTIONS if counting else _MOSTLY_FRACTIONS)
    if values.size >= 9 and stands_out and (from_zero or width > 2):
        return _names_if(counting or width > 3)
    if from_zero and long:
        return _is_made_up_header(names, values)
    towering = width > 2 and len(values) > 2 and (names > values).all() and not _ascending(values)
    if towering or (from_zero and fractions == 1 and values.size >= 6):
        return None
    if not regular or width < 3 or (_ascending(values) and not (counting and long)):
        return False
    if width > 3 or corner == _NO_SIGN or long or (from_zero and len(values) > 5):
        return None
    return False


def _names_if(sure: bool) -> bool | None:
    return True if sure else None


def _is_made_up_header(names: Floats, values: Floats) -> bool | None:
    """Whether 0, 1, 2 above a long table is what pandas calls columns that have no names."""
    if np.mean((values == names).all(axis=1)) > _COMMON_ROW:
        return False
    # Data as low as this row is rare, unless the rows are sorted.
    chance = np.prod(((values <= names).sum(axis=0) + 1) / (len(values) + 1))
    in_order = (np.diff(values, axis=0) >= 0).all(axis=0).any()
    return _names_if(bool(len(names) > 2 and chance < _RARE_ROW and not in_order))
