"""An iteration of moving centres, and the single steps that are derived from it when someone asks."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from stepclust.algorithms.moving_centres.space import Space
from stepclust.algorithms.moving_centres.spreading import Placing
from stepclust.algorithms.moving_centres.start import Initial
from stepclust.arrays import Floats, Ints
from stepclust.results.moments import Moments, between_moments


class Refill(NamedTuple):
    """The emptied cluster `target` takes `element` from cluster `source`."""

    element: int
    source: int
    target: int


class Means(NamedTuple):
    """A partition's centres, measured from the space's origin, and its sizes."""

    centres: Floats
    sizes: Ints

    @property
    def between(self) -> float:
        return float(between_moments(*self).sum())


@dataclass(frozen=True, eq=False, repr=False)
class Iteration:
    """A partition, its centres, and the moves that those centres call for. The last iteration has no moves."""

    space: Space
    initial: Initial
    number: int  # from 1, which is the initial partition
    partition: Ints
    means: Means
    previous: Means | None
    nearest: Ints  # the partition after the moves, before any refill
    refills: tuple[Refill, ...]

    def __repr__(self) -> str:
        return f"<Iteration {self.number}: R = {self.ratio:.4f}, {self.moved:,} to move>"

    @property
    def clusters(self) -> Ints:
        return self.partition.astype(np.int64)

    @property
    def centres(self) -> Floats:
        return self.means.centres + self.space.origin

    @property
    def ratio(self) -> float:
        return self.ratio_of(self.means)

    def ratio_of(self, means: Means) -> float:
        total, between = self.space.total, means.between
        return Moments(total, total - between, between).ratio

    @cached_property
    def moments(self) -> Moments:
        within = (self.space.distances_to_own(self.partition, self.means.centres) ** 2).sum()
        return Moments(self.space.total, float(within), self.means.between)

    @cached_property
    def moved(self) -> int:
        return int(np.count_nonzero(self.nearest != self.partition))

    @cached_property
    def movers(self) -> Ints:
        return np.flatnonzero(self.nearest != self.partition)

    def __len__(self) -> int:
        """How many steps it has."""
        return self._opening + (self.moved + len(self.refills) or 1)

    @property
    def _opening(self) -> int:
        """How many steps come before the moves."""
        return len(self.initial.placings) + 2 if self.number == 1 else 1

    def __getitem__(self, place: int) -> Step:
        """In the first iteration, any seeding and the start. Then the centres, the moves and refills, or the end."""
        place = range(len(self))[place]
        if self.number == 1 and place < len(self.initial.placings):
            return Seeding(self, place + 1)
        place -= self._opening
        if place < 0:
            return Centres(self) if place == -1 else Start(self)
        if not self.moved:
            return End(self)
        if place >= self.moved:
            return Emptied(self, place - self.moved, *self.refills[place - self.moved])
        element = int(self.movers[place])
        return Reassignment(self, place, element, int(self.partition[element]), int(self.nearest[element]))

    def __iter__(self) -> Iterator[Step]:
        return map(self.__getitem__, range(len(self)))


@dataclass(frozen=True, repr=False)
class Step:
    """Every step gives the partition just after it, and the centres then in force. Row k is cluster k + 1."""

    kind: ClassVar[str]

    state: Iteration

    @property
    def iteration(self) -> int:
        return self.state.number

    @property
    def clusters(self) -> Ints:
        return self.state.clusters

    @property
    def centres(self) -> Floats:
        return self.local_centres + self.state.space.origin

    @property
    def local_centres(self) -> Floats:
        """The same, measured from the space's origin."""
        return self.state.means.centres

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.clusters - 1, minlength=len(self.local_centres))

    def distances_of(self, elements: Any) -> Floats:
        """From each of `elements` to every centre."""
        return self.state.space.distances(np.asarray(elements, dtype=np.int64), self.local_centres)


@dataclass(frozen=True, repr=False)
class Seeding(Step):
    """A spread start puts the centre of `cluster` on `element`. Only the clusters up to this one exist so far."""

    kind = "seeding"

    cluster: int

    def __repr__(self) -> str:
        return f"<Seeding: centre {self.cluster} on {self.state.space.name(self.element)}>"

    @property
    def placing(self) -> Placing:
        return self.state.initial.placings[self.cluster - 1]

    @property
    def element(self) -> int:
        return self.placing.best.element

    @property
    def elements(self) -> list[int]:
        """Those on which the centres lie so far."""
        return [placing.best.element for placing in self.state.initial.placings[: self.cluster]]

    @property
    def local_centres(self) -> Floats:
        centres: Floats = self.state.space.points[self.elements]
        return centres

    @property
    def clusters(self) -> Ints:
        return self.state.space.around(self.elements)


class Start(Step):
    kind = "start"

    def __repr__(self) -> str:
        return f"<Start: {self.state.initial.count:,} clusters from {self.source}>"

    @property
    def source(self) -> str:
        return self.state.initial.source

    @property
    def seed(self) -> int | None:
        return self.state.initial.seed


class Centres(Step):
    kind = "centres"

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: iteration {self.iteration}, R = {self.ratio:.4f}>"

    @property
    def moments(self) -> Moments:
        return self.state.moments

    @property
    def ratio(self) -> float:
        return self.state.ratio


class End(Centres):
    """Nobody moves, so the last centres are final."""

    kind = "end"


@dataclass(frozen=True, repr=False)
class Transfer(Step):
    """`element` leaves cluster `source` for cluster `target`."""

    place: int  # among its iteration's steps of the same kind, from 0
    element: int
    source: int
    target: int

    def __repr__(self) -> str:
        name = self.state.space.name(self.element)
        return f"<{type(self).__name__}: {name} from cluster {self.source} to {self.target}>"

    @property
    def distances(self) -> Floats:
        """From the element to every centre."""
        return self.distances_of([self.element]).ravel()


class Reassignment(Transfer):
    kind = "reassignment"

    @property
    def clusters(self) -> Ints:
        clusters, done = self.state.clusters, self.element + 1
        clusters[:done] = self.state.nearest[:done]
        return clusters


class Emptied(Transfer):
    """Cluster `target` lost all its members, and takes `element`."""

    kind = "emptied"

    @property
    def clusters(self) -> Ints:
        return refilled(self.state.nearest, self.state.refills[: self.place + 1]).astype(np.int64)


def refilled(clusters: Ints, refills: Iterable[Refill]) -> Ints:
    for refill in refills:
        clusters = clusters.copy()
        clusters[refill.element] = refill.target
    return clusters


class Steps:
    """The single steps of the iterations added so far, by position. It holds only the iterations."""

    def __init__(self, iterations: Iterable[Iteration] = ()) -> None:
        self.iterations: list[Iteration] = []
        self.starts = [0]  # the position of each iteration's first step, and then the length
        for iteration in iterations:
            self.append(iteration)

    def __repr__(self) -> str:
        return f"<Steps: {len(self):,} in {len(self.iterations):,} iterations>"

    def append(self, iteration: Iteration) -> None:
        self.iterations.append(iteration)
        self.starts.append(self.starts[-1] + len(iteration))

    def __len__(self) -> int:
        return self.starts[-1]

    def __getitem__(self, position: int) -> Step:
        position = range(len(self))[position]
        index = bisect_right(self.starts, position) - 1
        return self.iterations[index][position - self.starts[index]]

    def __iter__(self) -> Iterator[Step]:
        return (step for iteration in self.iterations for step in iteration)
