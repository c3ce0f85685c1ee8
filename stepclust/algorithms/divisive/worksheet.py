"""A divisive run written out in full: as a worked solution, or as records for other programs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from stepclust.algorithms.divisive.explaining import difference, sentence, shows_moments, working
from stepclust.algorithms.divisive.steps import Growth, Split, Weighing
from stepclust.document.blocks import MOST_ROWS, Block, Grid, Heading, Note, Paragraph
from stepclust.document.names import abbreviations
from stepclust.text import clip, figure, number

_RULES = {
    "divisive": "The cluster with the largest moment is split next, and that moment is its node's height. "
    "A split of C into A and B gains M(C) − M(A) − M(B), and the candidate that gains most wins.",
    "diana": "The cluster with the largest diameter is split next, and that diameter is its node's height. "
    "Its most distant member starts a splinter group, which others join one at a time.",
}


def record(split: Split) -> dict[str, Any]:
    moments, search = shows_moments(split), split.search
    fields = {
        "kind": split.kind,
        "step": split.index,
        "method": split.method,
        "node": split.node,
        "size": split.size,
        "left": split.left.tolist(),
        "right": split.right.tolist(),
        "height": split.height,
        "inversion": split.inversion,
        "tied": split.tied,
        "rivals": [{"first": int(each.members[0]), "size": each.size, "height": each.height} for each in split.rivals],
        "moment_before": split.moment_before if moments else None,
        "moment_after": split.moment_after if moments else None,
    }
    if isinstance(search, Weighing):
        candidates = [candidate._asdict() for candidate in search.best]
        return {**fields, "candidates": candidates, "distinct": search.distinct, "ties": search.ties}
    moves = [move._asdict() for move in search.moves]
    return {**fields, "moves": moves, "refused": search.refused and search.refused._asdict()}


def worksheet(splits: Iterable[Split], labels: Sequence[str], matrices: bool = True) -> Iterator[Block]:
    small = matrices and len(labels) <= MOST_ROWS
    for split in splits:
        if split.index == 0:
            yield Paragraph(_RULES[split.method])
        yield Heading(f"Split {split.index + 1} of {len(labels) - 1}", 2)
        # The pane repeats each definition; a worksheet gives it once.
        for beat in "choose", "search":
            yield Paragraph(sentence(split, labels, beat))
            if beat == "choose" or split.size > 2:
                worked = working(split, labels, beat, split.size)
                yield from (block for block in worked if split.index == 0 or not isinstance(block, Note))
        if small and isinstance(split.search, Growth) and split.size > 2:
            yield Paragraph(
                "Every element in every round: first its mean distance to the others, then its difference. "
                "The marked element moves."
            )
            yield _rounds(split, split.search, labels)
        yield Paragraph(sentence(split, labels))
        yield from working(split, labels, "split")
        if small and split.size > 2:
            yield Paragraph("The distances, reordered so that A and B are the two marked blocks:")
            yield block_grid(split, labels)


def block_grid(split: Split, labels: Sequence[str]) -> Grid:
    """The lower triangle of the cluster's distances, left part first, with each part's own cells marked."""
    order, cut = np.concatenate([split.left, split.right]), split.parts[0].size
    values = split.distances.between(order[:, None], order).tolist()
    rows = [
        ["A" if row < cut else "B", clip(labels[element], 24), *map(number, values[row][: row + 1])]
        + [""] * (len(order) - 1 - row)
        for row, element in enumerate(order.tolist())
    ]
    marked = {(row, 2 + column) for row in range(len(order)) for column in range(0 if row < cut else cut, row + 1)}
    return Grid(["", "", *abbreviations([labels[element] for element in order], 6)], rows, 2, marked)


def _rounds(split: Split, growth: Growth, labels: Sequence[str]) -> Grid:
    members, columns = split.members.tolist(), []
    rounds = len(growth.moves) + 1 if growth.refused else len(growth.moves)
    for moves in range(rounds):
        rest, to_rest, to_group = (each.tolist() for each in split.mean_distances(moves))
        columns.append(
            dict(zip(rest, map(figure, map(difference, to_rest, to_group) if moves else to_rest), strict=True))
        )
    rows = [[clip(labels[member], 24), *(column.get(member, "") for column in columns)] for member in members]
    marked = {(members.index(move.element), column) for column, move in enumerate(growth.moves, 1)}
    return Grid(["", "Mean", *(f"Round {place}" for place in range(1, len(columns)))], rows, marked=marked)
