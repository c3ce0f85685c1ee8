"""A split on the plane: why this cluster, and how its two parts were found."""

import numpy as np

from stepclust.algorithms.divisive.steps import Growth, Split, Weighing
from stepclust.arrays import Floats
from stepclust.figures.map.marks import Flag, Links, Marks, Spot, link, spokes
from stepclust.scans import batches
from stepclust.text import number

_MOST_NUMBERED, _MOST_LINKED = 9, 300  # of those who join the splinter group


def choice_marks(split: Split, points: Floats) -> Marks:
    """What makes this cluster the highest."""
    members = split.members
    if isinstance(split.search, Weighing):
        centre = points[members].mean(axis=0)
        caption = f"its moment: the squared spokes add up to {number(split.height)}"
        return Marks(caption, [spokes(centre, points[members], "current")], [Spot(centre, "current")])
    for rows in batches(len(members), len(members)):
        ends = np.argwhere(split.distances.between(members[rows, None], members) == split.height)
        if len(ends):
            break
    pair = [int(members[rows][ends[0, 0]]), int(members[ends[0, 1]])]
    return Marks(
        "its diameter", [link(points[pair[0]], points[pair[1]], label=number(split.height))], flags=[Flag(pair)]
    )


def search_marks(split: Split, points: Floats) -> Marks:
    if isinstance(split.search, Growth):
        return _splinter(split, split.search, points)
    best = split.search.best[0]
    sides = zip(best.seeds, split.sides(best), ("first", "second"), strict=True)
    links = [spokes(points[seed], points[side], role) for seed, side, role in sides]
    return Marks("the two seeds ◉, and who is nearer to each", links, flags=[Flag(best.seeds)])


def _splinter(split: Split, growth: Growth, points: Floats) -> Marks:
    """Each follower is linked to the nearest of those who went before it, and the first few are numbered."""
    group = np.array([move.element for move in growth.moves[:_MOST_LINKED]])
    earlier = np.where(np.tri(len(group), k=-1), split.distances.between(group[:, None], group), np.inf)
    links = [Links(points[group[1:]], points[group[earlier[1:].argmin(axis=1)]], "current")]
    numbered = enumerate(group[1:_MOST_NUMBERED].tolist(), 2)
    turns = [Spot(points[element], "current", symbol=str(turn)) for turn, element in numbered]
    return Marks("the splinter group, in order from ◉", links, turns, [Flag(group[:1])])
