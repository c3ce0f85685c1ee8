"""Reading an inertia table: its leading variables, and one sentence about them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from stepclust.arrays import Floats
from stepclust.results.inertia import Inertia, NodeInertia, PartitionInertia
from stepclust.results.moments import Moments
from stepclust.text import clip, number

_LONGEST_NAME = 40


def leading(shares: Floats) -> list[int]:
    """The places, largest first, of the shares that are at least half the largest and at least an even share."""
    sizes = np.abs(shares)
    least = max(sizes.max() / 2, 100 / len(sizes)) * (1 - 1e-9)
    return sorted(np.flatnonzero(sizes >= least).tolist(), key=lambda place: -sizes[place])


def percent(share: float) -> str:
    return f"{share:z.0f}"


def huygens(moments: Moments) -> str:
    return f"total {number(moments.total)} = within {number(moments.within)} + between {number(moments.between)}"


def _chief(analysis: Inertia, row: int) -> tuple[str, str, str, bool]:
    """The row's first variable and its share; that variable's first column, and whether its cell is positive."""
    variables = analysis.variables
    variable = int(analysis.by_variable[row].argmax())
    start, end = [*variables.starts.tolist(), len(variables.columns)][variable : variable + 2]
    column = start + int(np.abs(analysis.cells[row, start:end]).argmax())
    return (
        clip(variables.names[variable], _LONGEST_NAME),
        percent(abs(analysis.contributions[row, variable])),
        clip(variables.columns[column], _LONGEST_NAME),
        bool(analysis.cells[row, column] > 0),
    )


def node_sentence(analysis: NodeInertia, row: int, left: str, right: str) -> str:
    if not analysis.row_moments[row]:
        return f"No variable separates {left} from {right}: their means are the same."
    variable, share, column, positive = _chief(analysis, row)
    side = left if positive else right
    direction = f"{column} is commoner in {side}" if analysis.variables.discrete else f"it is higher in {side}"
    return f"{variable} makes {share}% of the gap between {left} and {right}; {direction}."


def partition_sentence(analysis: PartitionInertia, name: Callable[[int], str], row: int | None = None) -> str:
    """About this cluster, from 0, or else the one that adds most to the between-cluster moment."""
    if not analysis.row_moments.any():
        return "Every cluster is centred on the overall mean, so no variable tells them apart."
    stands = "stands out most," if row is None else "stands out"
    row = int(analysis.row_moments.argmax()) if row is None else row
    if not analysis.row_moments[row]:
        return f"{name(row)} is centred on the overall mean."
    variable, share, column, positive = _chief(analysis, row)
    if analysis.variables.discrete:
        how = f"{column} is {'common' if positive else 'rare'} in it"
        return f"{name(row)} {stands} by {variable} ({share}% of its moment): {how}."
    return f"{name(row)} {stands} by its {'high' if positive else 'low'} {variable} ({share}% of its moment)."
