"""The variables of an inertia analysis, continuous or discrete, as columns of numbers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stepclust.arrays import Floats, Ints
from stepclust.data.metrics import require_spread
from stepclust.data.problem import Problem
from stepclust.data.table import MOST_CATEGORIES, Table
from stepclust.errors import InputError
from stepclust.text import plural


@dataclass(frozen=True, eq=False, repr=False)
class Variables:
    """A continuous variable is one column. A discrete one has a column for each category, from `starts` on."""

    names: tuple[str, ...]
    columns: tuple[str, ...]
    starts: Ints
    values: Floats
    discrete: bool

    def __str__(self) -> str:
        return plural(len(self.names), f"{self.kind} variable")

    def __repr__(self) -> str:
        return f"<Variables: {self} on {plural(len(self.values), 'element')}>"

    @property
    def kind(self) -> str:
        return "discrete" if self.discrete else "continuous"

    @cached_property
    def centre(self) -> Floats:
        centre: Floats = self.values.mean(axis=0)
        return centre

    @cached_property
    def round_off(self) -> Floats:
        """By column, the largest difference of means that is only round-off."""
        spans: Floats = np.ptp(self.values, axis=0)
        return 1e-14 * spans


def variables_of(problem: Problem, discrete: bool = False) -> Variables:
    """The table's numbers as read (or standardized, if the problem says so), or else its categories."""
    table = problem.table("An inertia analysis")
    if discrete or not table.variables:
        return _categories(table)
    values = problem.prepared.values
    require_spread(values)
    # Moments do not depend on the origin, and one among the points keeps their precision.
    return Variables(table.variables, table.variables, np.arange(values.shape[1]), values - values[0], False)


def _categories(table: Table) -> Variables:
    """An indicator for each category, divided by the root of its frequency. Without text, numbers are codes."""
    if not table.variables:
        table = table.without_classes()  # as the distances were
    elif not table.discrete:
        table = replace(table, discrete=_numbers_as_codes(table))
    indicators, starts = table.indicators()
    values = indicators.values / np.sqrt(indicators.values.mean(axis=0))
    return Variables(tuple(table.discrete), indicators.variables, starts, values, True)


def _numbers_as_codes(table: Table) -> dict[str, tuple[str, ...]]:
    codes = {
        name: tuple(f"{value:z.15g}" for value in column.tolist())
        for name, column in zip(table.variables, table.values.T, strict=True)
        if len(np.unique(column)) <= MOST_CATEGORIES
    }
    if not codes:
        raise InputError(
            f"{table.name} has no categories: each of its variables has more than {MOST_CATEGORIES} different values."
        )
    return codes
