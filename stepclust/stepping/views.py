"""What a run hands to whoever shows it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from stepclust.arrays import Floats, Ints
from stepclust.document.spans import Line, Span

Cell = tuple[int, int]  # a row's place and a column's


class Position(NamedTuple):
    """Step 0 is the start; later steps count from 1, as people see them. A cut shows the finished tree."""

    step: int = 0
    beat: int = 0
    cut: int | None = None


@dataclass(frozen=True)
class MatrixView:
    """A table of numbers too large to hold: everything is asked for by place, a window at a time."""

    caption: str
    rows: int
    columns: int
    values: Callable[[Ints, Ints], Floats]  # NaN is a blank cell
    row_label: Callable[[int], Span]
    column_label: Callable[[int], Span]
    explain: Callable[[Cell], Line]
    marked: Callable[[int], Sequence[int]] = lambda row: ()  # a row's bracketed columns
    mark_role: str = "marked"
    tag: Callable[[int], Span] = lambda row: ("", "")  # a row's one-letter sign, with the role of its cells
    blocks: bool = False  # a tag's role covers only the columns with the same tag
    extra_row: bool = False  # row number `rows` is the one being worked out
    pinned: Sequence[int] = ()  # rows to keep in sight
    focus: Cell | None = None


@dataclass(frozen=True)
class Working:
    """A calculation. Its rows are made only when they are in view."""

    head: Sequence[Line] = ()
    count: int = 0
    rows: Callable[[int, int], list[Line]] = lambda start, stop: []
    focus: int | None = None


@dataclass(frozen=True)
class Grouping:
    """The partition at some position. Place k of `colours` and of `name` is cluster k + 1; colour −1 is none."""

    clusters: Ints
    colours: Ints
    name: Callable[[int], str]
    current: int | None = None
    parts: tuple[tuple[str, Sequence[int] | Ints], ...] = ()  # the current node's children, named
    highlighted: Sequence[int] = ()


@dataclass(frozen=True)
class Series:
    caption: str
    values: Floats
    count: int
    marks: Mapping[str, Sequence[int]] = field(default_factory=dict)


class Judgement(NamedTuple):
    right: bool
    remark: str
