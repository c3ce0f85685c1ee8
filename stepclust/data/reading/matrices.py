"""Finding a distance matrix, square or triangular, among the cells of a grid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.matrix import Distances, numbered
from stepclust.data.reading.grid import MISSING, NUMBER, WORD, CellGrid, Cells
from stepclust.data.reading.names import distinct, overlap, quoted
from stepclust.data.reading.numerals import counts_up
from stepclust.data.reading.options import ReadOptions
from stepclust.data.reading.squares import Square, perfect_scores
from stepclust.data.table import Table
from stepclust.errors import InputError
from stepclust.text import plural

# With its names, a count above them and no diagonal, a matrix is this far from square.
_MARGINS = 3


def is_matrix(array: Cells, options: ReadOptions) -> bool:
    return Square(array, options).is_meant_as_matrix(same_names=False)


def from_array(
    name: str,
    array: Cells,
    options: ReadOptions,
    *,
    labels: tuple[str, ...] = (),
    shape: str = "",
    notes: Sequence[str] = (),
) -> Distances:
    def spell(row: int, column: int) -> str:
        value = float(array[row, column])
        return "no value" if np.isnan(value) else f"{value:.10g}"

    square, labels = Square(array, options), labels or numbered(len(array))
    condensed = square.condensed(name, labels, spell)
    return Distances(
        labels, condensed, name, summary=summary(len(labels), shape or square.shape, [*square.notes, *notes])
    )


def from_table(table: Table, options: ReadOptions) -> Distances | None:
    """The matrix, if any, that shows only once totals and notes are gone and columns are matched by name."""
    places = {name: place for place, name in enumerate(table.variables)}
    shared = [(row, places[label]) for row, label in enumerate(table.labels) if label in places]
    rows, columns = [row for row, _ in shared], [column for _, column in shared]
    values = table.values
    if len(shared) > 2 and not values[rows, columns].any() and not counts_up(table.labels):
        if odd := sorted(places.keys() ^ set(table.labels)):
            raise InputError(
                f"{table.name} looks like a distance matrix, but {quoted(odd[0])} names a row or a column and not "
                "both; correct that, or add --distance euclidean if it is a table of variables."
            )
        values = values[:, columns]
    if len(values) < 3 or len(values) != values.shape[1]:
        return None
    if not (options.similarity or is_matrix(values, options)):
        return None
    found = from_array(table.name, values, options, labels=table.labels, notes=table.summary.split("; ")[1:])
    if Square(values, options).zero_filled and options.distance is None:
        _require_shared_names(table.name, table.variables, table.labels)
    return replace(found, row_remarks=table.row_remarks)


def summary(count: int, shape: str, notes: Sequence[str] = ()) -> str:
    return "; ".join([f"distances between {plural(count, 'element')} ({shape})", *notes])


def from_grid(body: CellGrid, header: list[str] | None, options: ReadOptions, *, forced: bool) -> Distances | None:
    """The matrix in `body`, or None if it is a table. Names that are numbers may still be among its cells."""
    if len(body) == 0 or abs(len(body) - body.width) > _MARGINS:
        return None
    for rows, names in _with_and_without_header(body, header, options):
        for block, beside, above in _with_and_without_labels(rows, names, options):
            found = _from_block(block, beside, above, options, forced)
            if found is not None:
                return found
    return None


def _with_and_without_header(
    body: CellGrid, header: list[str] | None, options: ReadOptions
) -> list[tuple[CellGrid, list[str]]]:
    if header is not None or len(body) < 3 or body.width < 2:
        return [(body, header or [])]
    top, rest = body.row(0), body.take(slice(1, None))
    if not any(top[1:]) and top[0] == str(len(rest)):  # PHYLIP starts with the count
        return [(body, []), (rest, [])]
    names = [name for name in top[1:] if name]
    repeated = overlap(names, rest.column(0)) and len(set(names)) == len(names)
    corner, next_on_diagonal = body.kinds[0, 0], body.kinds[1, 1]
    if options.header is None and corner == WORD and repeated:
        return [(rest, top)]
    if options.header is None and corner < WORD and (repeated or (not top[0] and counts_up(names))):
        # In the other reading the corner is on the diagonal, and so like the rest of it.
        headed = corner != next_on_diagonal or (len(names) > 2 and counts_up(names))
        if headed:
            return [(rest, top), (body, [])]
        return [(body, []), (rest, top)]
    if options.header is None and ((repeated and len(names) > 2) or (counts_up(top) and len(top) > 2)):
        return [(body, []), (rest, top)]
    return [(body, [])]


def _with_and_without_labels(
    rows: CellGrid, header: list[str], options: ReadOptions
) -> Iterator[tuple[CellGrid, list[str], list[str]]]:
    """Each way to see `rows`: the cells of distances, the names beside them, and the names above them."""
    first, names = rows.column(0), [name for name in header if name]
    stated = options.labels not in (None, "none")
    labelled = stated or 2 * np.count_nonzero(rows.kinds[:, 0] == WORD) > len(rows)
    if not labelled:
        yield rows, [], names
    numbered_rows = len(first) > 2 and counts_up(first) and bool(rows.kinds[0, 1:].all())
    if labelled or numbered_rows or header[:1] == [""] or overlap(header[1:], first):
        yield rows.take(columns=slice(1, None)), first, names[1:] if len(names) >= rows.width else names


def _from_block(
    block: CellGrid, beside: list[str], above: list[str], options: ReadOptions, forced: bool
) -> Distances | None:
    same_names = bool(above) and above == beside
    cells = _as_square(block)
    if cells is None or (not same_names and above and sorted(above) == sorted(beside)):
        return None
    numbers, spellings, side = cells
    size, named = len(numbers), max(len(beside), len(above))
    if side and (named > size or (not same_names and _lacks_diagonal(numbers, options))):
        if overlap(above, beside) and named == size:
            beside = [above[0], *beside] if side == "lower" else [*beside, above[-1]]
        elif named <= size and not forced and (above or size < (3 if beside else 2)):
            return None  # More likely a small table with a value missing.
        elif named == size:
            beside = ["", *beside] if side == "lower" else [*beside, ""]
        margins = ((1, 0), (0, 1)) if side == "lower" else ((0, 1), (1, 0))
        numbers = np.pad(numbers, margins, constant_values=np.nan)
        spellings = np.pad(spellings, margins, constant_values="")
        size += 1
    if size < 2 or (named and size not in (len(beside), len(above))):
        return None
    square = Square(numbers, options)
    # The points (0, 1) and (1, 0), under the names x and y, are a table.
    two_points = size == 2 and above and beside and not set(above) & set(beside) and not side
    if not forced and (two_points or not square.is_meant_as_matrix(same_names)):
        return None
    if square.zero_filled and above and beside and options.distance is None:
        _require_shared_names(block.name, above, beside)
    given = beside if len(beside) == size else above or [""] * size
    labels, notes = distinct([name or number for name, number in zip(given, numbered(size), strict=True)], "label")

    def spell(row: int, column: int) -> str:
        if not np.isnan(numbers[row, column]):
            return f"{numbers[row, column]:.10g}"
        return quoted(spellings[row, column]) if spellings[row, column] else "no value"

    condensed = square.condensed(block.name, labels, spell)
    return Distances(
        labels, condensed, block.name, summary=summary(size, square.shape, [*square.notes, *notes, *block.notes])
    )


def _require_shared_names(name: str, above: Sequence[str], beside: Sequence[str]) -> None:
    if not set(above) & set(beside):
        raise InputError(
            f"{name} has zeros where a triangle of distances would, but its rows and columns have different names; "
            "add --distance precomputed if it holds distances, or --distance euclidean if it is a table of variables."
        )


def with_diagonal_marks(grid: CellGrid) -> CellGrid:
    """Where one word, such as x, runs down the diagonal and stands nowhere else, it only means "no value"."""
    if min(len(grid), grid.width) < 3 or grid.kinds[-1, -1] != WORD or abs(len(grid) - grid.width) > _MARGINS:
        return grid
    marks = grid.spellings == grid.spellings[-1, -1]
    count = np.count_nonzero(marks)
    if (
        count < max(grid.width - 1, 3)
        or np.count_nonzero(marks[::-1, ::-1].diagonal()) < count
        or NUMBER not in grid.kinds
    ):
        return grid
    return replace(grid, kinds=np.where(marks, np.int8(MISSING), grid.kinds))


def _as_square(block: CellGrid) -> tuple[Floats, Cells, str] | None:
    """The numbers and spellings of a square block, and "lower" or "upper" if only that side is filled."""
    filled = block.kinds > MISSING
    rows, columns = (np.flatnonzero(filled.any(axis=axis)) for axis in (1, 0))
    if not len(rows) or np.count_nonzero(block.kinds == WORD) > max(np.count_nonzero(filled) / 4, 1):
        return None
    # A triangle without its diagonal leaves a row and a column empty, or does not have them at all.
    if rows[-1] - rows[0] == columns[-1] - columns[0]:
        block = block.take(slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1))
    if len(block) != block.width:
        return None
    numbers, spellings, filled = block.numbers, block.spellings, block.kinds > MISSING
    below = np.tri(len(block), k=-1, dtype=bool)
    if filled[-1, 0] and not (filled & below[:, ::-1]).any():
        # An upper triangle typed flush left.
        steps = np.arange(len(block))
        shifted = steps[:, None], steps - steps[:, None]
        numbers, spellings, filled = numbers[shifted], spellings[shifted], filled[shifted]
    if not (filled & below.T).any():
        return numbers, spellings, "lower"
    if not (filled & below).any():
        return numbers, spellings, "upper"
    return numbers, spellings, ""


def _lacks_diagonal(triangle: Floats, options: ReadOptions) -> bool:
    """Whether the long edge holds distances, rather than zeros or each element's similarity to itself."""
    edge = triangle.diagonal()
    if (edge == edge[0]).all():
        highest = np.count_nonzero(abs(triangle) >= edge[0]) == len(edge)
        if options.similarity or (len(edge) > 2 and edge[0] in perfect_scores(options) and highest):
            return False
    return bool(edge.any())
