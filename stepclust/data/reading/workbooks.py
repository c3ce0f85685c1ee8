"""From a sheet of a workbook to a grid of cells."""

import io
import re
import zipfile
from dataclasses import replace

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from stepclust.data.reading.bounds import require_bytes, require_cells
from stepclust.data.reading.grid import CellGrid
from stepclust.data.reading.names import quoted
from stepclust.data.reading.options import ReadOptions
from stepclust.errors import InputError
from stepclust.text import listing, printable

_DIMENSION = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')


def read_sheet(name: str, content: bytes, options: ReadOptions) -> CellGrid:
    """The sheet that the options name, or else the first visible one with values."""
    try:
        _require_declared_size(name, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        titles = book.sheet_names
        wanted = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        if options.sheet is not None:
            wanted = [_named_sheet(name, titles, str(options.sheet))]
        sheets = (book.get_sheet_by_name(title, load_merged_cells=False) for title in wanted)
        sheet = next((sheet for sheet in sheets if sheet.start), None)
        if sheet is None or sheet.start is None:
            raise InputError(f"{name} has nothing on {listing([f'sheet {quoted(title)}' for title in wanted])}.")
        require_cells(name, sheet.height, sheet.width)
        rows = sheet.to_python()
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and calamine each have their own errors for damage.
        raise InputError(f"Cannot read {name} as a workbook: {printable(str(error)).rstrip('.')}.") from None
    grid = CellGrid.of_values(name, rows, options.decimal)
    grid = replace(grid, lines=grid.lines + sheet.start[0], places=grid.places + sheet.start[1])
    return grid.noting(f"sheet {quoted(sheet.name)} of {len(titles)}") if len(titles) > 1 else grid


def _named_sheet(name: str, titles: list[str], wanted: str) -> str:
    by_key = {str(place): title for place, title in enumerate(titles, 1)} | {t.casefold(): t for t in titles}
    if wanted.casefold() not in by_key:
        known = listing(list(map(quoted, titles)), 10)
        raise InputError(f"{name} has no sheet {quoted(wanted)}; --sheet takes a number or one of {known}.")
    return by_key[wanted.casefold()]


def _require_declared_size(name: str, content: bytes) -> None:
    """Calamine fills a sheet's whole rectangle as it opens it, however few cells the file holds."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        require_bytes(f"{name}, unpacked,", sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            if member.startswith("xl/worksheets/"):
                with archive.open(member) as sheet:
                    if declared := _DIMENSION.search(sheet.read(4096)):
                        letters = enumerate(reversed(declared[1]))
                        require_cells(name, int(declared[2]), sum((c - 64) * 26**power for power, c in letters))
