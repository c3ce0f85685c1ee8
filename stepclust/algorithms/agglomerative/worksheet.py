"""An agglomerative run written out in full: as a worked solution, or as records for other programs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from stepclust.algorithms.agglomerative import explaining as story
from stepclust.algorithms.agglomerative.history import History
from stepclust.algorithms.agglomerative.names import Names
from stepclust.algorithms.agglomerative.steps import Merge
from stepclust.document.blocks import Block, Grid, Heading, Lines, Paragraph
from stepclust.document.names import abbreviations
from stepclust.document.spans import plain
from stepclust.document.worked import MOST_ROWS
from stepclust.text import first_numbers, number, plural

# With more than MOST_ROWS other clusters, only this many of the new distances are worked.
_SMALLEST_WORKED = 5


def record(merge: Merge, updates: bool = False) -> dict[str, Any]:
    cause = merge.cause
    fields = {
        "kind": merge.kind,
        "step": merge.index,
        "left": merge.left,
        "right": merge.right,
        "node": merge.node,
        "size": merge.size,
        "left_size": merge.left_size,
        "right_size": merge.right_size,
        "height": merge.height,
        "value": merge.value,
        "scale": merge.strategy.scale.name.lower(),
        "inversion": merge.inversion,
        "cause": cause and {"step": cause.index, "k": cause.k},
        "tied": merge.tied,
        "tied_pairs": merge.tied_pairs,
        "coefficients": [{"nk": nk, **used._asdict()} for nk, used in merge.coefficients.items()],
        "conditions": [{"name": each.name, "holds": each.holds, "slack": each.slack} for each in merge.conditions],
    }
    if updates:
        fields["updates"] = [
            {"k": each.k, "nk": each.nk, "d_ki": each.d_ki, "d_kj": each.d_kj, "result": each.result}
            for each in merge.updates
        ]
    return fields


def matrix_grid(history: History, merges: int, pair: tuple[int, int] | None = None) -> Grid:
    """The lower triangle after this many merges, with the cell of `pair` marked."""
    names, nodes = Names(history), history.alive(merges)
    values, order = history.between(nodes[:, None], nodes).tolist(), nodes.tolist()
    rows = [
        [names.row(node), *map(number, row[:place]), *[""] * (len(order) - 1 - place)]
        for place, (node, row) in enumerate(zip(order, values, strict=True))
    ]
    heads = abbreviations([names.short(node) for node in order], 20 if names.joined else 6)[:-1]
    marked = [(order.index(pair[1]) - 1, order.index(pair[0]) + 1)] if pair else []
    return Grid(["", *heads], rows[1:], marked=marked)


def worksheet(merges: Iterable[Merge], matrices: bool = True) -> Iterator[Block]:
    inversions = []
    for merge in merges:
        if merge.index == 0:
            names = Names(merge.history)
            yield from _preface(merge)
        count = merge.history.count
        yield Heading(f"Merge {merge.index + 1} of {count - 1}", 2)
        if matrices and count <= MOST_ROWS:
            yield matrix_grid(merge.history, merge.index, (merge.left, merge.right))
        yield from _worked(merge, names)
        inversions += [merge.index + 1] * merge.inversion
    if inversions:
        yield Paragraph(
            f"This run had {plural(len(inversions), 'inversion')}, at merge {first_numbers(inversions, 12)}."
        )
    else:
        yield Paragraph("This run had no inversion. Whether the strategy can ever invert is for 'stepclust check'.")


def _preface(merge: Merge) -> Iterator[Block]:
    rule = "Each merge joins the closest pair, i and j, and gives every other cluster k a new distance."
    yield Paragraph(f"{rule} {story.scale_note(merge.strategy)}".strip())
    yield Lines([f"d(k, i∪j) = {plain(story.FORMULA)}", *map(plain, story.strategy_lines(merge.strategy))])


def _worked(merge: Merge, names: Names) -> Iterator[Block]:
    yield Paragraph(plain(story.merged(merge, names)))
    if len(merge.tied_pairs) > 2:
        yield Paragraph(f"The tied pairs are {story.tie_list(merge, names)}.")
    if merge.inversion:
        sentence, calculation = map(plain, story.cause_of_inversion(merge, names))
        yield Paragraph(sentence)
        yield Lines([calculation])
    others = merge.others
    if not len(others):
        return
    shown = others
    if len(others) > MOST_ROWS:
        distances = merge.history.between(merge.node, others)
        shown = others[np.sort(np.argpartition(distances, _SMALLEST_WORKED)[:_SMALLEST_WORKED])]
    updates = merge.updates_for(shown)
    by_size = "nk" in merge.strategy.names
    used = sorted({update.nk if by_size else 0: update.coefficients for update in updates}.items())
    lines = [f"ni = {merge.left_size}, nj = {merge.right_size}"]
    lines += [f"nk = {nk}:  " * by_size + story.coefficient_list(coefficients) for nk, coefficients in used]
    made = names.short(merge.node)
    lines += [f"d({names.short(update.k)}, {made}) = {plain(story.calculation(update))}" for update in updates]
    if len(shown) < len(others):
        lines.append(f"and {len(others) - len(shown):,} larger distances")
    yield Lines(lines + [plain(line) for line in story.condition_lines(merge)])
    if min(update.result for update in updates) < 0:
        yield Paragraph(story.negative_note(merge.strategy))
