"""Points as textbooks and NumPy write them: A1(2, 10), [[1 2] [3 4]], or A: 1, 2."""

import re
from dataclasses import replace

import numpy as np

from stepclust.data.reading.grid import CellGrid, rectangle
from stepclust.data.reading.names import quoted
from stepclust.data.reading.numerals import is_word
from stepclust.errors import InputError

_BRACKETED = r"[(\[{]\s*([-+−.\dn][-+−.,;\s\deEna]*)[)\]}]"
_AFTER_COLON = r"(?m)(?:[:=][ \t]|(?<=^[A-Za-z])[:=]|(?<=^[A-Za-z]\d)[:=])[ \t]*([-+−.\d][-+−.,; \t\deE]*)$"
_BETWEEN = " \t\n,;.:=()[]{}\"'"


def read_points(name: str, lines: list[str], numbers: list[int], decimal: str | None) -> CellGrid | None:
    """None unless the text is such points and nothing else, below one title at most."""
    end = "\n".join(lines[-3:])[-2000:]
    for pattern, signs in (_BRACKETED, ")]}"), (_AFTER_COLON, ":="):
        if any(sign in end for sign in signs) and (grid := _read(name, lines, numbers, pattern, decimal)):
            return grid
    return None


def _coordinates(point: str, decimal: str | None) -> list[str]:
    point = point.strip().rstrip(",;")
    mark = None
    if ";" in point:
        mark = ";"
    elif re.search(r",\s", point) or (len(point.split()) == 1 and decimal != "comma"):
        mark = ","
    return [cell.strip() for cell in point.split(mark)]


def _read(name: str, lines: list[str], numbers: list[int], pattern: str, decimal: str | None) -> CellGrid | None:
    *parts, after = re.split(pattern, "\n".join(lines))
    if not parts or re.sub(r"dtype=\w+", "", after).strip(_BETWEEN):
        return None
    title, _, start = parts[0].rpartition("\n")
    # What comes before an outer bracket, such as "X = np.array(", names the whole.
    befores = [re.split(r"[(\[{]", start)[-1], *parts[2::2]]
    labels = [before.strip(_BETWEEN).removeprefix("and ").removesuffix(" <- c") for before in befores]
    rows = [_coordinates(point, decimal) for point in parts[1::2]]
    if (
        "\n" in title.strip(_BETWEEN)
        or any(labels) != all(labels)
        or any(re.search(r"[\n\t,;]", label) for label in labels)
        or any(len(row) != len(rows[0]) or any(map(is_word, row)) for row in rows)
        or (len(rows[0]) < 2 and pattern == _BRACKETED and any(labels))
        or (len(rows) == 1 and len(lines) > 1 and bool(title))
    ):
        return None
    if any("..." in before for before in befores):
        raise InputError(f"{name} has '...' among its rows, so it is a shortened printout; save all the data as CSV.")
    places = np.cumsum([part.count("\n") for part in parts])[::2]
    if len(rows) == 1:
        rows, places = [[cell] for cell in rows[0]], places.repeat(len(rows[0]))
    elif any(labels):
        header = ["label", *(f"V{place + 1}" for place in range(len(rows[0])))]
        rows = [header, *([label, *row] for label, row in zip(labels, rows, strict=True))]
        places = np.append(places[0], places)
    grid = replace(CellGrid.of_cells(name, rectangle(name, rows), None, decimal), lines=np.array(numbers)[places])
    return grid.noting(f"title {quoted(title)} skipped") if title.strip(_BETWEEN) else grid
