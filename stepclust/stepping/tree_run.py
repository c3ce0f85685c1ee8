"""What merging and splitting runs share: a tree that can be cut."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from stepclust.algorithms.methods import distances_for
from stepclust.arrays import Floats
from stepclust.document.spans import CLUSTER_COLOURS, Line, cluster_role
from stepclust.figures.dendrogram.outline import Forest, whole_tree
from stepclust.reports.trees import groups
from stepclust.results.hierarchy import Hierarchy
from stepclust.stepping.run import Run, Setup
from stepclust.stepping.views import Grouping, MatrixView, Position, Series, Working
from stepclust.text import listing, number, plural

_MOST_MEMBERS_NAMED = 40


class Colouring:
    """Colours handed down a tree. The larger part keeps its colour and the other takes the one least in use,
    so the clusters of a cut differ, and keep their colours as it moves."""

    def __init__(self) -> None:
        self._use = [1.0] + [0.0] * (CLUSTER_COLOURS - 1)

    def split(self, colour: int, left_size: int, right_size: int) -> tuple[int, int]:
        fresh = self._use.index(min(self._use))
        # A lone element shows its colour only under a cut, so it weighs little.
        self._use[fresh] += 1 if min(left_size, right_size) > 1 else 0.01
        self._use[colour] -= 0.99 * (left_size + right_size == 2)
        return (colour, fresh) if left_size >= right_size else (fresh, colour)


class TreeRun(Run):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.count = len(setup.problem)
        self.tree: Hierarchy | None = None
        self.heights = np.zeros(self.count - 1)  # by step
        # Two runs that agree so far take the same step if these agree too.
        self.signatures = np.zeros((self.count - 1, 2), dtype=np.int64)
        self._ratios: dict[bool, Floats] = {}

    @property
    def total(self) -> int:
        return self.count - 1

    def compute(self) -> Iterator[None]:
        distances_for(self.problem, self.setup.method, partial(setattr, self, "caution"))
        return super().compute()

    def _arrived(self, height: float, inversion: bool, tied: bool, signature: tuple[int, int]) -> None:
        self.heights[self.available], self.signatures[self.available] = height, signature
        if inversion or tied:
            self.notable.append(self.available + 1)
        if inversion:
            self._inversions.append(self.available + 1)
        self.available += 1

    def scale(self, steps: int | None = None) -> tuple[float, float]:
        """The range of heights in the first steps, or in all that are known."""
        known = self.heights[: steps or self.available]
        return float(known.min(initial=0)), float(known.max(initial=0))

    @abstractmethod
    def leaving(self, clusters: int) -> Position:
        """The position, with nothing under way, at which there are this many clusters."""

    @abstractmethod
    def _sentence(self, position: Position) -> Line: ...

    @abstractmethod
    def _matrix(self, position: Position) -> MatrixView: ...

    @abstractmethod
    def _working(self, position: Position) -> Working: ...

    @abstractmethod
    def _grouping(self, position: Position, lone_colours: bool) -> Grouping:
        """Clusters are numbered in order of their first elements."""

    @abstractmethod
    def _forest(self, position: Position, most_tips: int, spoilers: bool) -> Forest: ...

    def sentence(self, position: Position) -> Line:
        if position.cut is None or self.tree is None:
            return self._sentence(position)
        sizes = [f"{size:,}" for size in np.bincount(self.grouping(position).clusters)[1:].tolist()]
        where = f" at height {number(self.tree.cut_height(position.cut))}" * (position.cut > 1)
        if not self.tree.has_cut_height(position.cut):
            where = f" after {plural(self.count - position.cut, 'merge')} (no height gives just this)"
        clusters = plural(position.cut, "cluster")
        return [(f"The cut{where} leaves ", ""), (clusters, "strong"), (f", of size {listing(sizes, 9)}.", "")]

    def matrix(self, position: Position) -> MatrixView:
        if position.cut is None:
            return self._matrix(position)
        return replace(self._matrix(self.leaving(position.cut)), tag=lambda row: ("", ""), focus=None, pinned=())

    def working(self, position: Position) -> Working:
        if position.cut is None:
            return self._working(position)
        grouping, labels = self.grouping(position), self.problem.labels

        def members(start: int, stop: int) -> list[Line]:
            lines = []
            for place, elements in enumerate(groups(np.minimum(grouping.clusters, stop + 1))[start:stop], start):
                names = listing([labels[element] for element in elements.tolist()], _MOST_MEMBERS_NAMED)
                title = f"Cluster {place + 1} ({len(elements):,}): "
                lines.append([(title, cluster_role(grouping.colours[place]) + " strong"), (names, "")])
            return lines

        return Working(count=position.cut, rows=members)

    def grouping(self, position: Position) -> Grouping:
        if position.cut is None:
            return self._grouping(position, False)
        found = self._grouping(self.leaving(position.cut), True)
        return Grouping(found.clusters, found.colours, lambda place: f"Cluster {place + 1}")

    def forest(self, position: Position, most_tips: int, spoilers: bool = True) -> Forest:
        """Without `spoilers`, neither the order of the leaves nor the axis gives a later step away."""
        if position.cut is None or self.tree is None:
            return self._forest(position, most_tips, spoilers)
        return whole_tree(self.tree, position.cut, self.grouping(position).colours.tolist())

    def series(self, position: Position) -> Series:
        inversions = [step - 1 for step in self.inversions(position.step)]
        marks = {"current": [position.step - 1], "bad": inversions}
        if position.cut is not None:
            marks["current"] = [self.leaving(position.cut).step - 1]
        return Series(f"height by {self.noun}", self.heights[: position.step], self.total, marks)

    def ratios(self, discrete: bool) -> Floats:
        """R for 1, 2, … n clusters, once the tree is complete."""
        assert self.tree is not None
        if discrete not in self._ratios:
            from stepclust.results.inertia import hierarchy_inertia

            self._ratios[discrete] = hierarchy_inertia(self.analyses.variables(discrete), self.tree).ratios
        return self._ratios[discrete]
