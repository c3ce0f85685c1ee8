"""A run of moving centres. Its matrix holds the distances from the elements to the centres."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np

from stepclust.algorithms.moving_centres import explaining, worksheet
from stepclust.algorithms.moving_centres.algorithm import iterate
from stepclust.algorithms.moving_centres.restarts import best_start
from stepclust.algorithms.moving_centres.steps import Emptied, Iteration, Reassignment, Step, Steps
from stepclust.arrays import Floats, tie_limit
from stepclust.data.problem import Problem
from stepclust.document.blocks import Block
from stepclust.document.spans import Line, Span, cluster_role
from stepclust.results.moments import cluster_means
from stepclust.stepping.options import Options
from stepclust.stepping.questions import CellQuestion, Judgement, Question, right, wrong
from stepclust.stepping.run import Run
from stepclust.stepping.views import Cell, Centres, Grouping, MatrixView, Position, Series
from stepclust.stepping.watching import unwatched
from stepclust.text import number, plural


def _mover(step: Step) -> list[int]:
    return [step.element] if isinstance(step, Reassignment | Emptied) else []


class CentresRun(Run[Step]):
    panes = {"matrix": "Distances", "working": "Step", "heights": "R", "inertia": "Inertia", "map": "Map"}
    notable_steps = "emptied cluster"

    def __init__(self, problem: Problem, method: str, options: Options) -> None:
        super().__init__(problem, method, options)
        self._steps = Steps()
        self._ratios: list[float] = []

    def _iterations(self) -> Iterator[Iteration]:
        initial, _ = best_start(self.problem, self.options, unwatched)
        return iterate(self.problem.points, initial, self.problem.labels)

    def steps(self) -> Iterator[Step]:
        return chain.from_iterable(self._iterations())

    def record(self, step: Step, detailed: bool = False) -> dict[str, Any]:
        return worksheet.record(step)

    def worksheet(self, steps: Iterable[Step], matrices: bool = True) -> Iterator[Block]:
        return worksheet.worksheet(steps, self.problem.labels, matrices)

    @property
    def _count(self) -> int:
        return len(self._steps.iterations[0].means.sizes)

    def _compute(self) -> Iterator[None]:
        """Only the iterations are kept. The start is a step too, and stands at position 0."""
        for iteration in self._iterations():
            self._steps.append(iteration)
            self._ratios.append(iteration.ratio)
            self.notable += range(len(self._steps) - len(iteration.refills), len(self._steps))
            self.available = len(self._steps) - 1
            yield

    @property
    def matrix_shape(self) -> tuple[int, int]:
        # Its few columns deserve more digits than a square matrix gets.
        return len(self.problem), 2 * self._count

    def sentence(self, position: Position) -> Line:
        return [(explaining.sentence(self._steps[position.step], self.problem.labels), "")]

    def explain(self, position: Position) -> Iterator[Block]:
        return explaining.working(self._steps[position.step], self.problem.labels)

    def matrix(self, position: Position) -> MatrixView:
        step, labels = self._steps[position.step], self.problem.labels
        clusters, mover = step.clusters, _mover(step)

        def label(element: int) -> Span:
            return labels[element], cluster_role(clusters[element] - 1)

        def explain(cell: Cell) -> Line:
            element, centre = cell
            size = plural(int(step.state.means.sizes[centre]), "member")
            return [
                (f"{labels[element]} to centre {centre + 1}", "strong"),
                (f", the mean of that cluster's {size} when this iteration began: ", ""),
                (number(step.distances_of([element])[0, centre]), "result"),
                (f". It is now in cluster {clusters[element]}.", ""),
            ]

        return MatrixView(
            "to each centre; [its own]",
            len(labels),
            self._count,
            lambda rows, columns: step.distances_of(rows)[:, columns],
            label,
            lambda centre: (f"c{centre + 1}", cluster_role(centre)),
            explain,
            marked=lambda element: [clusters[element] - 1],
            mark_role="strong",
            tag=lambda element: ("→", "current") if element in mover else ("", ""),
            focus=(mover[0], int(clusters[mover[0]]) - 1) if mover else None,
            symmetric=False,
        )

    def grouping(self, position: Position) -> Grouping:
        step = self._steps[position.step]
        clusters, mover = step.clusters, _mover(step)
        current = int(clusters[mover[0]]) - 1 if mover else None
        colours = np.arange(self._count)
        return Grouping(clusters, colours, lambda place: f"Cluster {place + 1}", current, highlighted=mover)

    def centres(self, position: Position, points: Floats) -> Centres:
        means, _ = cluster_means(points, self._steps[position.step].state.clusters, self._count)
        return Centres(means, [f"c{centre + 1}" for centre in range(self._count)])

    def series(self, position: Position) -> Series:
        done = self._steps[position.step].iteration
        ratios = np.array(self._ratios[:done])
        return Series(f"R by iteration: {number(ratios[-1])}", ratios, len(self._ratios), {"current": [done - 1]})

    def questions(self, step: int) -> list[Question]:
        if not isinstance(self._steps[step], Reassignment):
            return []

        def words(cell: Cell) -> str:
            return f"{self.problem.labels[cell[0]]}, to centre {cell[1] + 1}"

        prompt = "Who moves? Pick an element's distance to the centre that it goes to."
        before = self.before_next(step - 1)
        return [CellQuestion(prompt, before, self.matrix(before), lambda cell: self._judge(step, cell), words)]

    def _judge(self, step: int, cell: Cell) -> Judgement:
        before, (element, centre) = self._steps[step - 1], cell
        distances, own = before.distances_of([element])[0], before.clusters[element] - 1
        if distances[own] <= tie_limit(float(distances.min())):
            return wrong(f"{self.problem.labels[element]} stays: no centre is nearer than its own.")
        if distances[centre] > tie_limit(float(distances.min())):
            return wrong(f"{self.problem.labels[element]} does move, but to a nearer centre than that.")
        later = element != _mover(self._steps[step])[0]
        return right(f"{self.problem.labels[element]} moves too, in its turn." if later else "")
