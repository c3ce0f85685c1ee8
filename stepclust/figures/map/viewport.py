"""Which part of the plane a rectangle of cells shows, at one scale for both axes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from stepclust.arrays import TOLERANCE, Floats, Ints
from stepclust.scans import Mask

TALLNESS = 2  # a terminal's cell is about twice as tall as it is wide

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Floats, margin: float = 0.0) -> Box:
        """With this share of its longer side all round. Equal points get a box of their own size."""
        low, high = points.min(axis=0), points.max(axis=0)
        side, size = float((high - low).max()), float(np.abs(points).max())
        spare = margin * side if side > max(TOLERANCE * size, 1e-290) else size or 1.0
        return cls(*(low - spare).tolist(), *(high + spare).tolist())


class Viewport(NamedTuple):
    middle: Point
    cell: float  # the width of a cell, on the plane
    columns: int
    rows: int

    @classmethod
    def fitting(cls, box: Box, columns: int, rows: int) -> Viewport:
        """The largest scale at which the whole box is in view."""
        across, up = (box.right - box.left) / max(columns - 1, 1), (box.top - box.bottom) / max(rows - 0.5, 1)
        middle = (box.left + box.right) / 2, (box.bottom + box.top) / 2
        return cls(middle, max(across, up / TALLNESS), columns, rows)

    @property
    def _steps(self) -> Point:
        return self.cell, -self.cell * TALLNESS

    def places(self, points: Floats) -> Floats:
        """Columns and rows from the top left corner, with their fractions."""
        places: Floats = (points - self.middle) / self._steps + (self.columns / 2, self.rows / 2)
        return places

    def cells(self, points: Floats) -> Ints:
        """A point out of view is just beyond the edge."""
        return np.floor(np.clip(self.places(points), -1, (self.columns, self.rows))).astype(np.int64)

    def holds(self, cells: Ints) -> Mask:
        columns, rows = cells.T
        inside: Mask = (columns >= 0) & (rows >= 0) & (columns < self.columns) & (rows < self.rows)
        return inside

    def points(self, places: Floats) -> Floats:
        points: Floats = (places - (self.columns / 2, self.rows / 2)) * self._steps + self.middle
        return points

    def point_at(self, column: int, row: int) -> Floats:
        """The middle of this cell, or of the nearest that is in view."""
        return self.points(np.clip([column, row], 0, (self.columns - 1, self.rows - 1)) + 0.5)

    def samples(self, across: int, down: int) -> Floats:
        """This many points in each cell, row by row over the whole view."""
        columns, rows = (np.arange(self.columns * across) + 0.5) / across, (np.arange(self.rows * down) + 0.5) / down
        return self.points(np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2))

    def nearest(self, points: Floats, column: int, row: int, reach: int = 1) -> int | None:
        """The point that is drawn in this cell or, failing that, up to `reach` columns beside it."""
        offsets = np.abs(self.cells(points) - (column, row))
        near = np.flatnonzero((offsets[:, 0] <= reach) & (offsets[:, 1] == 0))[::-1]  # the last is drawn on top
        return int(near[offsets[near, 0].argmin()]) if len(near) else None
