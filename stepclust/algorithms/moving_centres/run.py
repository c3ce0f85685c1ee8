"""A run of moving centres. Its matrix holds the distances from the elements to the centres."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from stepclust.algorithms.moving_centres import explaining as story
from stepclust.algorithms.moving_centres.algorithm import iterate
from stepclust.algorithms.moving_centres.start import random_start
from stepclust.algorithms.moving_centres.steps import Emptied, Reassignment, Step, Steps
from stepclust.arrays import Floats, tie_limit
from stepclust.document.spans import Line, Span, cluster_role
from stepclust.results.moments import cluster_means
from stepclust.stepping.run import Run, Setup
from stepclust.stepping.views import Cell, Grouping, Judgement, MatrixView, Position, Series, Working
from stepclust.text import number, plural

DEFAULT_CLUSTERS = 3


def _mover(step: Step) -> list[int]:
    return [step.element] if isinstance(step, Reassignment | Emptied) else []


class CentresRun(Run):
    noun = "step"
    beats = ("step",)
    main_beat = 0
    panes = {"matrix": "Distances", "working": "Step", "heights": "R", "inertia": "Inertia", "map": "Map"}
    question = "Who moves? Pick an element's distance to the centre that it goes to."

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        count = len(self.problem)
        self.initial = setup.initial or random_start(count, min(DEFAULT_CLUSTERS, count))
        self.steps = Steps()
        self._ratios: list[float] = []

    def _compute(self) -> Iterator[None]:
        for iteration in iterate(self.problem.points, self.initial, self.problem.labels):
            self.steps.append(iteration)
            self._ratios.append(iteration.ratio)
            self.notable += range(len(self.steps) - len(iteration.refills), len(self.steps))
            self.available = len(self.steps) - 1
            yield

    @property
    def matrix_shape(self) -> tuple[int, int]:
        # Its few columns deserve more digits than a square matrix gets.
        return len(self.problem), 2 * self.initial.count

    def sentence(self, position: Position) -> Line:
        return [(story.sentence(self.steps[position.step], self.problem.labels), "")]

    def working(self, position: Position) -> Working:
        lines = story.working(self.steps[position.step], self.problem.labels)
        return Working(count=len(lines), rows=lambda start, stop: lines[start:stop])

    def matrix(self, position: Position) -> MatrixView:
        step, labels = self.steps[position.step], self.problem.labels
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
            self.initial.count,
            lambda rows, columns: step.distances_of(rows)[:, columns],
            label,
            lambda centre: (f"c{centre + 1}", cluster_role(centre)),
            explain,
            marked=lambda element: [clusters[element] - 1],
            mark_role="strong",
            tag=lambda element: ("→", "current") if element in mover else ("", ""),
            focus=(mover[0], int(clusters[mover[0]]) - 1) if mover else None,
        )

    def grouping(self, position: Position) -> Grouping:
        step = self.steps[position.step]
        clusters, mover = step.clusters, _mover(step)
        current = int(clusters[mover[0]]) - 1 if mover else None
        colours = np.arange(self.initial.count)
        return Grouping(clusters, colours, lambda place: f"Cluster {place + 1}", current, highlighted=mover)

    def centres(self, position: Position, points: Floats) -> Floats:
        return cluster_means(points, self.steps[position.step].state.clusters, self.initial.count)[0]

    def series(self, position: Position) -> Series:
        done = self.steps[position.step].iteration
        ratios = np.array(self._ratios[:done])
        return Series(f"R by iteration: {number(ratios[-1])}", ratios, len(self._ratios), {"current": [done - 1]})

    def asks(self, step: int) -> bool:
        return isinstance(self.steps[step], Reassignment)

    def judge(self, step: int, cell: Cell) -> Judgement:
        before, (element, centre) = self.steps[step - 1], cell
        distances, own = before.distances_of([element])[0], before.clusters[element] - 1
        if distances[own] <= tie_limit(float(distances.min())):
            return Judgement(False, f"{self.problem.labels[element]} stays: no centre is nearer than its own.")
        if distances[centre] > tie_limit(float(distances.min())):
            return Judgement(False, f"{self.problem.labels[element]} does move, but to a nearer centre than that.")
        later = element != _mover(self.steps[step])[0]
        return Judgement(True, f"Right: {self.problem.labels[element]} moves too, in its turn." if later else "Right.")
