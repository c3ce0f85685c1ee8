"""An agglomerative run. A merge has three beats: find the smallest cell, work out the new row, shrink."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from stepclust.algorithms.agglomerative import explaining as story
from stepclust.algorithms.agglomerative.algorithm import agglomerate
from stepclust.algorithms.agglomerative.history import History
from stepclust.algorithms.agglomerative.names import Names
from stepclust.algorithms.agglomerative.steps import Merge
from stepclust.algorithms.agglomerative.strategy.strategy import Strategy
from stepclust.arrays import Floats, Ints
from stepclust.document.spans import CLUSTER_COLOURS, Line, Span, cluster_role
from stepclust.figures.dendrogram.outline import Branch, Forest
from stepclust.results.hierarchy import Hierarchy
from stepclust.stepping.run import Setup
from stepclust.stepping.tree_run import Colouring, TreeRun
from stepclust.stepping.views import Cell, Grouping, Judgement, MatrixView, Position, Working
from stepclust.text import number, plural

FIND, UPDATE, SHRINK = range(3)


class MergeRun(TreeRun):
    noun = "merge"
    beats = ("find the pair", "update", "shrink")
    main_beat = UPDATE
    panes = {
        "matrix": "Matrix",
        "tree": "Tree",
        "working": "Update",
        "monotonicity": "Monotonicity",
        "heights": "Heights",
        "inertia": "Inertia",
        "map": "Map",
        "ratio": "R",
    }
    question = "Which pair merges next?"

    history: History
    names: Names

    def __init__(self, setup: Setup, strategy: Strategy) -> None:
        super().__init__(setup)
        self.strategy = strategy
        self.merges: list[Merge] = []
        self._colours: Ints | None = None

    def _compute(self) -> Iterator[None]:
        for merge in agglomerate(self.problem.distances, self.strategy):
            if not self.merges:
                self.history, self.names = merge.history, Names(merge.history)
            self.merges.append(merge)
            self._arrived(merge.height, merge.inversion, merge.tied, (merge.left, merge.right))
            yield
        tree = Hierarchy(self.problem.labels, self.history.children, self.heights, str(self.strategy))
        colours, colouring = [0] * (2 * self.count - 1), Colouring()
        for merge in reversed(self.merges):
            parts = colouring.split(colours[merge.node], merge.left_size, merge.right_size)
            colours[merge.left], colours[merge.right] = parts
        _ = tree.order  # worked out here, and not at a key press
        self._colours, self.tree = np.array(colours), tree

    def leaving(self, clusters: int) -> Position:
        return self.before_next(self.count - clusters)

    def colour(self, nodes: Ints | int) -> Ints:
        colours = self.history.first[nodes] % CLUSTER_COLOURS if self._colours is None else self._colours[nodes]
        return np.asarray(colours)

    def _role(self, node: int) -> str:
        return cluster_role(int(self.colour(node))) if node >= self.count else ""

    def merge_at(self, position: Position) -> Merge | None:
        return self.merges[position.step - 1] if position.step else None

    def _sentence(self, position: Position) -> Line:
        merge = self.merge_at(position)
        if merge is None:
            start = f"Each of the {self.count:,} elements is a cluster of its own. The closest two merge first. "
            return [(start + story.scale_note(self.strategy), "")]
        return (story.found, story.merged, story.shrunk)[position.beat](merge, self.names)

    def nodes(self, position: Position) -> Ints:
        """The clusters that head the matrix's rows."""
        return self.history.alive(position.step - (position.step > 0 and position.beat != SHRINK))

    def _matrix(self, position: Position) -> MatrixView:
        merge, history, names, nodes = self.merge_at(position), self.history, self.names, self.nodes(position)
        count, extra = len(nodes), merge is not None and position.beat == UPDATE
        tags: dict[int, Span] = {}
        pair: list[int] = []
        if merge and position.beat == SHRINK:
            tags = {int((nodes == merge.node).argmax()): ("→", "result")}
        elif merge:
            pair = [int((nodes == node).argmax()) for node in (merge.left, merge.right)]
            tags = {pair[0]: ("i", "first"), pair[1]: ("j", "second")}
            if extra:
                tags[count], nodes = ("→", "result"), np.append(nodes, merge.node)

        def values(rows: Ints, columns: Ints) -> Floats:
            blank = (rows[:, None] == columns) | ((rows[:, None] == count) & np.isin(columns, pair))
            return np.where(blank, np.nan, history.between(nodes[rows, None], nodes[columns]))

        def explain(cell: Cell) -> Line:
            first, second = (int(nodes[place]) for place in cell)
            if cell[0] == count and cell[1] in pair:
                return [(f"{names.short(second)} is now part of {names.short(first)}.", "")]
            return story.origin_of_cell(self.merges, first, second, names, self.problem.measure)

        def label(place: int, heading: bool = False) -> Span:
            node = int(nodes[place])
            return (names.short if heading else names.row)(node), self._role(node)

        return MatrixView(
            story.SCALES[self.strategy.scale],
            count,
            count,
            values,
            label,
            lambda place: label(place, True),
            explain,
            marked=lambda row: [place for place in pair if place != row] if row in pair else (),
            tag=lambda row: tags.get(row, ("", "")),
            extra_row=extra,
            pinned=list(tags),
            focus=(pair[0], pair[1]) if pair else next(((place, place) for place in tags), None),
        )

    def _working(self, position: Position) -> Working:
        merge, names = self.merge_at(position), self.names
        formula: Line = [("d(k,i∪j)", "result"), (" = ", ""), *story.FORMULA]
        if merge is None:
            return Working([formula, [], *story.strategy_lines(self.strategy)])
        others = merge.others
        if not len(others):
            return Working([formula, story.sides(merge, names), [], [("No other cluster is left to update.", "dim")]])
        by_size = "nk" in self.strategy.names
        used = next(iter(merge.coefficients.values()))
        coefficients = story.formula_list(self.strategy) if by_size else story.coefficient_list(used)
        head = [formula, story.sides(merge, names), [(coefficients, "strong")]]
        if position.beat == FIND:
            return Working([*head, [], [(f"Next, the distance to {plural(len(others), 'other cluster')}.", "dim")]])
        results = self.history.between(merge.node, others)
        if results.min() < 0:
            head.append([(story.negative_note(self.strategy), "bad")])

        def rows(start: int, stop: int) -> list[Line]:
            return story.update_lines(merge.updates_for(others[start:stop]), names, self._role, by_size)

        lowest = int(results.argmin())
        return Working(head, len(others), rows, lowest if results[lowest] < merge.value else None)

    def _shown_merges(self, position: Position) -> int:
        return position.step - (position.step > 0 and position.beat == FIND)

    def _grouping(self, position: Position, lone_colours: bool) -> Grouping:
        merges, history, count = self._shown_merges(position), self.history, self.count
        nodes, merged_at = history.alive(merges), history.merged_at[: count + merges]
        owner = np.where(merged_at < merges, count + merged_at, np.arange(count + merges))
        for _ in range(merges.bit_length()):
            owner = owner[owner]
        numbers = np.zeros(count + merges, dtype=np.int64)
        numbers[nodes] = np.arange(1, len(nodes) + 1)
        clusters = numbers[owner[:count]]
        colours = np.where((nodes >= count) | lone_colours, self.colour(nodes), -1)

        def name(place: int) -> str:
            return self.names.row(int(nodes[place]))

        merge = self.merge_at(position)
        if merge is None or lone_colours:
            return Grouping(clusters, colours, name)
        ends = merge.left, merge.right
        lone = [node for node in ends if node < count]
        if position.beat == FIND:
            return Grouping(clusters, colours, name, highlighted=lone)
        parts = tuple((self.names.short(node), history.members(node)) for node in ends)
        return Grouping(clusters, colours, name, int(numbers[merge.node]) - 1, parts, lone)

    def _forest(self, position: Position, most_tips: int, spoilers: bool) -> Forest:
        history, count, merge = self.history, self.count, self.merge_at(position)
        current = [] if merge is None else [merge.left, merge.right] if position.beat == FIND else [merge.node]
        roots = history.alive(self._shown_merges(position))
        if count > most_tips and len(roots) > (room := max(most_tips // 2, 2)):
            weights = np.where(np.isin(roots, current), count + 1, history.size[roots])
            roots = roots[np.sort(np.argsort(-weights, kind="stable")[:room])]
        if self.tree is not None and spoilers:
            roots = roots[np.argsort(self.tree.starts[roots])]

        def branch(node: int) -> Branch:
            label = self.problem.labels[history.first[node]]
            if node < count:
                return Branch(1, label)
            made = self.merges[node - count]
            name = "" if self.names.joined else self.names.short(node)
            return Branch(made.size, label, name, (made.left, made.right), made.height, node)

        left_out = count - int(history.size[roots].sum())
        # Against the final height of a large tree, most of its merges would have no length at all.
        scale = self.scale(max(position.step, 1) if count > most_tips else None)
        if not spoilers:
            farthest = self.strategy.scale.height(self.strategy.scale.of(np.array([history.distances.largest]))[0])
            seen = self.heights[: self._shown_merges(position)]
            scale = float(seen.min(initial=0)), float(seen.max(initial=farthest))
        return Forest(roots.tolist(), branch, self._role, *scale, current, current, left_out=left_out)

    def judge(self, step: int, cell: Cell) -> Judgement:
        merge, nodes = self.merges[step - 1], self.history.alive(step - 1)
        first, second = (int(nodes[place]) for place in cell)
        value = float(self.history.between(first, second))
        if {first, second} == {merge.left, merge.right}:
            return Judgement(True, "Right.")
        if first == second:
            return Judgement(False, "A cluster cannot merge with itself.")
        if merge.ties_with(value):
            return Judgement(True, "Right: that pair ties for the smallest distance.")
        return Judgement(False, f"That cell is {number(value)}, and there is a smaller one.")
