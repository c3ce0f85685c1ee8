"""A moving-centres run written out in full: as a worked solution, or as records for other programs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from stepclust.algorithms.moving_centres.explaining import sentence, working
from stepclust.algorithms.moving_centres.steps import Centres, End, Seeding, Start, Step, Transfer
from stepclust.document.blocks import MOST_ROWS, Block, Grid, Heading, Lines, Paragraph
from stepclust.text import clip, number, plural

_RULE = (
    "Each iteration puts every cluster's centre at the mean of its members, and then moves every element to "
    "the nearest centre; one that is as near to its own stays. R is the share of the total moment that lies "
    "between the clusters."
)
_LINES_AT_ONCE = 1000


def record(step: Step) -> dict[str, Any]:
    fields: dict[str, Any] = {"kind": step.kind, "iteration": step.iteration}
    if isinstance(step, Transfer):
        route = {"element": step.element, "from": step.source, "to": step.target}
        return {**fields, **route, "distances": step.distances.tolist()}
    if isinstance(step, Seeding):
        candidates = [candidate._asdict() for candidate in step.placing.candidates]
        placed = {"cluster": step.cluster, "element": step.element, "centre": step.centres[-1].tolist()}
        return {**fields, **placed, "candidates": candidates}
    if isinstance(step, Start):
        fields |= {"source": step.source, "seed": step.seed}
    if isinstance(step, Centres):
        fields |= {"centres": step.centres.tolist(), "sizes": step.state.means.sizes.tolist()}
        fields |= {**step.moments._asdict(), "ratio": step.ratio}
    if isinstance(step, Start | End):
        fields["clusters"] = step.clusters.tolist()
    return fields


def worksheet(run: Iterable[Step], labels: Sequence[str], matrices: bool = True) -> Iterator[Block]:
    def worked(step: Step) -> Iterator[Block]:
        yield Paragraph(sentence(step, labels))
        yield from working(step, labels, MOST_ROWS)

    for iteration, own in groupby(run, lambda step: step.state):
        steps = iter(own)
        if iteration.number == 1:
            yield Paragraph(_RULE)
            for step in islice(steps, len(iteration.initial.placings) + 1):  # any seeding, and the start
                yield from worked(step)
        yield Heading(f"Iteration {iteration.number}", 2)
        yield from worked(centres := next(steps))
        if matrices and len(labels) <= MOST_ROWS:
            yield Paragraph("The distance from each element to each centre, with the nearest marked:")
            yield distance_grid(centres, labels, range(len(labels)))
        if iteration.moved:
            yield Paragraph(f"{plural(iteration.moved, 'element moves', 'elements move')}.")
        else:
            yield Heading("Result", 2)
        moves = (sentence(step, labels) for step in islice(steps, iteration.moved))
        while lines := list(islice(moves, _LINES_AT_ONCE)):
            yield Lines(lines)
        for step in steps:
            yield from worked(step)


def distance_grid(step: Step, labels: Sequence[str], elements: Sequence[int]) -> Grid:
    """From `elements` to every centre. The centre that each one goes to, or stays with, is marked."""
    state, distances = step.state, step.distances_of(elements).tolist()
    rows, marked = [], set()
    for place, (element, row) in enumerate(zip(elements, distances, strict=True)):
        own, nearest = int(state.partition[element]), int(state.nearest[element])
        rows.append(
            [clip(labels[element], 24), f"{own}" if own == nearest else f"{own} → {nearest}", *map(number, row)]
        )
        marked.add((place, 1 + nearest))
    return Grid(["", "Cluster", *(f"Centre {place + 1}" for place in range(state.initial.count))], rows, 2, marked)
