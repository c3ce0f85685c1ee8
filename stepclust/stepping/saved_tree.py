"""A tree from a file, to be stepped through without the method that made it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from stepclust.data.problem import Problem
from stepclust.document.blocks import Block, Paragraph
from stepclust.document.spans import Line, Span, cluster_role
from stepclust.errors import InputError
from stepclust.figures.dendrogram.outline import Forest, whole_tree
from stepclust.figures.map.marks import Marks
from stepclust.figures.map.plane import Plane
from stepclust.results.hierarchy import Hierarchy
from stepclust.stepping.algorithm import TreeAlgorithm
from stepclust.stepping.exercises import Setter
from stepclust.stepping.options import Options
from stepclust.stepping.questions import Question
from stepclust.stepping.tree_run import Colouring, TreeRun, holders
from stepclust.stepping.views import Grouping, MatrixView, Position, distance_in_words, distances_between
from stepclust.stepping.watching import Watcher, unwatched
from stepclust.text import number

_NO_WORKING = "A saved tree holds its merges and their heights, but not how they were worked out."


class SavedTree(TreeAlgorithm):
    NAMES = {}

    def __init__(self, tree: Hierarchy) -> None:
        super().__init__(tree.method)
        self.tree = tree

    @property
    def squares(self) -> bool:
        return False

    def suits(self, problem: Problem) -> bool:
        return problem.labels == self.tree.labels

    def hierarchy(self, problem: Problem, watch: Watcher = unwatched) -> Hierarchy:
        return self.tree

    def start(self, problem: Problem, options: Options) -> SavedRun:
        return SavedRun(problem, self.tree)

    def setter(self) -> Setter:
        raise InputError(_NO_WORKING)


class SavedRun(TreeRun[int]):
    """A step is the node that a merge makes."""

    noun = "merge"
    panes = {
        "matrix": "Matrix",
        "tree": "Tree",
        "working": "Members",
        "heights": "Heights",
        "inertia": "Inertia",
        "map": "Points",
        "ratio": "R",
    }

    def __init__(self, problem: Problem, saved: Hierarchy) -> None:
        super().__init__(problem, saved.method)
        self._saved = saved
        self._colours = Colouring.by_node(saved)

    def steps(self) -> Iterator[int]:
        return iter(range(self.count, 2 * self.count - 1))

    def record(self, step: int, detailed: bool = False) -> dict[str, Any]:
        raise InputError(_NO_WORKING)

    def worksheet(self, steps: Iterable[int], matrices: bool = True) -> Iterator[Block]:
        raise InputError(_NO_WORKING)

    def _compute(self) -> Iterator[None]:
        _ = self.problem.distances  # worked out here, and not at a key press
        saved, inversions = self._saved, set(self._saved.inversions)
        for merge, (left, right) in enumerate(saved.children.tolist()):
            self._arrived(saved.heights[merge], merge in inversions, False, (left, right))
        self.tree = saved
        yield

    def leaving(self, clusters: int) -> Position:
        return Position(self.count - clusters)

    def _made(self, position: Position) -> tuple[int, list[int]]:
        """The node of this step, and its two children."""
        return self.count + position.step - 1, self._saved.children[position.step - 1].tolist()

    def _sentence(self, position: Position) -> Line:
        if not position.step:
            return [(f"Each of the {self.count:,} elements is a cluster of its own. {_NO_WORKING}", "")]
        (node, (left, right)), name = self._made(position), self._saved.name
        merge = f"{name(left)} and {name(right)} merge into {name(node)} at height "
        return [(merge, ""), (number(self.heights[position.step - 1]), "current"), (".", "")]

    def _explain(self, position: Position) -> Iterable[Block]:
        if not position.step:
            return [Paragraph(_NO_WORKING)]
        return self.explain(position._replace(cut=self.count - position.step))

    def _matrix(self, position: Position) -> MatrixView:
        problem = self.problem

        def label(element: int) -> Span:
            return problem.labels[element], ""

        return MatrixView(
            "distances between the elements",
            self.count,
            self.count,
            lambda rows, columns: distances_between(problem.distances, rows, columns),
            label,
            label,
            lambda cell: distance_in_words(problem, *cell),
        )

    def _grouping(self, position: Position, lone_colours: bool) -> Grouping:
        saved, nodes = self._saved, self._saved.nodes_at(self.count - position.step)
        colours = np.where((nodes >= self.count) | lone_colours, self._colours[nodes], -1)
        grouping = Grouping(saved.cut(len(nodes)), colours, lambda place: saved.name(int(nodes[place])))
        if not position.step:
            return grouping
        node, children = self._made(position)
        parts = tuple((saved.name(child), saved.members(child)) for child in children)
        return grouping._replace(current=int((nodes == node).argmax()), parts=parts)

    def _forest(self, position: Position, most_tips: int, spoilers: bool, marked: Sequence[int]) -> Forest:
        """The whole tree is known from the start, so it is all in view, with the clusters so far in colour."""
        colours = self._grouping(position, False).colours
        nodes = self._saved.nodes_at(len(colours))
        roles = dict(zip(nodes[colours >= 0].tolist(), map(cluster_role, colours[colours >= 0].tolist()), strict=True))
        current = [self._made(position)[0]] if position.step else []
        tree = self._saved
        forest = replace(whole_tree(tree), role=lambda node: roles.get(node, ""), current=current)
        return replace(forest, marked=holders(marked, tree.labels, tree.order, tree.starts, tree.sizes))

    def _marks(self, position: Position, plane: Plane) -> Marks:
        return Marks()

    def questions(self, step: int) -> list[Question]:
        return []
