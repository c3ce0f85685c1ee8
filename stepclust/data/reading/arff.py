"""Weka's ARFF files."""

import csv
import re
from dataclasses import replace

import numpy as np

from stepclust.data.reading.grid import CellGrid, rectangle
from stepclust.errors import InputError

_ATTRIBUTE = re.compile(r"""(?i)@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*(\{?)""")


def is_arff(lines: list[str]) -> bool:
    first = next((line for line in map(str.lstrip, lines) if not line.startswith("%")), "")
    return first.lower().startswith("@relation")


def read_arff(name: str, lines: list[str], numbers: list[int]) -> CellGrid:
    """The attributes become the header. Those that list their values are categories, even if the values are numbers."""
    names: list[str] = []
    nominal = set()
    rows, starts = [names], [0]
    for number, line in zip(numbers, map(str.strip, lines), strict=True):
        if attribute := _ATTRIBUTE.match(line):
            names.append(attribute[1] or attribute[2] or attribute[3] or "")
            starts[0] = number
            if attribute[4]:
                nominal.add(len(names))
        elif line.startswith("{"):
            raise InputError(f"{name} is a sparse ARFF file, which is not read; save it from Weka as CSV.")
        elif not line.startswith(("%", "@")):
            rows.append(_cells(name, number, line))
            starts.append(number)
    grid = CellGrid.of_cells(name, rectangle(name, rows), decimal="point")
    return replace(grid, lines=np.array(starts), has_header=True, categorical=frozenset(nominal))


def _cells(name: str, number: int, line: str) -> list[str]:
    if "," not in line and "'" not in line:
        return line.split()
    quote = '"' if re.search(r'(^|,)\s*"', line) else "'"
    try:
        return next(csv.reader([line], quotechar=quote, escapechar="\\", skipinitialspace=True))
    except csv.Error:
        raise InputError(f"Row {number} of {name} has a cell that never ends; look for an unclosed quote.") from None
