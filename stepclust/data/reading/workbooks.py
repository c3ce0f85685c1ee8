"""From a sheet of a workbook to a grid of cells."""

import io
import re
import zipfile
from dataclasses import replace
from functools import cache
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

from stepclust.data.reading.bounds import MAX_CELLS, require_bytes, require_cells
from stepclust.data.reading.grid import CellGrid
from stepclust.data.reading.names import quoted
from stepclust.data.reading.options import FORMAT_1_RULES, ReadOptions
from stepclust.errors import InputError
from stepclust.text import listing, printable

_Place = tuple[int, int]  # a row and a column

_ODS = b"opendocument.spreadsheet"
# A rectangle of this many cells, such as 100,000 rows by 50 columns, fits in memory whatever it holds.
_TRUSTED_CELLS = 5_000_000
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')
# A cell with a value or a formula. One that is only formatted closes at once.
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>(?!</)')


def read_sheet(name: str, content: bytes, options: ReadOptions) -> CellGrid:
    """The sheet that the options name, or else the first visible one with values."""
    try:
        _require_size(name, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        titles = book.sheet_names
        wanted = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        if options.sheet is not None:
            wanted = [_named_sheet(name, titles, str(options.sheet))]
        # Format 1 saw neither merged cells nor errors, and calamine knows of no merged cells in an ods file.
        thorough = options.rules != FORMAT_1_RULES
        merges = thorough and _ODS not in content[:100]
        sheets = (book.get_sheet_by_name(title, load_merged_cells=merges) for title in wanted)
        sheet = next((sheet for sheet in sheets if sheet.start), None)
        if sheet is None or sheet.start is None:
            raise InputError(f"{name} has nothing on {listing([f'sheet {quoted(title)}' for title in wanted])}.")
        require_cells(name, sheet.height, sheet.width)
        rows = [
            [cell.value if isinstance(cell, CellError) else cell for cell in row]
            for row in sheet.to_python(preserve_errors=thorough)
        ]
        if merges:
            _fill_down(rows, sheet.merged_cell_ranges, sheet.start)
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and calamine each have their own errors for damage.
        raise InputError(f"Cannot read {name} as a workbook: {printable(str(error)).rstrip('.')}.") from None
    grid = CellGrid.of_values(name, rows, options.decimal)
    grid = replace(grid, lines=grid.lines + sheet.start[0], places=grid.places + sheet.start[1])
    return grid.noting(f"sheet {quoted(sheet.name)} of {len(titles)}") if len(titles) > 1 else grid


def _fill_down(rows: list[list[Any]], merged: list[tuple[_Place, _Place]], start: _Place) -> None:
    """A cell merged down its column holds for each of those rows. One merged across is a title, and stays one cell."""
    for (top, left), (bottom, right) in merged:
        first, last, column = top - start[0], bottom - start[0], left - start[1]
        if left == right and 0 <= first < len(rows) and 0 <= column < len(rows[0]):
            for row in rows[first + 1 : last + 1]:
                if any(cell != "" for cell in row):
                    row[column] = rows[first][column]


def _named_sheet(name: str, titles: list[str], wanted: str) -> str:
    by_key = {str(place): title for place, title in enumerate(titles, 1)} | {t.casefold(): t for t in titles}
    if wanted.casefold() not in by_key:
        known = listing(list(map(quoted, titles)), 10)
        raise InputError(f"{name} has no sheet {quoted(wanted)}; --sheet takes a number or one of {known}.")
    return by_key[wanted.casefold()]


def _require_size(name: str, content: bytes) -> None:
    """Calamine fills the whole rectangle around a sheet's values as it opens it, however few they are."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        require_bytes(f"{name}, unpacked,", sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            if member.startswith("xl/worksheets/"):
                _require_sheet_size(name, archive.read(member))


def _require_sheet_size(name: str, xml: bytes) -> None:
    """The size that a sheet declares counts its formatted blanks too, so a large one is checked cell by cell."""
    declared = _DIMENSION.search(xml, 0, 4096)
    if declared and int(declared[2]) * _column_number(declared[1]) <= _TRUSTED_CELLS:
        return
    rows = columns = 0
    for cell in _FILLED_CELL.finditer(xml):
        row, column = int(cell[2]), _column_number(cell[1])
        if row > rows or column > columns:
            rows, columns = max(rows, row), max(columns, column)
            if rows * columns > MAX_CELLS:
                break
    require_cells(name, rows, columns)


@cache
def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number
