"""A set of medoids, and the steps that change it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from stepclust.arrays import Floats, Ints, RoundOff, tie_limit
from stepclust.data.matrix import Distances


class Move(NamedTuple):
    """An element becomes a medoid, in place of another or beside them all. `cost` is the cost after that."""

    enters: int
    leaves: int | None
    cost: float


class Search(NamedTuple):
    best: tuple[Move, ...]  # the winner first
    weighed: int  # how many moves there were
    ties: int  # how many of the others cost as little as the winner


@dataclass(frozen=True, eq=False, repr=False)
class Medoids:
    """`elements` are in the order of their choosing, and one that enters takes the place of the one that leaves."""

    distances: Distances
    elements: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.elements)

    @property
    def round_off(self) -> RoundOff:
        """That of a cost, which has a distance for each element."""
        return self.distances.round_off.times(len(self.distances))

    def after(self, move: Move) -> Medoids:
        if move.leaves is None:
            return Medoids(self.distances, (*self.elements, move.enters))
        return Medoids(self.distances, tuple(move.enters if each == move.leaves else each for each in self.elements))

    def distances_to(self, medoids: Ints) -> Floats:
        """A row for each element, and a column for each of these."""
        return self.distances.between(np.arange(len(self.distances))[:, None], medoids)

    @cached_property
    def nearest(self) -> Ints:
        """Each element's medoid. A medoid is its own, and any other tie goes to the lowest-numbered."""
        medoids = np.sort(self.elements)
        distances = self.distances_to(medoids)
        limits = tie_limit(distances.min(axis=1, keepdims=True), self.distances.round_off)
        nearest: Ints = medoids[(distances <= limits).argmax(axis=1)]
        nearest[medoids] = medoids
        return nearest

    @property
    def to_nearest(self) -> Floats:
        if not self.elements:
            return np.full(len(self.distances), np.inf)
        return self.distances.between(np.arange(len(self.distances)), self.nearest)

    @cached_property
    def cost(self) -> float:
        return float(self.to_nearest.sum())

    @cached_property
    def by_cluster(self) -> tuple[int, ...]:
        """The medoids of cluster 1, of cluster 2, and so on. Clusters are numbered in order of their first members."""
        return tuple(dict.fromkeys(self.nearest.tolist()))

    @property
    def clusters(self) -> Ints:
        numbers = np.zeros(len(self.distances), dtype=np.int64)
        numbers[list(self.by_cluster)] = np.arange(1, len(self) + 1)
        return numbers[self.nearest]


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """Every step gives the `medoids`, `clusters` and `cost` just after it."""

    kind: ClassVar[str]
    index: int
    before: Medoids
    after: Medoids
    search: Search

    def __repr__(self) -> str:
        names = ", ".join(self.after.distances.labels[medoid] for medoid in self.medoids)
        return f"<{type(self).__name__}: medoids {names}, cost {self.cost:.6g}>"

    @property
    def medoids(self) -> tuple[int, ...]:
        return self.after.by_cluster

    @property
    def clusters(self) -> Ints:
        return self.after.clusters

    @property
    def cost(self) -> float:
        return self.after.cost


class Change(Step):
    @property
    def enters(self) -> int:
        return self.search.best[0].enters

    @property
    def leaves(self) -> int | None:
        return self.search.best[0].leaves

    @property
    def gain(self) -> float | None:
        """How far the cost falls. The first medoid has no cost to lower."""
        return self.before.cost - self.cost if len(self.before) else None

    @property
    def tied(self) -> bool:
        return self.search.ties > 0


class Build(Change):
    kind = "build"


class Swap(Change):
    kind = "swap"


class End(Step):
    """No exchange helps. `search` has those that came nearest."""

    kind = "end"
