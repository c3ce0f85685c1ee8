"""A merge on the plane: what each strategy measures between the two clusters."""

from collections.abc import Callable
from functools import cache

import numpy as np

from stepclust.algorithms.agglomerative.steps import Merge
from stepclust.algorithms.agglomerative.strategy.parsing import parse_strategy
from stepclust.algorithms.agglomerative.strategy.strategy import Scale, Strategy
from stepclust.arrays import Floats, Ints
from stepclust.data.matrix import Distances
from stepclust.figures.map.marks import MOST_LINKS, Flag, Links, Marks, Spot, link, spokes
from stepclust.scans import batches
from stepclust.text import number, plural


class Sides:
    """The two clusters of a merge, among the points. `joined` says whether to show them as one already."""

    def __init__(self, merge: Merge, points: Floats, joined: bool) -> None:
        self.merge, self.points, self.joined = merge, points, joined
        self.left, self.right = (np.array(merge.history.members(node)) for node in (merge.left, merge.right))
        self.height = number(merge.height)

    @property
    def centres(self) -> tuple[Floats, Floats]:
        return self.points[self.left].mean(axis=0), self.points[self.right].mean(axis=0)

    @property
    def centre(self) -> Floats:
        centre: Floats = self.points[np.append(self.left, self.right)].mean(axis=0)
        return centre

    def spots(self, first: Floats, second: Floats, after: Floats | None = None) -> list[Spot]:
        """A lone element is its own centre, and keeps its own mark."""
        sides = (first, self.left, "first"), (second, self.right, "second")
        spots = [Spot(point, role) for point, members, role in sides if len(members) > 1]
        return [*spots, Spot(after, "result")] if self.joined and after is not None else spots

    @property
    def lone(self) -> Flag:
        return Flag([int(side[0]) for side in (self.left, self.right) if len(side) == 1])

    @property
    def colours(self) -> list[Flag]:
        """Two clusters that have just become one still show which was which, in the sentence's colours."""
        if not self.joined or min(len(self.left), len(self.right)) == 1:
            return []
        return [Flag(self.left, "", "first", named=False), Flag(self.right, "", "second", named=False)]


def extreme_pair(distances: Distances, left: Ints, right: Ints, farthest: bool = False) -> tuple[int, int]:
    """The closest, or the farthest, two elements with one on each side."""
    sign, found = -1 if farthest else 1, []
    for rows in batches(len(left), len(right)):
        block = sign * distances.between(left[rows, None], right)
        row, column = divmod(int(block.argmin()), len(right))
        found.append((block[row, column], int(left[rows][row]), int(right[column])))
    return min(found)[1:]


def _between_members(sides: Sides, farthest: bool) -> Marks:
    pair = extreme_pair(sides.merge.history.distances, sides.left, sides.right, farthest)
    caption = f"the {'farthest' if farthest else 'closest'} two members"
    return Marks(caption, [link(sides.points[pair[0]], sides.points[pair[1]], label=sides.height)], flags=[Flag(pair)])


def _all_pairs(sides: Sides) -> Marks:
    count = len(sides.left) * len(sides.right)
    shown = np.linspace(0, count - 1, min(count, MOST_LINKS)).astype(np.int64)
    left, right = sides.left[shown // len(sides.right)], sides.right[shown % len(sides.right)]
    pairs = Links(sides.points[left], sides.points[right], "current", faint=count > 4, label=sides.height)
    caption = f"the mean over {plural(count, 'pair')}" if count > 1 else "the closest pair"
    return Marks(caption if count <= MOST_LINKS else f"{caption}; {MOST_LINKS} are drawn", [pairs], flags=[sides.lone])


def _between_centres(sides: Sides) -> Marks:
    first, second = sides.centres
    links = [link(first, second, label=sides.height)]
    return Marks("between the centres ✚", links, sides.spots(first, second, sides.centre), [sides.lone])


def _between_midpoints(sides: Sides) -> Marks:
    first, second = (_midpoint(sides, node) for node in (sides.merge.left, sides.merge.right))
    links = [link(first, second, label=sides.height)]
    return Marks("between the midpoints ✚", links, sides.spots(first, second, (first + second) / 2), [sides.lone])


def _midpoint(sides: Sides, node: int) -> Floats:
    """Midway between the midpoints of its two parts, whatever their sizes."""
    history, midpoint, pending = sides.merge.history, np.zeros(2), [(node, 1.0)]
    while pending:
        node, weight = pending.pop()
        if node < history.count:
            midpoint += weight * sides.points[node]
        else:
            pending += [(child, weight / 2) for child in history.children[node - history.count].tolist()]
    return midpoint


def _spokes(sides: Sides) -> Marks:
    merge, points, (first, second) = sides.merge, sides.points, sides.centres
    if not sides.joined:
        links = [spokes(first, points[sides.left], "first"), spokes(second, points[sides.right], "second")]
        return Marks("before: spokes to two centres", links, sides.spots(first, second), [sides.lone], hulls=False)
    gain = merge.value if merge.strategy.scale is Scale.MOMENT else merge.value / 2
    tips = points[np.append(sides.left, sides.right)]
    links = [spokes(sides.centre, tips, "current", faint=len(tips) > 4)]
    caption = f"after: the squared spokes grow by {number(gain)}"
    return Marks(caption, links, sides.spots(first, second, sides.centre), [sides.lone], hulls=False)


def _any_rule(sides: Sides) -> Marks:
    """The line only points from one cluster to the other: its length is not their distance."""
    links = [link(*sides.centres, label=sides.height)._replace(faint=True)]
    return Marks(f"the two clusters, at {sides.height} by this rule", links, flags=[sides.lone])


@cache
def _pictures() -> dict[Strategy, Callable[[Sides], Marks]]:
    by_name: dict[str, Callable[[Sides], Marks]] = {
        "single": lambda sides: _between_members(sides, farthest=False),
        "complete": lambda sides: _between_members(sides, farthest=True),
        "average": _all_pairs,
        "centroid": _between_centres,
        "median": _between_midpoints,
        "ward": _spokes,
        "moment": _spokes,
    }
    return {parse_strategy(name): picture for name, picture in by_name.items()}


def merge_marks(merge: Merge, points: Floats, joined: bool) -> Marks:
    sides = Sides(merge, points, joined)
    marks = _pictures().get(merge.strategy, _any_rule)(sides)
    return marks._replace(flags=[*sides.colours, *marks.flags])
