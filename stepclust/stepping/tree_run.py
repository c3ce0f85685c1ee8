"""What merging and splitting runs share: a tree that can be cut."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from stepclust.arrays import EXACT, Floats, Ints, RoundOff
from stepclust.data.problem import Problem
from stepclust.document.blocks import Block, Listing
from stepclust.document.spans import CLUSTER_COLOURS, Line, cluster_role
from stepclust.figures.dendrogram.outline import Forest, whole_tree
from stepclust.figures.map.marks import Marks
from stepclust.figures.map.plane import Plane
from stepclust.results.hierarchy import Hierarchy
from stepclust.results.inertia import hierarchy_inertia
from stepclust.results.partition import members_by_cluster
from stepclust.results.variables import Variables
from stepclust.stepping.run import Run, Step
from stepclust.stepping.views import Grouping, MatrixView, Position, Series
from stepclust.text import listing, number, plural

_MOST_MEMBERS_NAMED = 40
_LONE_WEIGHT = 0.01  # a lone element shows its colour only under a cut, so it counts for little


class Colouring:
    """Colours handed down a tree. The larger part keeps its colour and the other takes the one least in use,
    so the clusters of a cut differ, and keep their colours as it moves."""

    def __init__(self) -> None:
        self._use = [1.0] + [0.0] * (CLUSTER_COLOURS - 1)

    @classmethod
    def by_node(cls, tree: Hierarchy) -> Ints:
        colouring, colours, sizes = cls(), [0] * (2 * len(tree) - 1), tree.sizes.tolist()
        for node, (left, right) in reversed(list(enumerate(tree.children.tolist(), len(tree)))):
            colours[left], colours[right] = colouring.split(colours[node], sizes[left], sizes[right])
        return np.array(colours)

    def split(self, colour: int, left_size: int, right_size: int) -> tuple[int, int]:
        fresh = self._use.index(min(self._use))
        self._use[fresh] += 1 if min(left_size, right_size) > 1 else _LONE_WEIGHT
        if left_size + right_size == 2:
            self._use[colour] -= 1 - _LONE_WEIGHT
        return (colour, fresh) if left_size >= right_size else (fresh, colour)


def holders(marked: Sequence[int], labels: Sequence[str], order: Ints, starts: Ints, sizes: Ints) -> dict[int, str]:
    """Each node that holds a marked element, with that element's label. A node is a stretch of the leaves' order."""
    found: dict[int, str] = {}
    for element in marked:
        place = (order == element).argmax()
        nodes = np.flatnonzero((starts <= place) & (place < starts + sizes))
        found |= dict.fromkeys(nodes.tolist(), labels[element])
    return found


class TreeRun(Run[Step]):
    notable_steps = "inversion or tie"

    def __init__(self, problem: Problem, method: str) -> None:
        super().__init__(problem, method, {})
        self.count = len(problem)
        self.tree: Hierarchy | None = None
        self.heights = np.zeros(self.count - 1)  # by step
        self.ties: list[int] = []  # the steps that a tie rule decided
        # Two runs that agree so far take the same step if these agree too.
        self.signatures = np.zeros((self.count - 1, 2), dtype=np.int64)
        self._colours: Ints = np.zeros(2 * self.count - 1, dtype=np.int64)  # by node
        self._ratios: dict[Variables, Floats] = {}

    @property
    def total(self) -> int:
        return self.count - 1

    @property
    def round_off(self) -> RoundOff:
        """That of the heights."""
        return EXACT

    def _arrived(self, height: float, inversion: bool, tied: bool, signature: tuple[int, int]) -> None:
        self.heights[self.available], self.signatures[self.available] = height, signature
        if inversion or tied:
            self.notable.append(self.available + 1)
        if inversion:
            self._inversions.append(self.available + 1)
        if tied:
            self.ties.append(self.available + 1)
        self.available += 1

    def scale(self, steps: int | None = None) -> tuple[float, float]:
        """The range of heights in the first steps, or in all that are known."""
        known = self.heights[: steps or self.available]
        return float(known.min(initial=0)), float(known.max(initial=0))

    def scale_at(self, position: Position, spoilers: bool) -> tuple[float, float]:
        """The range of the dendrogram's axis."""
        return self.scale()

    @abstractmethod
    def leaving(self, clusters: int) -> Position:
        """The position, with nothing under way, at which there are this many clusters."""

    @abstractmethod
    def _sentence(self, position: Position) -> Line: ...

    @abstractmethod
    def _matrix(self, position: Position) -> MatrixView: ...

    @abstractmethod
    def _explain(self, position: Position) -> Iterable[Block]: ...

    @abstractmethod
    def _grouping(self, position: Position, lone_colours: bool) -> Grouping:
        """Clusters are numbered in order of their first elements."""

    @abstractmethod
    def _forest(self, position: Position, most_tips: int, spoilers: bool, marked: Sequence[int]) -> Forest: ...

    @abstractmethod
    def _marks(self, position: Position, plane: Plane) -> Marks: ...

    def marks(self, position: Position, plane: Plane) -> Marks:
        return self._marks(position, plane) if position.cut is None else Marks()

    def sentence(self, position: Position) -> Line:
        if position.cut is None or self.tree is None:
            return self._sentence(position)
        sizes = [f"{size:,}" for size in np.bincount(self.grouping(position).clusters)[1:].tolist()]
        where = f" at height {number(self.tree.cut_height(position.cut))}" if position.cut > 1 else ""
        if not self.tree.has_cut_height(position.cut):
            where = f" after {plural(self.count - position.cut, 'merge')} (no height gives just this)"
        clusters = plural(position.cut, "cluster")
        return [(f"The cut{where} leaves ", ""), (clusters, "strong"), (f", of size {listing(sizes, 9)}.", "")]

    def matrix(self, position: Position) -> MatrixView:
        if position.cut is None:
            return self._matrix(position)
        return self._matrix(self.leaving(position.cut))._replace(tag=lambda row: ("", ""), focus=None, pinned=())

    def explain(self, position: Position) -> Iterable[Block]:
        if position.cut is None:
            return self._explain(position)
        grouping, labels = self.grouping(position), self.problem.labels

        def members(start: int, stop: int) -> list[Line]:
            lines = []
            in_view = members_by_cluster(np.minimum(grouping.clusters, stop + 1))[start:stop]
            for place, elements in enumerate(in_view, start):
                names = listing([labels[element] for element in elements.tolist()], _MOST_MEMBERS_NAMED)
                title = f"Cluster {place + 1} ({len(elements):,}): "
                lines.append([(title, cluster_role(grouping.colours[place]) + " strong"), (names, "")])
            return lines

        return [Listing(position.cut, members)]

    def grouping(self, position: Position) -> Grouping:
        if position.cut is None:
            return self._grouping(position, False)
        found = self._grouping(self.leaving(position.cut), True)
        return Grouping(found.clusters, found.colours, lambda place: f"Cluster {place + 1}")

    def forest(self, position: Position, most_tips: int, spoilers: bool = True, marked: Sequence[int] = ()) -> Forest:
        """Without `spoilers`, neither the order of the leaves nor the axis gives a later step away."""
        if position.cut is None or self.tree is None:
            return replace(self._forest(position, most_tips, spoilers, marked), round_off=self.round_off)
        tree = self.tree
        forest = whole_tree(tree, position.cut, self.grouping(position).colours.tolist())
        return replace(forest, marked=holders(marked, tree.labels, tree.order, tree.starts, tree.sizes))

    def keep_colours(self, before: Grouping, position: Position) -> None:
        """Swap colours so that, at this position, as many elements as can look as they did in an earlier run."""
        now, shared = self.grouping(position), min(self.count, len(before.clusters))
        old, new = (each.colours[each.clusters[:shared] - 1] for each in (before, now))
        coloured = (old >= 0) & (new >= 0)
        overlaps = np.zeros((CLUSTER_COLOURS, CLUSTER_COLOURS))
        np.add.at(overlaps, (new[coloured], old[coloured]), 1)
        swapped = np.arange(CLUSTER_COLOURS)
        for _ in range(CLUSTER_COLOURS):
            colour, becomes = divmod(int(overlaps.argmax()), CLUSTER_COLOURS)
            swapped[colour] = becomes
            overlaps[colour, :] = overlaps[:, becomes] = -1
        self._colours = swapped[self._colours]

    def series(self, position: Position) -> Series:
        inversions = [step - 1 for step in self.inversions(position.step)]
        marks = {"current": [position.step - 1], "bad": inversions}
        if position.cut is not None:
            marks["current"] = [self.leaving(position.cut).step - 1]
        return Series(f"height by {self.noun}", self.heights[: position.step], self.total, marks)

    def ratios(self, variables: Variables) -> Floats:
        """R for 1, 2, … n clusters, once the tree is complete."""
        assert self.tree is not None
        if variables not in self._ratios:
            self._ratios[variables] = hierarchy_inertia(variables, self.tree).ratios
        return self._ratios[variables]
