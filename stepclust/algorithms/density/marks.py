"""A step of DBSCAN on the plane: the circle being tested, and the core, border and noise points so far."""

import numpy as np

from stepclust.algorithms.density.history import Status
from stepclust.algorithms.density.steps import Around, Growth, Step
from stepclust.figures.map.marks import Flag, Marks, circle, spokes
from stepclust.figures.map.plane import Plane
from stepclust.text import number


def density_marks(step: Step, plane: Plane) -> Marks:
    """Core points keep the filled shapes of their clusters. A hull would hide that a cluster may have any shape."""
    statuses = step.statuses
    flags = [
        Flag(np.flatnonzero(statuses == Status.BORDER), "○", "", named=False),
        Flag(np.flatnonzero(statuses == Status.WAITING), "•", "", named=False),
    ]
    if not isinstance(step, Around):
        return Marks("filled: core  ○ border  ✕ noise", flags=flags, hulls=False)
    centre, radius = plane.points[step.element], step.history.radius
    reached = step.newcomers if isinstance(step, Growth) else step.neighbours
    links = [spokes(centre, plane.points[reached], "current")]
    if plane.norm:  # on a projection, an element inside the circle may be farther than it looks, and has no spoke
        links.append(circle(plane, centre, radius, "current"))
    caption = f"within {number(radius)} of ◉; filled: core  ○ border"
    return Marks(caption, links, flags=[*flags, Flag([step.element])], hulls=False)
