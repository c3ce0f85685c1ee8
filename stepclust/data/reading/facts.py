"""What the rules may know about a column. None of it depends on the order of the rows."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from stepclust.arrays import Floats
from stepclust.data import roles
from stepclust.data.reading.grid import BLANK, MISSING, NUMBER, WORD, CellGrid
from stepclust.data.reading.numerals import is_spreadsheet_error
from stepclust.data.roles import Column

# What laboratories write in place of a number that is too small or too large to measure.
_LIMIT_MARK = re.compile(r"(?i)n\.?[dq]\.?|bdl|b?l?lo[dq]|tr(ace)?\.?|not detected|[<>≤≥] ?([\d.,]+|lo[dq]|dl)")


class Survey:
    """The columns of one table, and the roles that they have been given so far."""

    def __init__(self, body: CellGrid, header: Sequence[str] | None, *, by_majority: bool = False) -> None:
        self.body, self.has_header, self.by_majority = body, header is not None, by_majority
        self.columns = [Facts(self, index, header[index] if header else "") for index in range(body.width)]
        self.decided: dict[int, Column] = {}
        self.taken: set[str] = set()  # of label and classes, which only one column can have
        self.first_open = 0  # the first column that --columns does not choose
        self._counts: dict[Callable[[Facts], bool], int] = {}

    @cached_property
    def lows(self) -> list[float]:
        return list(np.fmin.reduce(self.body.numbers, axis=0).tolist())

    @cached_property
    def highs(self) -> list[float]:
        return list(np.fmax.reduce(self.body.numbers, axis=0).tolist())

    @cached_property
    def wholes(self) -> list[bool]:
        numbers = self.body.numbers
        broken = (numbers > np.floor(numbers)) | np.isinf(numbers)
        return [count == 0 for count in np.count_nonzero(broken, axis=0)]

    @cached_property
    def numeric(self) -> list[Facts]:
        return [column for column in self.columns if column.is_numeric]

    def measured(self) -> list[Facts]:
        """The numeric columns that are variables so far."""
        gone = {index for index, column in self.decided.items() if column.role not in roles.NUMERIC_ROLES}
        return [column for column in self.numeric if column.index not in gone]

    def count(self, test: Callable[[Facts], bool]) -> int:
        """How many columns pass `test`."""
        if test not in self._counts:
            self._counts[test] = sum(map(test, self.columns))
        return self._counts[test]


class Facts:
    """One column. `name` is empty if the table has no header, or the header no name for it."""

    def __init__(self, table: Survey, index: int, name: str) -> None:
        self.table, self.index, self.name = table, index, name
        self.rows = len(table.body)
        self.is_first = index == 0

    @property
    def values(self) -> Floats:
        return self.table.body.numbers[:, self.index]

    @cached_property
    def cells(self) -> list[str]:
        return self.table.body.column(self.index)

    def count(self, kind: int) -> int:
        return int(self.table.body.kind_counts[kind, self.index])

    @cached_property
    def is_empty(self) -> bool:
        return self.count(BLANK) + self.count(MISSING) == self.rows

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is meant to hold numbers, as 90, ND, ND, ND, 95 is. Its faults are then refused."""
        if self.table.body.numeric_columns[self.index]:
            return True
        if self.table.by_majority:
            return False
        if self.is_empty:
            return any(map(is_spreadsheet_error, set(self.cells)))
        if not self.count(NUMBER):
            return False
        kinds = self.table.body.kinds[:, self.index]
        words = {cell for cell, kind in zip(self.cells, kinds.tolist(), strict=True) if kind == WORD}
        numbers = set(self.values[kinds == NUMBER].tolist())
        return len(numbers) > len(words) or all(map(_LIMIT_MARK.fullmatch, words))

    @property
    def is_text(self) -> bool:
        return not self.is_numeric and not self.is_empty

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and not self.is_empty and self.table.wholes[self.index]

    @property
    def is_unnamed(self) -> bool:
        """Whether a header passes over it, as R and pandas do for the names of the rows."""
        return self.table.has_header and not self.name

    @property
    def low(self) -> float:
        return self.table.lows[self.index]

    @property
    def high(self) -> float:
        return self.table.highs[self.index]

    @cached_property
    def different(self) -> int:
        """How many different values it has."""
        if self.count(NUMBER) == self.rows:
            return len(set(self.values.tolist()))
        return len(set(self.cells))

    @property
    def all_differ(self) -> bool:
        return self.different == self.rows

    def alone(self, test: Callable[[Facts], bool]) -> bool:
        """Whether it passes `test`, and no other column does. Columns that are alike are measurements."""
        return test(self) and self.table.count(test) == 1
