"""A labelled table of elements by variables."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from stepclust.arrays import Floats, Ints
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

    def categories(self, variable: str) -> tuple[tuple[str, ...], Ints]:
        """A discrete variable's categories, in order of appearance, and each element's place among them."""
        places: dict[str, int] = {}
        codes = [places.setdefault(value, len(places)) for value in self.discrete[variable]]
        return tuple(places), np.array(codes)
