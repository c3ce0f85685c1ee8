"""DBSCAN by hand. A seed must give the same problem in every release, so change nothing here lightly."""

from collections.abc import Iterable, Iterator

import numpy as np

from stepclust.algorithms.density.explaining import rule
from stepclust.algorithms.density.history import Status
from stepclust.algorithms.density.steps import Step
from stepclust.data.problem import Problem
from stepclust.document.blocks import Block, Paragraph
from stepclust.seeds import Draw
from stepclust.stepping.exercises import Setter, drawn_distances
from stepclust.stepping.options import Options

_ROOM_FOR_BORDERS = 4  # elements; a border point needs a core point with two neighbours
_ROOM_FOR_TWO = 7  # elements: two clusters of three, and noise


class DensitySetter(Setter):
    def drawn(self, draw: Draw, size: int, name: str) -> tuple[Problem, Options]:
        """The radius ends in a half, so no distance equals it."""
        problem = drawn_distances(draw, size, name)
        smallest = np.sort(problem.distances.condensed)[:size]
        radius = float(smallest[int(draw() * size)]) + 0.5
        return problem, {"radius": radius, "min_points": 3 if size >= _ROOM_FOR_BORDERS else 2}

    def flaws(self, steps: Iterable[Step]) -> int | None:
        """A good problem has a border point, noise and, if there is room, two clusters."""
        *_, end = steps
        clusters, size = int(end.clusters.max()), len(end.clusters)
        if not clusters:
            return None
        lacking = [
            not len(end.having(Status.NOISE)),
            size >= _ROOM_FOR_BORDERS and not len(end.having(Status.BORDER)),
            size >= _ROOM_FOR_TWO and clusters < 2,
        ]
        return sum(lacking)

    def instructions(self, problem: Problem, options: Options) -> Iterator[Block]:
        yield Paragraph(
            f"{rule(options['radius'], options['min_points'])} Go through the elements in order, and grow a cluster "
            "to its end from each core point that is in none. A border point stays with the first cluster to reach it."
        )
        yield Paragraph("Say of each element whether it is core, border or noise. Then give the clusters.")
