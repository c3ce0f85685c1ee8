"""Plots in the terminal. Every use of plotext is here.

plotext draws the frame, the rulers and the lines. Marks are then written on its cells, so that a plot can be kept
while only they move.
"""

from __future__ import annotations

import re
import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from stepclust.arrays import Floats, Ints
from stepclust.document.spans import Line
from stepclust.figures.rulers import padded_range, ticks
from stepclust.text import clip

SMALLEST = (16, 5)
# plotext has one figure for the whole process.
_FIGURE = threading.Lock()
# A line's role travels through plotext as a colour from here up.
_FIRST_COLOUR = 16
_RUN = re.compile(r"(?:\x1b\[38;5;(\d+)m)?(?:\x1b\[48[\d;]*m)?([^\x1b]+)|\x1b\[[\d;]*m")
_DOTS = np.array([2, 4])  # across and down one Braille cell
_MARKS = {"bad": "▼", "cut": "■", "current": "◆"}


class _Ruler(NamedTuple):
    dots: int
    places: tuple[float, ...]
    labels: tuple[str, ...]


class _Stroke(NamedTuple):
    across: tuple[float, ...]
    up: tuple[float, ...]
    role: str


@lru_cache(maxsize=3)  # as a cut moves, most plots change only in their marks
def _plotted(size: tuple[int, int], rulers: tuple[_Ruler, ...], strokes: tuple[_Stroke, ...]) -> list[Line]:
    """The frame and the lines, as one span for each cell."""
    import plotext

    with _FIGURE:
        plotext.terminal.limit(False, False)
        figure = plotext.figure.clear()
        figure.plot_size(*size)
        for name, (dots, places, labels) in zip("xy", rulers, strict=True):
            ruler = figure.ruler(name).lim(0, dots).alignment(lim="edge")
            if places:
                ruler.ticks(list(places), list(labels))
            else:
                ruler.frequency(0)
        for colour, (across, up, _) in enumerate(strokes, _FIRST_COLOUR):
            marker = plotext.marker("braille", plotext.pixel(colour))
            figure.draw(figure.signal(list(across), list(up), marker=marker).lines())
        drawing = figure.build().string()
    role_of = {str(colour): stroke.role for colour, stroke in enumerate(strokes, _FIRST_COLOUR)}
    rows = []
    for line in drawing.split("\n")[: size[1]]:
        runs = ((text, role_of.get(colour, "dim" if colour else "")) for colour, text in _RUN.findall(line))
        rows.append([(letter, role) for text, role in runs for letter in text])
    return rows


class FramedPlot:
    """A framed plot of at least the SMALLEST size. Cells are (column, row) from the top left inside the frame."""

    def __init__(
        self,
        x_range: tuple[float, float],
        y_range: tuple[float, float] | None,
        width: int,
        height: int,
        *,
        whole_x: bool = False,
    ) -> None:
        """Without a `y_range` there is no vertical ruler, and y = 0 runs along the middle."""
        self.rows = height - 3
        y_ticks = ticks(*y_range, max(self.rows // 3, 3)) if y_range else {}
        gutter = max(map(len, y_ticks.values()), default=0)
        if gutter > width // 2:
            y_ticks, gutter = {}, 0
        self._left, self.columns = gutter + 1, width - gutter - 2
        self._ticks = ticks(*x_range, max(self.columns // 8, 3), whole=whole_x), y_ticks
        self._low, self._high = np.array([x_range, y_range or (-1, 1)], dtype=np.float64).T
        self._size = width, height
        self._cells: list[list[tuple[str, str]]] = []

    def _dots(self, points: Floats) -> Ints:
        """Braille dots from the bottom left."""
        across = _DOTS * (self.columns, self.rows)
        dots: Ints = np.clip((points - self._low) / (self._high - self._low) * across, 0, across - 1).astype(np.int64)
        return dots

    def cells(self, points: Floats) -> Ints:
        cells: Ints = self._dots(points) // _DOTS
        cells[:, 1] = self.rows - 1 - cells[:, 1]
        return cells

    def draw(self, paths: Iterable[tuple[Floats, str]] = ()) -> None:
        """Start with the frame and these lines, each with its role. Points must be finite, or plotext aborts."""
        # plotext gets only dots, never data, so no magnitude can upset it.
        rulers = []
        for axis, (marks, cells) in enumerate(zip(self._ticks, (self.columns, self.rows), strict=True)):
            places = self._dots(np.array([*marks], dtype=np.float64)[:, None])[:, axis] + 0.5
            rulers.append(_Ruler(int(_DOTS[axis]) * cells, tuple(places.tolist()), tuple(marks.values())))
        strokes = []
        for path, role in paths:
            dots = self._dots(path)
            across, up = (dots[np.concatenate([[True], np.diff(dots, axis=0).any(axis=1)])] + 0.5).T.tolist()
            strokes.append(_Stroke(tuple(across), tuple(up), role))
        self._cells = list(map(list, _plotted(self._size, tuple(rulers), tuple(strokes))))

    def mark(self, cells: Ints, kinds: Ints, styles: Sequence[tuple[str, str]]) -> None:
        """Put `styles[kind]`, a one-cell symbol and its role, on each cell. The cost is bounded by the screen."""
        shown = np.full((self.rows, self.columns), -1)
        shown[cells[:, 1], cells[:, 0]] = kinds
        used = shown >= 0
        for (row, column), kind in zip(np.argwhere(used).tolist(), shown[used].tolist(), strict=True):
            self._cells[row + 1][self._left + column] = styles[kind]

    def lines(self) -> list[Line]:
        return [
            [("".join(map(itemgetter(0), run)), role) for role, run in groupby(row, itemgetter(1))]
            for row in self._cells
        ]


def too_small(width: int, height: int) -> list[Line] | None:
    """What to show instead of a plot that has no room."""
    if width >= SMALLEST[0] and height >= SMALLEST[1]:
        return None
    return [[(clip("No room to plot", width, "~"), "dim")]] if height > 0 else []


def line_plot(
    values: Sequence[float] | Floats,
    width: int,
    height: int,
    *,
    marks: Mapping[str, Sequence[int]] | None = None,
    count: int | None = None,
    y_range: tuple[float, float] | None = None,
    level: float | None = None,
) -> list[Line]:
    """`values` against 1, 2, 3…, on a ruler that runs to `count`, with a line across at any `level`.

    `marks` gives places in `values`, from 0, for the roles bad (▼), cut (■) and current (◆); later ones cover earlier.
    """
    if (refusal := too_small(width, height)) is not None:
        return refusal
    points = np.column_stack([np.arange(1, len(values) + 1), values]).astype(np.float64)
    finite = np.isfinite(points[:, 1])
    shown = points[finite]
    x_range = 0.5, max(count or len(values), 1) + 0.5
    y_range = y_range or padded_range(np.append(shown[:, 1], [0, level or 0]), 0)
    plot = FramedPlot(x_range, y_range, width, height, whole_x=True)
    paths = [] if level is None else [(np.array([[x_range[0], level], [x_range[1], level]]), "cut")]
    if len(shown):
        paths.append((_envelope(shown, 2 * plot.columns), "result"))
    plot.draw(paths)
    layers = {"result": np.flatnonzero(finite)} if 2 * x_range[1] <= plot.columns else {}
    for role, places in {**layers, **(marks or {})}.items():
        chosen = np.asarray(places, dtype=np.int64)
        chosen = chosen[(chosen >= 0) & (chosen < len(points))]
        cells = plot.cells(points[chosen[finite[chosen]]])
        plot.mark(cells, np.zeros(len(cells), dtype=np.int64), [(_MARKS.get(role, "•"), role)])
    return plot.lines()


def _envelope(points: Floats, columns: int) -> Floats:
    """A long series as the lowest and highest value in each column of dots, so that no spike is lost."""
    if len(points) <= 2 * columns:
        return points
    starts = np.linspace(0, len(points), columns, endpoint=False).astype(np.int64)
    low, high = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    return np.stack([low, high], axis=1).reshape(-1, 2)
