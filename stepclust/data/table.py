"""A labelled table of elements by variables."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from stepclust.arrays import Floats, Ints
from stepclust.limits import require_memory
from stepclust.text import listing, plural


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Labels and names are distinct and printable, and every value is finite: the readers see to it."""

    labels: tuple[str, ...]
    variables: tuple[str, ...]
    values: Floats
    discrete: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    name: str = "table"
    default_distance: str = "euclidean"
    summary: str = ""  # one line on how the source was read

    def __len__(self) -> int:
        return len(self.labels)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        names = [*self.variables, *self.discrete]
        return f"<Table {self.name}: {plural(len(self), 'row')} of {listing(names)}>"

    def indicators(self) -> tuple[Table, Ints]:
        """A column of zeros and ones for each category, and the column at which each discrete variable starts."""
        columns: dict[tuple[str, str], int] = {}
        codes = [
            [columns.setdefault((variable, value), len(columns)) for value in values]
            for variable, values in self.discrete.items()
        ]
        require_memory(8 * len(self) * len(columns), "A column for each category", "choose fewer with --columns")
        values = np.zeros((len(self), len(columns)))
        values[np.arange(len(self)), codes] = 1
        names = tuple(f"{variable}={value}" for variable, value in columns)
        return replace(self, variables=names, values=values), np.array(codes)[:, 0]
