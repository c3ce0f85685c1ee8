"""A run of PAM written out in full: as a worked solution, or as records for other programs."""

from collections.abc import Iterable, Iterator
from typing import Any

from stepclust.algorithms.medoids.explaining import RULE, clusters_table, ledger_grid, sentence, working
from stepclust.algorithms.medoids.steps import Change, End, Step
from stepclust.document.blocks import MOST_ROWS, Block, Heading, Paragraph


def record(step: Step) -> dict[str, Any]:
    fields: dict[str, Any] = {"kind": step.kind, "step": step.index, "medoids": step.medoids, "cost": step.cost}
    if isinstance(step, Change):
        fields |= {"enters": step.enters, "leaves": step.leaves, "gain": step.gain, "tied": step.tied}
    else:
        fields["clusters"] = step.clusters
    return {**fields, "candidates": [move._asdict() for move in step.search.best]}


def worksheet(steps: Iterable[Step], matrices: bool = True) -> Iterator[Block]:
    yield Paragraph(f"{RULE} BUILD adds the medoids one at a time, and SWAP then exchanges them while that helps.")
    for step in steps:
        yield Heading("Result" if isinstance(step, End) else f"Step {step.index + 1}", 2)
        yield Paragraph(sentence(step))
        if matrices and len(step.after.distances) <= MOST_ROWS and isinstance(step, Change):
            yield ledger_grid(step)
        yield from working(step)
        if isinstance(step, End):
            yield from clusters_table(step.after, MOST_ROWS)
