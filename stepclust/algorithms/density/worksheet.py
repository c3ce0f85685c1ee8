"""A run of DBSCAN written out in full: as a worked solution, or as records for other programs."""

from collections.abc import Iterable, Iterator
from typing import Any

from stepclust.algorithms.density.explaining import rule, sentence, working
from stepclust.algorithms.density.steps import CoreTest, End, Growth, Step
from stepclust.document.blocks import MOST_ROWS, Block, Heading, Note, Paragraph


def record(step: Step, detailed: bool = False) -> dict[str, Any]:
    fields: dict[str, Any] = {"kind": step.kind, "step": step.index}
    if isinstance(step, CoreTest):
        fields |= {"element": step.element, "count": step.count, "core": step.core, "cluster": step.cluster}
        if detailed:
            fields["neighbours"] = step.neighbours
    elif isinstance(step, Growth):
        fields |= {"element": step.element, "cluster": step.cluster, "newcomers": step.newcomers, "founds": step.founds}
    elif isinstance(step, End):
        fields |= {"clusters": step.clusters, "core": step.core}
    return fields


def worksheet(steps: Iterable[Step], matrices: bool = True) -> Iterator[Block]:
    for step in steps:
        history = step.history
        if step.index == 0:
            order = "Elements are tested in the order of the rows, but a cluster is grown to its end first."
            yield Paragraph(f"{rule(history.radius, history.min_points)} {order}")
        if isinstance(step, End):
            yield Heading("Result", 2)
        yield Paragraph(sentence(step))
        if isinstance(step, End) or (matrices and len(history.distances) <= MOST_ROWS):
            yield from (
                block for block in working(step, MOST_ROWS) if isinstance(step, End) or not isinstance(block, Note)
            )
