"""A rectangle of cells to draw on: lines in braille, areas in tints and half blocks, then marks and labels."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from stepclust.arrays import Floats, Ints
from stepclust.document.spans import Line
from stepclust.figures.map.viewport import Viewport
from stepclust.scans import Mask
from stepclust.text import width

DOTS = (2, 4)  # across and down one braille cell
_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])  # by a dot's row and column
_BRAILLE, _SPACE = 0x2800, ord(" ")
_HALF_BLOCKS = np.array(list(map(ord, " ▀▄█")))
_FAINT = 3  # a faint line has every third dot
_LONGEST_LINE = 2000  # dots; only a line that runs far out of view is longer


class Raster:
    """What is drawn later covers what was drawn before. Each cell has a letter, its role, and a role for its ground."""

    def __init__(self, view: Viewport) -> None:
        self.view = view
        shape = view.rows, view.columns
        self._letters = np.full(shape, _SPACE, dtype=np.uint32)
        self._roles, self._grounds = np.zeros(shape, dtype=np.int64), np.zeros(shape, dtype=np.int64)
        self._codes = {"": 0}
        self._taken = np.zeros(shape, dtype=np.bool_)  # by marks and labels
        self._texts: list[tuple[int, int, str]] = []

    def _code(self, role: str) -> int:
        return self._codes.setdefault(role, len(self._codes))

    def tint(self, cells: Mask, role: str) -> None:
        self._grounds[cells] = self._code(role)

    def fill(self, halves: Mask, role: str, ground: str) -> None:
        """`halves` has two rows for each row of cells. Whatever covers a full cell later is shown on `ground`."""
        upper, lower = halves[::2], halves[1::2]
        filled = upper | lower
        self._letters[filled], self._roles[filled] = _HALF_BLOCKS[(upper + 2 * lower)[filled]], self._code(role)
        self.tint(upper & lower, ground)

    def dots(self, columns: Ints, rows: Ints, role: str) -> None:
        """At these places on the grid of braille dots."""
        inside = (columns >= 0) & (rows >= 0)
        inside &= (columns < DOTS[0] * self.view.columns) & (rows < DOTS[1] * self.view.rows)
        (column, across), (row, down) = np.divmod(columns[inside], DOTS[0]), np.divmod(rows[inside], DOTS[1])
        self._letters[row, column], self._roles[row, column] = _BRAILLE, self._code(role)
        np.bitwise_or.at(self._letters, (row, column), _BITS[down, across].astype(np.uint32))

    def lines(self, starts: Floats, ends: Floats, role: str, faint: bool = False) -> None:
        far = 4 * _LONGEST_LINE
        first, last = (np.clip(self.view.places(each) * DOTS, -far, far) for each in (starts, ends))
        lengths = np.minimum(np.abs(last - first).max(axis=1), _LONGEST_LINE)
        gaps = np.maximum(np.ceil(lengths / _FAINT if faint else lengths), 1).astype(np.int64)
        line = np.repeat(np.arange(len(gaps)), gaps + 1)
        along = (np.arange(len(line)) - (np.cumsum(gaps + 1) - gaps - 1)[line]) / gaps[line]
        columns, rows = np.floor(first[line] + along[:, None] * (last - first)[line]).astype(np.int64).T
        self.dots(columns, rows, role)

    def marks(self, cells: Ints, kinds: Ints, styles: Sequence[tuple[str, str]]) -> None:
        """Put `styles[kind]`, a one-cell symbol and its role, on each cell."""
        letters, roles = np.array([(ord(symbol), self._code(role)) for symbol, role in styles]).T
        inside = self.view.holds(cells)
        (columns, rows), kinds = cells[inside].T, kinds[inside]
        self._letters[rows, columns], self._roles[rows, columns] = letters[kinds], roles[kinds]
        self._taken[rows, columns] = True

    def restyle(self, cells: Ints, symbol: str = "", role: str = "") -> None:
        """Change the symbol, the role, or both, of marks that are there."""
        columns, rows = cells[self.view.holds(cells)].T
        if symbol:
            self._letters[rows, columns] = ord(symbol)
        if role:
            self._roles[rows, columns] = self._code(role)
        self._taken[rows, columns] = True

    def write(self, column: int, row: int, text: str, role: str, clear: tuple[int, int] = (0, 0)) -> bool:
        """Unless it would cover a mark or a label, or have one in the `clear` cells before and after it."""
        end = column + width(text)
        if not (0 <= row < self.view.rows and 0 <= column < end <= self.view.columns):
            return False
        room = slice(max(column - clear[0], 0), end + clear[1])
        if self._taken[row, room].any():
            return False
        self._taken[row, room] = True
        self._roles[row, column:end], self._grounds[row, column:end] = self._code(role), self._grounds[row, column]
        self._texts.append((column, row, text))
        return True

    def label(self, column: int, row: int, text: str, role: str) -> bool:
        """Write next to a cell, if there is room. On another row, an elbow points at the mark."""
        if not (text and 0 <= column < self.view.columns and 0 <= row < self.view.rows):
            return False
        before, after, left = (1, 0), (0, 1), column - width(text)
        choices = [
            (column + 1, row, text, after),
            (left, row, text, before),
            (column, row + 1, f"╰{text}", after),
            (left, row + 1, f"{text}╯", before),
            (column, row - 1, f"╭{text}", after),
            (left, row - 1, f"{text}╮", before),
        ]
        return any(self.write(start, line, words, role, clear) for start, line, words, clear in choices)

    def finished(self) -> list[Line]:
        letters = self._letters.view("U1").tolist()
        for column, row, text in self._texts:
            letters[row][column : column + width(text)] = [text, *[""] * (width(text) - 1)]
        names, lines = list(self._codes), []
        looks = self._roles * len(names) + self._grounds
        roles = {}
        for look in np.unique(looks).tolist():
            role, ground = divmod(look, len(names))
            roles[look] = f"{names[ground]} {names[role]}".strip()
        changes = looks[:, 1:] != looks[:, :-1]
        for row, look, changed in zip(letters, looks.tolist(), changes, strict=True):
            edges = [0, *(changed.nonzero()[0] + 1).tolist(), len(row)]
            lines.append([("".join(row[start:end]), roles[look[start]]) for start, end in pairwise(edges)])
        return lines
