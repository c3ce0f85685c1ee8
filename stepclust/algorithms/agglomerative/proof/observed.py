"""What one run on one set of data did. It proves nothing about other data."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from stepclust.algorithms.agglomerative.steps import Merge, Update


class Approach(NamedTuple):
    """A merge, its lowest new distance, and by how much that stayed above the merge's height."""

    margin: float
    merge: Merge
    update: Update


@dataclass(frozen=True)
class Observed:
    merges: tuple[Merge, ...]
    unguarded: tuple[Merge, ...]  # those at which a condition failed, whether or not an inversion followed
    closest: Approach | None  # among the merges that caused no inversion

    @property
    def inversions(self) -> list[Merge]:
        return [merge for merge in self.merges if merge.inversion]


def observe(steps: Iterable[Merge], *, proved: bool = False) -> Observed:
    """Watch a run. `proved` says that the conditions hold at all sizes, which saves testing them at each step."""
    merges, unguarded, closest = [], [], None
    for merge in steps:
        merges.append(merge)
        if not len(others := merge.others):
            continue
        if not proved and not all(condition.holds for condition in merge.conditions):
            unguarded.append(merge)
        row = merge.history.between(merge.node, others)
        lowest = int(row.argmin())
        margin = max(merge.strategy.scale.height(float(row[lowest])) - merge.height, 0.0)
        if not merge.is_above(float(row[lowest])) and (closest is None or margin < closest.margin):
            closest = Approach(margin, merge, merge.updates_for(others[[lowest]])[0])
    return Observed(tuple(merges), tuple(unguarded), closest)
