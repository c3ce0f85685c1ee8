"""Distances listed a pair to a line, as in "a,b,3"."""

import re
from dataclasses import replace

import numpy as np

from stepclust.data.matrix import Distances
from stepclust.data.reading import matrices
from stepclust.data.reading.grid import CellGrid
from stepclust.data.reading.names import quoted, shown
from stepclust.data.reading.options import FORMAT_1_RULES, ReadOptions
from stepclust.errors import InputError
from stepclust.limits import require_matrix

# With 9 of the 10 pairs of five elements, it is a list with a gap. With 4, it is a table of journeys or matches.
_NEARLY_ALL = 0.8
# Where pairs come again and again, as low and high do in an experiment, the columns are two categories.
_MOSTLY_ONCE = 0.7


def from_pairs(body: CellGrid, options: ReadOptions) -> Distances | None:
    """The distances, or None if `body` does not pair each name with each other one."""
    found = _find_columns(body, options)
    if found is None:
        return None
    firsts, seconds, measured = body.column(found[0]), body.column(found[1]), found[2]
    listed = dict.fromkeys(zip(firsts, seconds, strict=True))
    names = dict.fromkeys(name for pair in listed for name in pair)
    count = len(names)
    wanted = _NEARLY_ALL * count * (count - 1) / 2
    if count < 3 or len(listed) < max(wanted, _MOSTLY_ONCE * len(body)):
        return None
    if len({frozenset(pair) for pair in listed if pair[0] != pair[1]}) < wanted:
        return None
    places = {name: place for place, name in enumerate(names)}
    require_matrix(count)
    labels = tuple(shown(list(places)))
    rows, columns = (np.array([places[name] for name in side]) for side in (firsts, seconds))
    values = body.numbers[:, measured]
    square = np.full((count, count), np.nan)
    square[rows, columns] = values
    faulty = square[rows, columns] != values
    if faulty.any():
        row = int(faulty.argmax())
        fault = "is no number" if np.isnan(values[row]) else "another row contradicts"
        pair = f"{labels[rows[row]]} and {labels[columns[row]]}"
        raise InputError(
            f"Row {body.lines[row]} of {body.name} gives {quoted(body.cell(row, measured))} for {pair}, "
            f"which {fault}; correct it, or add --distance euclidean if it is a table."
        )
    square = np.where(np.isnan(square), square.T, square)
    whole = matrices.from_array(body.name, square, options, labels=labels, shape="a list of pairs", notes=body.notes)
    return replace(whole, row_remarks=body.row_remarks)


def _find_columns(body: CellGrid, options: ReadOptions) -> tuple[int, int, int] | None:
    """The two columns of names, and the one of distances. Names that are numbers need --distance precomputed."""
    if len(body) < 3 or body.width < 3 or (body.width > 3 and options.rules == FORMAT_1_RULES):
        return None
    numeric = np.flatnonzero(body.numeric_columns).tolist()
    text = np.flatnonzero(~body.numeric_columns).tolist()
    if len(numeric) == 1:
        return text[0], text[1], numeric[0]
    # mash adds a p-value, and the shared hashes as 456/1000.
    from_mash = numeric == [2, 3] and body.width == 5 and re.fullmatch(r"\d+/\d+", body.cell(0, 4))
    if from_mash or (options.distance == "precomputed" and body.width == 3 and len(body) > 4 and 2 in numeric):
        return 0, 1, 2
    return None
