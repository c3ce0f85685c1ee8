"""One step of a divisive run, and what a run's steps add up to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from stepclust.arrays import Floats, Ints, RoundOff, tie_floor, tie_limit
from stepclust.data.matrix import Distances
from stepclust.errors import InputError
from stepclust.results.hierarchy import Hierarchy
from stepclust.scans import Mask, batches
from stepclust.text import listing


def distance_sums(distances: Distances, elements: Ints, members: Ints, power: int = 1) -> Floats:
    """For each of `elements`, the sum of its distances to `members`, each raised to `power`."""
    blocks = (distances.between(elements[rows, None], members) for rows in batches(len(elements), len(members)))
    return np.concatenate([(block**power).sum(axis=1) for block in blocks])


def moment(distances: Distances, members: Ints) -> float:
    """M(C): the sum of d² over the pairs of C, divided by its size."""
    return float(distance_sums(distances, members, members, 2).sum()) / (2 * len(members))


def nearer_second(to_first: Floats, to_second: Floats, round_off: RoundOff) -> Mask:
    """Who joins the second seed. An element equally near both joins the first."""
    return to_second < tie_floor(to_first, round_off)


def height_round_off(distances: Distances, method: str) -> RoundOff:
    """The heights are moments under divisive, and distances under diana."""
    return distances.round_off.of_squares(len(distances)) if method == "divisive" else distances.round_off


@dataclass(frozen=True, eq=False, repr=False)
class Cluster:
    """A stretch of the run's one ordering of the elements. Later splits only shuffle it within itself, so a
    cluster stays valid without a copy of its members."""

    distances: Distances
    method: str
    order: Ints
    start: int
    size: int
    height: float  # the moment under divisive, the diameter under diana

    def __repr__(self) -> str:
        return f"<Cluster of {listing([self.distances.labels[member] for member in self.members])}>"

    @property
    def members(self) -> Ints:
        return np.sort(self.order[self.start : self.start + self.size])

    @cached_property
    def moment(self) -> float:
        return self.height if self.method == "divisive" else moment(self.distances, self.members)


class Candidate(NamedTuple):
    """A split that was weighed, under the first pair of seeds that gives it."""

    seeds: tuple[int, int]
    gain: float


class Weighing(NamedTuple):
    """How divisive chose: its best distinct splits, the winner first."""

    best: tuple[Candidate, ...]
    distinct: int  # how many different splits the pairs of seeds gave
    ties: int  # how many of the others gain as much as the winner


class Move(NamedTuple):
    """An element's mean distances when its turn came. The founder has no splinter group to be near."""

    element: int
    to_rest: float
    to_splinter: float | None


class Growth(NamedTuple):
    """How diana chose: the moves to the splinter group, the founder first."""

    moves: tuple[Move, ...]
    refused: Move | None  # the element nearest to moving when it stopped; None if only one was left


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """`parts` are the left cluster, which holds the lowest-numbered element, and the right one."""

    kind: ClassVar[str] = "split"

    index: int
    cluster: Cluster
    rivals: tuple[Cluster, ...]  # the clusters that came nearest to being chosen, highest first
    parts: tuple[Cluster, Cluster]
    inversion: bool
    search: Weighing | Growth

    def __repr__(self) -> str:
        left, right = (listing([self.distances.labels[e] for e in part], 4) for part in (self.left, self.right))
        note = ", an inversion" if self.inversion else ""
        return f"<Split {self.index + 1}: {left} | {right} at {self.height:.6g}{note}>"

    @property
    def distances(self) -> Distances:
        return self.cluster.distances

    @property
    def method(self) -> str:
        return self.cluster.method

    @property
    def node(self) -> int:
        return 2 * len(self.distances) - 2 - self.index

    @property
    def size(self) -> int:
        return self.cluster.size

    @property
    def height(self) -> float:
        return self.cluster.height

    @property
    def members(self) -> Ints:
        return self.cluster.members

    @property
    def left(self) -> Ints:
        return self.parts[0].members

    @property
    def right(self) -> Ints:
        return self.parts[1].members

    @property
    def tied(self) -> bool:
        """Whether another cluster was as high as the one chosen."""
        return any(map(self.ties_with, self.rivals))

    @property
    def round_off(self) -> RoundOff:
        """That of the run's heights."""
        return height_round_off(self.distances, self.method)

    def ties_with(self, rival: Cluster) -> bool:
        return tie_limit(rival.height, self.round_off) >= self.height

    @property
    def moment_before(self) -> float:
        return self.cluster.moment

    @property
    def moment_after(self) -> float:
        return self.parts[0].moment + self.parts[1].moment

    def sides(self, candidate: Candidate) -> tuple[Ints, Ints]:
        """The members that join the candidate's first seed, and those that join its second."""
        members = self.members
        to_first, to_second = self.distances.between(np.array(candidate.seeds)[:, None], members)
        second = nearer_second(to_first, to_second, self.distances.round_off) | (members == candidate.seeds[1])
        return members[~second], members[second]

    def mean_distances(self, moves: int) -> tuple[Ints, Floats, Floats]:
        """Under diana, after this many moves: those who remain, and their mean distances to the rest of them
        and to the splinter group (NaN while it is empty)."""
        if not isinstance(self.search, Growth):
            raise InputError("Only diana has a splinter group.")
        group = np.array([move.element for move in self.search.moves[:moves]], dtype=np.int64)
        rest = np.setdiff1d(self.members, group)
        to_rest = distance_sums(self.distances, rest, rest) / max(len(rest) - 1, 1)
        to_group = distance_sums(self.distances, rest, group) / len(group) if moves else np.full(len(rest), np.nan)
        return rest, to_rest, to_group


def partition_after(splits: Sequence[Split], count: int) -> Ints:
    """The clusters of `count` elements after a run's first splits, numbered as in the level table: the left
    part keeps its number and the right part takes the next."""
    clusters = np.ones(count, dtype=np.int64)
    for number, split in enumerate(splits, 2):
        right = split.parts[1]
        clusters[right.order[right.start : right.start + right.size]] = number
    return clusters


def hierarchy_of(splits: Iterable[Split]) -> Hierarchy:
    """The tree of a whole run. Read backwards, its splits are merges."""
    steps = list(splits)[::-1]
    if not steps or len(steps) != len(steps[0].distances) - 1:
        raise InputError("A hierarchy needs all the splits of a run, one fewer than its elements.")
    nodes = {step.cluster: step.node for step in steps}
    children = [[nodes.get(part, part.order[part.start]) for part in step.parts] for step in steps]
    heights = np.array([step.height for step in steps])
    return Hierarchy(steps[0].distances.labels, np.array(children), heights, steps[0].method, steps[0].round_off)
