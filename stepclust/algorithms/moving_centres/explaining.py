"""A step of moving centres in words and in numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from stepclust.algorithms.moving_centres.steps import Centres, Emptied, End, Reassignment, Seeding, Step, Transfer
from stepclust.arrays import Floats
from stepclust.document.blocks import Block, Grid, Lines, Note
from stepclust.document.names import group_name
from stepclust.document.spans import Line, cluster_role, line_width
from stepclust.results.moments import Moments, between_moments
from stepclust.text import clip, figure, number, plural

_PANE_COLUMNS = 70
_CLUSTERS_SHOWN = 8
_COORDINATES_SHOWN = 3


def sentence(step: Step, labels: Sequence[str]) -> str:
    state = step.state
    if isinstance(step, Seeding):
        return _seeding_sentence(step, clip(labels[step.element], 24))
    if isinstance(step, Reassignment):
        new, old = step.distances[[step.target - 1, step.source - 1]]
        return (
            f"{clip(labels[step.element], 24)} moves from cluster {step.source} to cluster {step.target}, "
            f"whose centre is nearer: {number(new)} against {number(old)}."
        )
    if isinstance(step, Emptied):
        return (
            f"Cluster {step.target} has lost every member, so it takes {clip(labels[step.element], 24)} "
            f"from cluster {step.source}: the element farthest from its own centre."
        )
    if isinstance(step, End):
        iterations = plural(step.iteration, "iteration")
        return (
            f"No element has a nearer centre, so the partition is final after {iterations}, with R = {step.ratio:.4f}."
        )
    if not isinstance(step, Centres):
        if state.initial.placings:
            return f"Each element joins its nearest centre. Start with {plural(state.initial.count, 'such cluster')}."
        return f"Start with {plural(state.initial.count, 'cluster')} from {clip(state.initial.source, 110)}."
    if state.previous is None:
        return f"Iteration 1: each cluster's centre is the mean of its members, and R = {step.ratio:.4f}."
    before, after = f"{state.ratio_of(state.previous):.4f}", f"{step.ratio:.4f}"
    change = f"from {before} to {after}" if before != after else f"a little, and is still about {after}"
    return f"Iteration {step.iteration}: the centres move to the means of their new members, and R rises {change}."


def _seeding_sentence(step: Seeding, name: str) -> str:
    opening = f"Centre {step.cluster} of {step.state.initial.count:,} goes on {name}"
    if step.cluster == 1:
        return f"{opening}, drawn at random. This is {clip(step.state.initial.source, 70)}."
    return f"{opening}: the best of {len(step.placing.candidates)} draws, which favour elements far from any centre."


def working(step: Step, labels: Sequence[str], most: int = _CLUSTERS_SHOWN) -> Iterator[Block]:
    """`most` is how many clusters a table may list."""
    if isinstance(step, Seeding):
        yield from _seeding(step, labels)
        return
    if isinstance(step, Transfer):
        yield from _transfer(step, labels, most)
    elif isinstance(step, Centres) and not isinstance(step, End):
        yield from _centres(step, most)
    else:
        yield _members(step, labels, most)
    if (hidden := step.state.initial.count - most) > 0:
        yield Note(f"Not listed: {plural(hidden, 'more cluster')}.")
    if isinstance(step, Centres):
        yield Lines(moment_lines(step.moments))
    if isinstance(step, End):
        yield Note("This is a local optimum: another start may end with a higher R.")


def moment_lines(moments: Moments) -> list[Line]:
    total, within, between = map(number, moments)
    return [
        [(f"total = within + between: {total} = ", ""), (within, "first"), (" + ", ""), (between, "second")],
        [
            ("R = between / total = ", ""),
            (between, "second"),
            (f" / {total} = ", ""),
            (f"{moments.ratio:.4f}", "result"),
        ]
        if moments.total
        else [("All the points coincide, so R is taken as 0.", "")],
    ]


def _point(coordinates: Floats) -> str:
    more = ", …" if len(coordinates) > _COORDINATES_SHOWN else ""
    return f"({', '.join(map(figure, coordinates[:_COORDINATES_SHOWN].tolist()))}{more})"


def _by_cluster(header: list[str], rows: list[list[str]]) -> Grid:
    numbered = [[str(place), *row] for place, row in enumerate(rows, 1)]
    return Grid(["Cluster", *header], numbered, text_columns=2, roles=list(map(cluster_role, range(len(rows)))))


def _members(step: Step, labels: Sequence[str], most: int) -> Grid:
    partition, sizes = step.state.partition, step.state.means.sizes[:most].tolist()
    groups = (group_name(np.flatnonzero(partition == place + 1), labels, 52) for place in range(len(sizes)))
    return _by_cluster(["Members", "Size"], [[group, f"{size:,}"] for group, size in zip(groups, sizes, strict=True)])


def _seeding(step: Seeding, labels: Sequence[str]) -> Iterator[Block]:
    best, candidates = step.placing
    if step.cluster == 1:
        yield Note("A spread start (k-means++) places the centres one by one, on elements.")
        yield Note("For the first, every element has the same chance.")
    else:
        before = step.state.initial.placings[step.cluster - 2].best.cost
        yield Note(f"Chance = d² to its nearest centre / {number(before)}, the cost so far.")
    distinct = list(dict.fromkeys(candidates))
    rows = [
        [clip(labels[each.element], 24), "kept" if each == best else "", f"{each.chance:.1%}", number(each.cost)]
        for each in distinct
    ]
    roles = [f"{cluster_role(step.cluster - 1)} strong" if each == best else "" for each in distinct]
    yield Grid(["Drawn", "", "Chance", "Cost"], rows, text_columns=2, roles=roles)
    if len(distinct) < len(candidates):
        yield Note(f"The {len(candidates)} draws gave {plural(len(distinct), 'different element')}.")
    yield Note("Cost = the sum of every element's d² to its nearest centre.")
    yield Lines([[(f"Centre {step.cluster}", "current"), (f" is at {_point(step.centres[-1])}.", "")]])


def _centres(step: Centres, most: int) -> Iterator[Block]:
    means = step.state.means
    yield Note("A cluster adds size × d²(its centre, the overall centre) to between.")
    rows = zip(step.centres[:most], means.sizes.tolist(), between_moments(*means).tolist(), strict=False)
    cells = [[_point(centre), f"{size:,}", number(between)] for centre, size, between in rows]
    yield _by_cluster(["Centre", "Size", "Between"], cells)


def _transfer(step: Transfer, labels: Sequence[str], most: int) -> Iterator[Block]:
    space, distances, centres = step.state.space, step.distances, step.centres
    point, emptied = space.points[step.element] + space.origin, isinstance(step, Emptied)
    yield Lines([[(clip(labels[step.element], 24), "current"), (f" is at {_point(point)}.", "")]])

    leaves, joins = step.source - 1, step.target - 1
    notes = {leaves: "leaves", joins: "emptied" if emptied else "nearest"}
    others = [row for row in np.argsort(distances, kind="stable")[:most].tolist() if row not in notes]
    shown = sorted([*notes, *others[: most - 2]])
    words = [notes.get(row, "") for row in shown]
    roles = [f"{cluster_role(row)} strong" if row == joins else cluster_role(row) for row in shown]
    rows = [
        [str(row + 1), word, _point(centres[row]), number(distances[row])]
        for row, word in zip(shown, words, strict=True)
    ]
    yield Grid(["Cluster", "", "Centre", "Distance"], rows, text_columns=3, roles=roles)

    row = leaves if emptied else joins
    yield Lines([_distance(space.points[step.element] - step.state.means.centres[row], row + 1, distances[row])])
    if emptied:
        yield Note("No element that can be spared is farther from its centre than that.")
    else:
        yield Note(f"Move {step.place + 1:,} of {step.state.moved:,}. The centres stay put until all have moved.")


def _distance(differences: Floats, cluster: int, result: float) -> Line:
    """to centre 2: √(3² + 4²) = 5, with as many terms as fit."""
    terms = [f"{number(abs(each))}²" for each in differences[:6].tolist()]
    while True:
        more = " + …" if len(terms) < len(differences) else ""
        line = [(f"to centre {cluster}: √({' + '.join(terms)}{more}) = ", ""), (number(result), "result")]
        if line_width(line) <= _PANE_COLUMNS:
            return line
        terms.pop()
