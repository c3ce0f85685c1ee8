"""A move's gain, worked out on the matrix: the medoids' columns, and what each element pays before and after."""

from typing import NamedTuple

import numpy as np

from stepclust.algorithms.medoids.steps import Step
from stepclust.arrays import Floats, Ints, differences

SUMS = ("was", "now", "gain")


class Ledger(NamedTuple):
    """`cells` has a row for each element and a last row of totals, NaN where there is none.

    Its columns are the distances to `medoids`, and then any SUMS.
    """

    medoids: list[int]
    cells: Floats
    nearest: Ints  # by element: the column of its medoid after the move

    @property
    def has_sums(self) -> bool:
        return self.cells.shape[1] > len(self.medoids)

    @property
    def gains(self) -> Floats:
        return self.cells[:-1, -1]


def ledger_of(step: Step) -> Ledger:
    """Of the step's move or, at the end, of the best that was refused. The first medoid is shown beside its rivals."""
    before, best = step.before, step.search.best
    if not (len(before) and best):
        medoids = [move.enters for move in best] or list(before.elements)
        distances = before.distances_to(np.array(medoids))
        nearest = np.zeros(len(distances), dtype=np.int64) if best else _columns(medoids, before.nearest)
        return Ledger(medoids, np.vstack([distances, distances.sum(axis=0)]), nearest)
    medoids, after = [*before.elements, best[0].enters], before.after(best[0])
    was, now = before.to_nearest, after.to_nearest
    gains = differences(was, now, before.distances.round_off)
    rows = np.column_stack([before.distances_to(np.array(medoids)), was, now, gains])
    totals = np.full(rows.shape[1], np.nan)
    totals[-3:] = before.cost, after.cost, float(differences(before.cost, after.cost, before.round_off))
    return Ledger(medoids, np.vstack([rows, totals]), _columns(medoids, after.nearest))


def _columns(medoids: list[int], nearest: Ints) -> Ints:
    column_of = np.zeros(len(nearest), dtype=np.int64)
    column_of[medoids] = np.arange(len(medoids))
    return column_of[nearest]
