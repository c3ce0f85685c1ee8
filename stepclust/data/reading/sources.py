"""Loading any source as a table or a distance matrix."""

import os
from typing import Any

import numpy as np

from stepclust.data.catalogue import catalogue
from stepclust.data.matrix import Distances, numbered
from stepclust.data.reading.cells import read_cells
from stepclust.data.reading.options import DEFAULTS, ReadOptions
from stepclust.data.table import Table


def load(source: Any, options: ReadOptions = DEFAULTS) -> Table | Distances:
    if isinstance(source, Table | Distances):
        return source
    name, distance, labels, names = "array", None, None, None
    if isinstance(source, str | os.PathLike):
        entry = catalogue().get(source) if isinstance(source, str) else None
        grid = read_cells(entry.path if entry else source, options)
        name, distance = (entry.name, entry.distance) if entry else (grid.name, None)
        top, left = int(np.isnan(grid.numbers[0, -1])), int(np.isnan(grid.numbers[-1, 0]))
        values = grid.numbers[top:, left:].copy()
        labels = tuple(grid.column(0)[top:]) if left else None
        names = tuple(grid.row(0)[left:]) if top else None
    else:
        values = np.asarray(source, dtype=np.float64)
        if values.ndim == 1:
            return Distances.from_condensed(values)
    if options.distance in (None, "precomputed") and np.array_equal(values, values.T):
        return Distances.from_square(
            values, labels, name=name, summary=f"distances between {len(values)} elements"
        )
    names = names or tuple(f"V{place}" for place in numbered(values.shape[1]))
    summary = f"{len(values)} rows × {len(names)} variables"
    return Table(labels or numbered(len(values)), names, values, {}, name, distance or "euclidean", summary)
