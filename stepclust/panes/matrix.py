"""The matrix, shaded by value, with its labels held in place."""

from __future__ import annotations

import math
from bisect import insort
from collections.abc import Hashable

import numpy as np

from stepclust.arrays import Floats
from stepclust.document.names import abbreviations
from stepclust.document.spans import SHADES, Line
from stepclust.panes.pane import Pane
from stepclust.reports.matrices import common_format
from stepclust.stepping.replay import Replay
from stepclust.stepping.views import MatrixView
from stepclust.text import clip_name, number, pad, width

NARROWEST_CELL, _WIDEST_CELL = 4, 7
_WIDEST_LABEL = 24
_SMALL = 40


def wanted_size(replay: Replay) -> tuple[int, int]:
    """The room for the run's first and largest matrix, frame included."""
    rows, columns = replay.run.matrix_shape
    labels = min(max(max(map(width, replay.run.problem.labels[:_SMALL])), 7), 15)
    return labels + 5 + columns * (NARROWEST_CELL + 1), rows + 4


class _Numbers:
    """How the cells of one matrix are written and shaded."""

    def __init__(self, sample: Floats) -> None:
        known = sample[np.isfinite(sample)]
        self.largest = float(np.abs(known).max(initial=0))
        self.low, self.high = float(known.min(initial=self.largest)), float(known.max(initial=-self.largest))
        ordinary = self.largest == 0 or 0.03 <= self.largest < 1e5
        self.power = 0 if ordinary else math.floor(math.log10(self.largest))
        self.unit = 10.0**self.power
        self.style = common_format(known / self.unit, 5 if 1 < self.largest / self.unit < 10 else 4)
        self.cells = max(len(f"{self.largest / self.unit:.0f}") + (self.low < 0), NARROWEST_CELL)

    def text(self, value: float, cells: int) -> str:
        value /= self.unit
        text = format(value, ".0f" if self.style == ".1f" and value.is_integer() else self.style)
        if self.style in (".0f", ".1f") and abs(value) < 100 and float(text) != value:
            text = number(value, 3)  # a small distance among large ones still deserves its digits
        whole = len(f"{value:.0f}")
        if len(text) > cells and whole > cells:
            return f"{value:.0e}".replace("+0", "").replace("+", "")[:cells]
        if len(text) > cells:
            zero = abs(value) < 0.9995
            text = f"{value:.{max(cells - whole - 1 + zero, 0)}f}"
            text = text.replace("0.", ".", 1) if zero else text
        return text[:cells]

    def shades(self, values: Floats) -> list[list[int]]:
        shares = np.clip((np.nan_to_num(values, nan=self.high) - self.low) / (self.high - self.low or 1), 0, 1)
        levels: list[list[int]] = np.round(shares**0.7 * (SHADES - 1)).astype(int).tolist()
        return levels


class MatrixPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._rows: list[int] = []
        self._columns = range(0)
        self._gutter = self._pitch = 1

    def depends_on(self, replay: Replay) -> Hashable:
        return replay.cursor

    def click(self, replay: Replay, column: int, row: int, dragged: bool) -> None:
        across = (column - self._gutter) // self._pitch
        if 0 < row <= len(self._rows) and 0 <= across < len(self._columns):
            replay.cursor = self._rows[row - 1], self._columns[across]

    def draw(self, replay: Replay, columns: int, rows: int) -> list[Line]:
        matrix = replay.run.matrix(replay.position)
        # A small matrix is written and shaded alike wherever it is scrolled; a large one, as suits the window.
        small = max(matrix.rows, matrix.columns) <= _SMALL
        numbers = (
            _Numbers(matrix.values(np.arange(matrix.rows + matrix.extra_row), np.arange(matrix.columns)))
            if small
            else None
        )
        cells = max(numbers.cells if numbers else NARROWEST_CELL + 1, len(str(2 * len(replay.run.problem))) + 1)
        some_rows = [*range(0, matrix.rows, 1 + matrix.rows // (_SMALL + 1)), *matrix.pinned]
        # Rows are sampled, and those that are only numbered must all fit.
        longest = max(len(str(matrix.rows)), *(width(matrix.row_label(row)[0]) for row in some_rows))
        spare = columns - 3 - matrix.columns * (cells + 1)
        self._gutter = 2 + max(min(longest, _WIDEST_LABEL, max(spare, min(columns // 4, 15))), 1)
        room = columns - self._gutter - 1
        cells = max(cells, min(room // matrix.columns - 1, _WIDEST_CELL))
        self._pitch = cells + 1

        focus_row, focus_column = replay.cursor or matrix.focus or (None, None)
        self._columns = self.columns_in_view(matrix.columns, max(room // self._pitch, 1), focus_column)
        self._rows = self._rows_to_show(matrix, rows - 1, focus_row, replay.cursor is None)

        heading = self._heading(matrix, replay.cursor[1] if replay.cursor else None)
        values = matrix.values(np.array(self._rows), np.array(self._columns))
        numbers = numbers or _Numbers(values)
        self.caption = matrix.caption + f", × 1e{numbers.power}" * bool(numbers.power)
        body = zip(self._rows, values.tolist(), numbers.shades(values), strict=True)
        return [heading, *(self._row(replay, matrix, numbers, *row) for row in body)]

    def _heading(self, matrix: MatrixView, cursor: int | None) -> Line:
        # In a small matrix, a column keeps its abbreviation whichever others are in view.
        named = range(matrix.columns) if matrix.columns <= _SMALL else self._columns
        labels = [matrix.column_label(column) for column in named]
        texts = abbreviations([text for text, _ in labels], self._pitch - 1)
        heading: Line = [(" " * self._gutter, "")]
        for column in self._columns:
            text, role = texts[column - named.start], labels[column - named.start][1]
            heading.append(
                (pad(text, self._pitch, right=True), f"{role} strong" if column == cursor else role or "dim")
            )
        return heading

    def _rows_to_show(self, matrix: MatrixView, room: int, focus: int | None, pinning: bool) -> list[int]:
        """A row that matters and is out of view stays at the edge beyond which it lies."""
        extra = [matrix.rows] * matrix.extra_row
        room = max(room - len(extra), 1)
        pinned = [row for row in matrix.pinned if row < matrix.rows and pinning and room > 4]
        if self.following and len(pinned) == 2 and not self.top <= pinned[0] < pinned[1] < self.top + room:
            self.top = pinned[0] - max((room - 1 - pinned[1] + pinned[0]) // 2, 0)
        shown = list(self.rows_in_view(matrix.rows, room, focus))
        for row in pinned:
            if row not in shown:
                spare = [each for each in shown if each not in pinned]
                shown.remove(spare[0] if row < shown[0] else spare[-1])
                insort(shown, row)
        return shown + extra

    def _row(
        self, replay: Replay, matrix: MatrixView, numbers: _Numbers, row: int, values: list[float], shades: list[int]
    ) -> Line:
        sign, tag_role = matrix.tag(row)
        label, role = matrix.row_label(row)
        cursor = replay.cursor[1] if replay.cursor and replay.cursor[0] == row else None
        if sign or cursor is not None:
            role = f"{role or tag_role} strong"
        line = [(pad(sign, 2), f"{tag_role} strong"), (pad(clip_name(label, self._gutter - 2), self._gutter - 2), role)]
        marked = matrix.marked(row)
        closing: Line = []
        for column, value, shade in zip(self._columns, values, shades, strict=True):
            text = "·" if value != value else numbers.text(value, self._pitch - 1)
            tagged = sign and (not matrix.blocks or matrix.tag(column)[0] == sign)
            ground = f"{tag_role}-cell" if tagged else "dim" if value != value else f"shade{shade}"
            # A closing bracket takes the first space of the next cell.
            room = self._pitch - len(closing)
            if column != cursor and column not in marked:
                line += [*closing, (text.rjust(room), ground)]
                closing = []
                continue
            brackets, role = ("‹›", "cursor") if column == cursor else ("[]", f"{ground} {matrix.mark_role}")
            text = (brackets[0] + text)[-room:]
            line += [*closing, (" " * (room - len(text)), ground), (text, role)]
            closing = [(brackets[1], role)]
        return [*line, *closing]
