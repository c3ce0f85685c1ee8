"""The largest inputs that the reader takes. docs/data.md states each figure."""

from stepclust.errors import InputError
from stepclust.limits import require_memory
from stepclust.text import plural

MAX_BYTES = 500_000_000
MAX_CELLS = 50_000_000
MAX_COLUMNS = 50_000
MAX_LINES = 5_000_000
# A cell held as a Python string takes about as much memory as this many doubles.
DOUBLES_PER_TEXT_CELL = 12

_INSTEAD = "use a sample of the rows, or save a distance matrix as .npy"


def require_bytes(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name} holds more than {MAX_BYTES // 10**6} MB, the most that is read; {_INSTEAD}.")


def require_cells(name: str, rows: int, columns: int, doubles_each: int = DOUBLES_PER_TEXT_CELL) -> None:
    if rows * columns > MAX_CELLS or columns > MAX_COLUMNS:
        raise InputError(
            f"{name} spans {plural(rows, 'row')} × {plural(columns, 'column')}, and at most {MAX_CELLS:,} cells in "
            f"{MAX_COLUMNS:,} columns are read; {_INSTEAD}."
        )
    require_memory(doubles_each * rows * columns, f"Reading {name}", _INSTEAD)
