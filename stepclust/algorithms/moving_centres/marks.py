"""A step of moving centres on the plane: each centre's region and trail, and who changes sides."""

from collections.abc import Sequence

import numpy as np

from stepclust.algorithms.moving_centres.steps import End, Seeding, Start, Step, Transfer
from stepclust.arrays import Floats
from stepclust.document.spans import cluster_role
from stepclust.figures.map.marks import Flag, Links, Marks, Spot, link, nearest_of, path
from stepclust.figures.map.plane import Plane

_MOST_TRAILS = 16


def first_centres(step: Step, plane: Plane) -> Floats | None:
    """Where the centres were put, if the run began with centres and not with a partition."""
    initial = step.state.initial
    if initial.placings:
        return plane.points[[placing.best.element for placing in initial.placings]]
    space = step.state.space
    if (
        initial.centres is not None
        and space.points.shape[1] == 2
        and np.allclose(space.points + space.origin, plane.points)
    ):
        return initial.centres
    return None  # given centres cannot be placed on another plane than their own


def centre_marks(step: Step, plane: Plane, means: Sequence[Floats]) -> Marks:
    """`means` has the centres on this plane, for each iteration up to the step's."""
    placed = first_centres(step, plane)
    stages = list(means) if placed is None else [placed, *means]
    if isinstance(step, Seeding):
        stages = [stages[0][: step.cluster]]
    elif isinstance(step, Start):
        stages = stages[:1]
    centres = stages[-1]
    spots = [Spot(point, cluster_role(place), f"c{place + 1}") for place, point in enumerate(centres)]
    links: list[Links] = []
    if len(stages) > 1:
        trails = np.stack(stages, axis=1)[:_MOST_TRAILS]
        links = [path(trail, cluster_role(place)) for place, trail in enumerate(trails)]
    regions = nearest_of(plane, centres, range(len(centres)))
    marks = Marks("the centres ✚", links, spots, regions=regions, hulls=regions is None)
    if isinstance(step, Seeding):
        return marks._replace(caption=f"centre {step.cluster} is put on an element")
    if isinstance(step, Start):
        return marks
    if isinstance(step, End):
        return marks._replace(caption="the centres ✚, and their trails")
    movers = step.state.movers
    waiting = Flag(movers[step.clusters[movers] != step.state.nearest[movers]], "○", "", named=False, spoiler=True)
    if not isinstance(step, Transfer):
        return marks._replace(
            caption="○ is nearer to another centre" if len(movers) else marks.caption, flags=[waiting]
        )
    move = link(plane.points[step.element], centres[step.target - 1])
    caption = f"◉ changes sides, to centre {step.target}"
    return marks._replace(caption=caption, links=[*links, move], flags=[waiting, Flag([step.element])])
