"""Distance matrices as MEGA writes them, and the distances block of a NEXUS file."""

import math
import re
from dataclasses import replace

import numpy as np

from stepclust.data.reading.grid import CellGrid, rectangle
from stepclust.data.reading.numerals import is_word
from stepclust.errors import InputError
from stepclust.limits import require_matrix

_COMMENT = re.compile(r"\[[^\[\]]*\]")
_TOKEN = re.compile(r"'((?:[^']|'')*)'|(\S+)")
_INSTEAD = "export the distances as CSV or in PHYLIP format"


def is_phylogenetic(lines: list[str]) -> bool:
    return lines[0].strip().lower() in ("#mega", "#nexus") or lines[0].lower().startswith("begin distances")


def read_phylogenetic(name: str, lines: list[str]) -> CellGrid:
    text = _COMMENT.sub(" ", "\n".join(lines))
    if lines[0].strip().lower() == "#mega":
        return _read_mega(name, text)
    return _read_nexus(name, text)


def _read_mega(name: str, text: str) -> CellGrid:
    upper = re.search(r"(?i)DataFormat\s*=\s*upper", text)
    labels, cells = [], []
    for line in map(str.strip, re.sub(r"(?m)^\s*![^;!]*;", "", text).splitlines()[1:]):
        if line.startswith("#"):
            labels.append(line[1:].partition("{")[0].strip().rstrip("_"))
        elif labels:
            cells += line.split()
    return _as_grid(name, "MEGA", labels, cells, upper=bool(upper))


def _read_nexus(name: str, text: str) -> CellGrid:
    block = re.search(r"(?is)begin\s+distances\s*;(.*?)\bmatrix\b([^;]*);", text)
    if not block or re.search(r"(?i)\binterleave(?!\s*=\s*no)", block[1]):
        raise InputError(f"{name} is a NEXUS file without a plain distances block; {_INSTEAD}.")
    taxa = re.search(r"(?i)\btaxlabels\b([^;]*);", text)
    upper = bool(re.search(r"(?i)triangle\s*=\s*upper", block[1]))
    if taxa and re.search(r"(?i)\bno ?labels|labels\s*=\s*no", block[1]):
        return _as_grid(name, "NEXUS", _tokens(taxa[1]), _tokens(block[2]), upper=upper)
    # A row starts with its label, and may go on over the following lines.
    known = set(_tokens(taxa[1])) if taxa else set()
    labels, cells = [], []
    for line in block[2].splitlines():
        for place, token in enumerate(_tokens(line)):
            if is_word(token) or (place == 0 and token in known):
                labels.append(token)
            else:
                cells.append(token)
    return _as_grid(name, "NEXUS", labels, cells, upper=upper)


def _tokens(text: str) -> list[str]:
    return [quoted.replace("''", "'") or bare for quoted, bare in _TOKEN.findall(text)]


def _as_grid(name: str, kind: str, labels: list[str], cells: list[str], *, upper: bool) -> CellGrid:
    """A square with the labels above and beside it. How many cells there are tells which of them are given."""
    count = len(labels)
    require_matrix(count)
    pairs = math.comb(count, 2)
    if count < 2 or len(cells) not in (pairs, pairs + count, count * count) or any(map(is_word, cells[:count])):
        raise InputError(f"{name} is a {kind} file, but has no distance for each pair of its taxa; {_INSTEAD}.")
    given = np.ones((count, count), dtype=bool)
    if len(cells) < count * count:
        off_diagonal = 1 if len(cells) == pairs else 0
        given = np.triu(given, off_diagonal) if upper else np.tril(given, -off_diagonal)
    square = np.full((count, count), "", dtype=object)
    np.fill_diagonal(square, "0")
    square[given] = cells
    rows = [["", *labels], *([label, *row] for label, row in zip(labels, square.tolist(), strict=True))]
    return replace(CellGrid.of_cells(name, rectangle(name, rows)), has_header=True)
