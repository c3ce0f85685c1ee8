"""Any run written out in full. Its steps are merges, splits, or the iterations of moving centres."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from stepclust.algorithms.agglomerative import worksheet as merge_sheet
from stepclust.algorithms.agglomerative.steps import Merge
from stepclust.algorithms.divisive import worksheet as split_sheet
from stepclust.algorithms.divisive.steps import Split
from stepclust.algorithms.moving_centres import worksheet as centres_sheet
from stepclust.document.blocks import Block


def records(steps: Iterable[Any], updates: bool = False) -> Iterator[dict[str, Any]]:
    for step in steps:
        if isinstance(step, Merge):
            yield merge_sheet.record(step, updates)
        elif isinstance(step, Split):
            yield split_sheet.record(step)
        else:
            yield from map(centres_sheet.record, step)


def worksheet(steps: Iterable[Any], labels: Sequence[str], matrices: bool = True) -> Iterator[Block]:
    rest = iter(steps)
    first = next(rest)
    steps = chain([first], rest)
    if isinstance(first, Merge):
        return merge_sheet.worksheet(steps, matrices)
    if isinstance(first, Split):
        return split_sheet.worksheet(steps, labels, matrices)
    return centres_sheet.worksheet(steps, labels, matrices)
