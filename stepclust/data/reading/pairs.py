"""Distances listed a pair to a line, as in "a,b,3"."""

import re

import numpy as np

from stepclust.data.matrix import Distances
from stepclust.data.reading import matrices
from stepclust.data.reading.grid import NUMBER, CellGrid
from stepclust.data.reading.names import quoted, shown
from stepclust.data.reading.options import ReadOptions
from stepclust.errors import InputError
from stepclust.limits import require_matrix

# With 9 of the 10 pairs of five elements, it is a list with a gap. With 4, it is a table of journeys or matches.
_NEARLY_ALL = 0.8


def from_pairs(body: CellGrid, options: ReadOptions) -> Distances | None:
    """The distances, or None if `body` is not two columns of the same names and then their distance."""
    if not _has_the_columns(body, forced=options.distance == "precomputed"):
        return None
    firsts, seconds = body.column(0), body.column(1)
    names = dict.fromkeys(name for pair in zip(firsts, seconds, strict=True) for name in pair)
    places = {name: place for place, name in enumerate(names)}
    pairs = {frozenset(pair) for pair in zip(firsts, seconds, strict=True) if pair[0] != pair[1]}
    count = len(places)
    if count < 3 or len(pairs) < _NEARLY_ALL * count * (count - 1) / 2:
        return None
    require_matrix(count)
    labels = tuple(shown(list(places)))
    rows, columns = (np.array([places[name] for name in side]) for side in (firsts, seconds))
    values = body.numbers[:, 2]
    square = np.full((count, count), np.nan)
    square[rows, columns] = values
    faulty = square[rows, columns] != values
    if faulty.any():
        row = int(faulty.argmax())
        fault = "is no number" if np.isnan(values[row]) else "another row contradicts"
        raise InputError(
            f"Row {body.lines[row]} of {body.name} gives {quoted(body.cell(row, 2))} for {labels[rows[row]]} and "
            f"{labels[columns[row]]}, which {fault}; correct it, or add --distance euclidean if it is a table."
        )
    square = np.where(np.isnan(square), square.T, square)
    return matrices.from_array(body.name, square, options, labels=labels, shape="a list of pairs", notes=body.notes)


def _has_the_columns(body: CellGrid, *, forced: bool) -> bool:
    """mash adds a p-value, and the shared hashes as 456/1000. Names that are numbers need --distance precomputed."""
    if len(body) < 3:
        return False
    from_mash = body.width == 5 and bool(re.fullmatch(r"\d+/\d+", body.cell(0, 4)))
    if body.width != 3 and not from_mash:
        return False
    named = not body.numeric_columns[:2].any() or (forced and len(body) > 4)
    return named and NUMBER in body.kinds[:, 2]
