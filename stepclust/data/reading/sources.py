"""Loading any source as a table or a distance matrix."""

import math
import os
from dataclasses import replace
from typing import Any

import numpy as np

from stepclust.data.catalogue import Entry, catalogue
from stepclust.data.matrix import Distances
from stepclust.data.reading import headers, layout, matrices
from stepclust.data.reading.bounds import require_cells
from stepclust.data.reading.cells import array_cells, file_name, read_file
from stepclust.data.reading.delimited import split_text
from stepclust.data.reading.grid import WORD, Cells, CellGrid
from stepclust.data.reading.options import DEFAULTS, ReadOptions
from stepclust.data.reading.summaries import without_summaries
from stepclust.data.reading.tables import to_table
from stepclust.data.table import Table
from stepclust.errors import InputError
from stepclust.limits import require_matrix
from stepclust.text import did_you_mean, printable


def load(source: Any, options: ReadOptions = DEFAULTS) -> Table | Distances:
    """Read a built-in name, a path, "-" for standard input, an array, a nested list or a DataFrame."""
    if isinstance(source, Table | Distances):
        return source
    if isinstance(source, str) and source in catalogue():
        return _from_built_in(catalogue()[source], options)
    if isinstance(source, str | os.PathLike):
        return _from_file(source, options)
    if hasattr(source, "iloc"):
        return _from_frame(source if source.ndim == 2 else source.to_frame(), options)
    try:
        array = np.asarray(source)
    except ValueError:
        raise InputError("The rows of the data differ in length; give each the same number of values.") from None
    if array.ndim == 0:
        raise InputError(f"Data is a name, a path, an array or a DataFrame, not {type(source).__name__}.")
    if hasattr(source, "mask") and array.dtype.kind in "biuf":
        array = np.where(source.mask, np.nan, array)
    return _from_array("the array", array, options)


def _from_built_in(entry: Entry, options: ReadOptions) -> Table | Distances:
    with open(entry.path, encoding="utf-8") as file:
        grid = split_text(entry.name, file.read(), ReadOptions(separator="comma"))
    data = _from_grid(grid, options)
    return replace(data, default_distance=entry.distance) if entry.distance and isinstance(data, Table) else data


def _from_file(path: str | os.PathLike[str], options: ReadOptions) -> Table | Distances:
    if path != "-" and not os.path.exists(path):
        close = did_you_mean(os.path.splitext(file_name(path))[0].lower(), catalogue())
        raise InputError(
            f"There is no file or built-in dataset '{printable(os.fspath(path))}'{close}; "
            "'stepclust datasets' lists the built-in ones."
        )
    content = read_file(path, options)
    if isinstance(content, CellGrid):
        try:
            return _from_grid(content, options)
        except InputError as error:
            # The first sheet is often a cover page, so the fault may be the choice of sheet.
            sheet = "".join(
                f" (read {note}; --sheet picks another)" for note in content.notes if note.startswith("sheet")
            )
            raise InputError(f"{str(error).removesuffix('.')}{sheet}.") from None
    if content.ndim == 1 and options.distance is None and math.isqrt(8 * len(content) + 1) ** 2 <= 8 * len(content):
        content = content[:, None]  # No matrix has this many distances.
    return _from_array(file_name(path), content, options)


def _may_be_matrix(options: ReadOptions) -> bool:
    return options.distance in (None, "precomputed")


def _whole(found: Distances, options: ReadOptions) -> Distances:
    if options.columns:
        raise InputError(
            f"{found.name} is a distance matrix, which has no variables for --columns to choose; leave that out, "
            "or add --distance euclidean if it is a table of variables."
        )
    return found


def _from_array(name: str, array: Cells, options: ReadOptions) -> Table | Distances:
    if options.header == "yes":
        return _from_grid(array_cells(name, array), options)
    if _may_be_matrix(options) and array.dtype.kind in "biuf" and array.size:
        if array.ndim == 1:
            count = (1 + math.isqrt(1 + 8 * len(array))) // 2
            require_matrix(count)
            summary = matrices.summary(count, "condensed")
            return _whole(Distances.from_condensed(array, name=name, summary=summary), options)
        if array.ndim == 2 and len(array) == array.shape[1] > 1:
            found = matrices.from_array(name, array, forced=options.distance == "precomputed")
            if found is not None:
                return _whole(found, options)
        return _table(array_cells(name, array), None, options, bare=True)
    grid = array_cells(name, array)
    if array.dtype.kind in "OU" and WORD in grid.kinds[0]:
        return _from_grid(grid, options)
    return _matrix(grid, None, options) or _table(grid, None, options, bare=True)


def _from_frame(frame: Any, options: ReadOptions) -> Table | Distances:
    """The index, unless it only counts the rows, becomes column 0, so that the others keep their numbers."""
    name = "the DataFrame"
    if frame.size == 0:
        raise InputError("The DataFrame has no values.")
    require_cells(name, len(frame), len(frame.columns), doubles_each=3)
    spellings = np.full((len(frame), frame.shape[1] + 1), "", dtype=object)
    numbers = np.full(spellings.shape, np.nan)
    for place, (_, column) in enumerate(frame.items(), 1):
        if column.dtype.kind in "biuf":
            numbers[:, place] = column.to_numpy(dtype=np.float64, na_value=np.nan)
        else:
            spellings[:, place] = np.where(column.isna(), "", [str(value) for value in column])
    grid = CellGrid.of_cells(name, spellings, numbers, options.decimal)
    grid = replace(grid, places=grid.places - 1)
    header = ["", *map(str, frame.columns)]
    if list(frame.index) == list(range(len(frame))):
        grid, header = grid.take(columns=slice(1, None)), header[1:]
    else:
        grid.kinds[:, 0] = WORD
        spellings[:, 0] = [" ".join(map(str, key)) if isinstance(key, tuple) else str(key) for key in frame.index]
    return _matrix(grid, header, options) or _table(without_summaries(grid), header, options)


def _from_grid(grid: CellGrid, options: ReadOptions) -> Table | Distances:
    if _may_be_matrix(options):
        grid = matrices.with_diagonal_marks(grid)
    top, headed = layout.top_row(grid)
    if options.header == "no" and headed:
        top = 0
    headed = options.header == "yes" or (headed and options.header is None)
    # The first row of a labelled triangle can be a label alone, and so look like a title.
    if top and not headed and _may_be_matrix(options):
        found = matrices.from_grid(grid.take(slice(top - 1, None)), None, options, forced=False)
        if found is not None:
            return _whole(found, options)
    grid = layout.below_titles(grid, top)
    header, body = grid.row(0), grid.take(slice(1, None))
    if found := _matrix(body, header, options) if headed else _matrix(grid, None, options):
        return found
    if not headed and options.header is None:
        headed = headers.is_header(grid)
        grid = grid.noting(*headers.remarks(grid, headed=headed))
    if headed:
        return _table(layout.without_margins(grid.take(slice(1, None))), header, options)
    return _table(layout.without_margins(grid), None, options)


def _matrix(body: CellGrid, header: list[str] | None, options: ReadOptions) -> Distances | None:
    found = matrices.from_grid(body, header, options, forced=False) if _may_be_matrix(options) else None
    if found is None and options.distance == "precomputed" and not options.columns:
        found = matrices.from_grid(body, header, options, forced=True)
    return found and _whole(found, options)


def _table(body: CellGrid, header: list[str] | None, options: ReadOptions, *, bare: bool = False) -> Table | Distances:
    table = to_table(body, header, options, bare=bare)
    found = matrices.from_table(table, options) if _may_be_matrix(options) else None
    if found is None and options.distance == "precomputed":
        raise InputError(
            f"The {len(table):,} × {len(table.variables):,} numbers of {table.name} are neither a square nor a "
            "triangle of distances; leave out --distance precomputed to read them as a table."
        )
    return found or table
