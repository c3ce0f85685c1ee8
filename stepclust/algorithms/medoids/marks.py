"""A step of PAM on the plane: the medoids, whom they stand for, and the exchange."""

import numpy as np

from stepclust.algorithms.medoids.steps import Change, Step
from stepclust.document.spans import cluster_role
from stepclust.figures.map.marks import CENTRE, Flag, Marks, link, nearest_of, spokes
from stepclust.figures.map.plane import Plane

_MOST_WITH_SPOKES = 16  # medoids


def medoid_marks(step: Step, plane: Plane, weighing: bool) -> Marks:
    points, medoids = plane.points, step.after.elements
    links = [
        spokes(points[medoid], points[np.flatnonzero(step.after.nearest == medoid)], cluster_role(colour))
        for colour, medoid in enumerate(medoids[:_MOST_WITH_SPOKES])
    ]
    flags, caption = [Flag(medoids, CENTRE, "strong")], "the cost: all spokes to the medoids ✚"
    if weighing and isinstance(step, Change):
        flags.append(Flag([step.enters]))
        caption = "the new medoid ◉"
        if step.leaves is not None:
            links.append(link(points[step.leaves], points[step.enters]))
            flags.append(Flag([step.leaves], "○", "second"))
            caption = "the medoid moves from ○ to ◉"
    regions = nearest_of(plane, points[list(medoids)], range(len(medoids)))
    return Marks(caption, links, flags=flags, regions=regions, hulls=False)
