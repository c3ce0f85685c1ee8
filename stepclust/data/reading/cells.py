"""From a file to a grid of cells."""

import csv
import os
import sys
from pathlib import Path

import numpy as np

from stepclust.data.reading.grid import Grid
from stepclust.data.reading.options import DEFAULTS, ReadOptions
from stepclust.errors import InputError


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan


def read_cells(path: str | os.PathLike[str], options: ReadOptions = DEFAULTS) -> Grid:
    """The cells of a file, or of standard input for "-"."""
    try:
        text = sys.stdin.read() if path == "-" else Path(path).read_text()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    rows = [row for row in csv.reader(text.splitlines()) if row]
    numbers = np.array([[_number(cell) for cell in row] for row in rows])
    return Grid(Path(path).name, numbers, rows, np.arange(1, len(rows) + 1))
