"""A step of PAM in words and in numbers."""

from collections.abc import Iterator, Sequence

import numpy as np

from stepclust.algorithms.medoids.ledger import SUMS, Ledger, ledger_of
from stepclust.algorithms.medoids.steps import Change, End, Medoids, Move, Step, Swap
from stepclust.arrays import Floats, differences
from stepclust.document.blocks import Block, Grid, Lines, Note
from stepclust.document.names import abbreviations, group_name
from stepclust.document.spans import Line, cluster_role
from stepclust.text import clip, figure, listing, number, plural

RULE = (
    "A medoid is an element that stands for its cluster, and the cost is the sum of every element's distance to its "
    "nearest medoid."
)
_CLUSTERS_SHOWN = 8
_TERMS_SHOWN = 6


def _name(step: Step, element: int) -> str:
    return clip(step.after.distances.labels[element], 20)


def sentence(step: Step) -> Line:
    if not isinstance(step, Change):
        return [("No exchange lowers the cost, so the medoids are final, at a cost of ", ""), *_cost(step.cost)]
    enters, tie = (_name(step, step.enters), "first"), ""
    if step.tied:
        winner = "first" if isinstance(step, Swap) else "last"
        tie = f" It ties with {plural(step.search.ties, 'other')}, and the {winner} wins."
    if step.gain is None:
        line = [("BUILD: ", "strong"), enters, (" has the smallest sum of distances, so is the first medoid. ", "")]
        return [*line, ("The cost is ", ""), *_cost(step.cost), (tie, "strong")]
    if step.leaves is None:
        line = [("BUILD: ", "strong"), enters, (" lowers the cost most", "")]
    else:
        leaves = (_name(step, step.leaves), "second")
        line = [("SWAP: ", "strong"), enters, (" in place of ", ""), leaves, (" lowers the cost most", "")]
    return [*line, (f", from {number(step.before.cost)} to ", ""), *_cost(step.cost), (tie, "strong")]


def _cost(cost: float) -> Line:
    return [(number(cost), "current"), (".", "")]


def assignment_sentence(step: Step) -> Line:
    medoids = listing([_name(step, medoid) for medoid in step.medoids], 4)
    if len(step.medoids) == 1:
        return [(f"Every element belongs to {medoids}, and its distances to them add up to ", ""), *_cost(step.cost)]
    return [(f"Each element joins the nearest of {medoids}. Those distances add up to ", ""), *_cost(step.cost)]


def working(step: Step) -> Iterator[Block]:
    """The gain of the best move, term by term, and the moves that came next."""
    best, weighed = step.search.best, step.search.weighed
    if not best:
        yield Note("Every element is a medoid, so there is nothing to exchange.")
        return
    if not len(step.before):
        yield Note(f"Alone, a medoid costs the sum of its distances. The best of {weighed:,}:")
        rows = [[_name(step, move.enters), number(move.cost)] for move in best]
        yield Grid(["Medoid", "Cost"], rows, roles=["current"])
        return
    yield Lines(_gain(step, best[0], ledger_of(step)))

    def row(move: Move) -> list[str]:
        leaves = [] if move.leaves is None else [_name(step, move.leaves)]
        gain = float(differences(step.before.cost, move.cost, step.before.round_off))
        return [_name(step, move.enters), *leaves, number(move.cost), figure(gain)]

    names, kind = (["In"], "addition") if best[0].leaves is None else (["In", "Out"], "exchange")
    yield Note(f"The best of {plural(weighed, kind)}:")
    roles = [] if isinstance(step, End) else ["current"]
    yield Grid([*names, "Cost", "Gain"], list(map(row, best)), text_columns=len(names), roles=roles)


def _gain(step: Step, move: Move, ledger: Ledger) -> list[Line]:
    gains, total = ledger.gains, figure(ledger.cells[-1, -1])
    title: Line = [("With ", ""), (_name(step, move.enters), "first")]
    if move.leaves is not None:
        title += [(" in place of ", ""), (_name(step, move.leaves), "second")]
    won, lost = gains[gains > 0], -gains[gains < 0]
    lines = [[*title, (":", "")], _sum(f"{plural(len(won), 'element comes', 'elements come')} nearer", won, "good")]
    if move.leaves is None:
        return [*lines, [("gain = ", ""), (total, "result")]]
    lines.append(_sum(f"{plural(len(lost), 'element goes', 'elements go')} farther", lost, "cut"))
    terms = [(number(won.sum()), "good"), (" − ", ""), (number(lost.sum()), "cut")]
    return [*lines, [("gain = ", ""), *terms, (" = ", ""), (total, "result")]]


def _sum(words: str, terms: Floats, role: str) -> Line:
    """2 elements come nearer, by 3 + 4 = 7"""
    if not len(terms):
        return [(words, "")]
    shown = " + ".join(map(number, terms[:_TERMS_SHOWN].tolist()))
    if len(terms) > _TERMS_SHOWN:
        shown += " + …"
    return [(f"{words}, by {shown} = " if len(terms) > 1 else f"{words}, by ", ""), (number(terms.sum()), role)]


def ledger_grid(step: Step) -> Grid:
    """What the app shows on the matrix, with each element's nearest medoid marked."""
    labels, ledger = step.after.distances.labels, ledger_of(step)
    header = ["", *abbreviations([labels[medoid] for medoid in ledger.medoids], 8)]
    if ledger.has_sums:
        header += SUMS
    rows = [
        [clip(label, 24), *("" if np.isnan(cell) else figure(cell) for cell in cells)]
        for label, cells in zip([*labels, "Sum"], ledger.cells.tolist(), strict=True)
    ]
    return Grid(header, rows, marked={(row, 1 + column) for row, column in enumerate(ledger.nearest.tolist())})


def colours(medoids: Medoids) -> list[int]:
    """By cluster. One keeps its colour when its medoid is exchanged."""
    return [medoids.elements.index(medoid) for medoid in medoids.by_cluster]


def clusters_table(medoids: Medoids, most: int = _CLUSTERS_SHOWN) -> Iterator[Block]:
    labels: Sequence[str] = medoids.distances.labels
    rows, to_nearest = [], medoids.to_nearest
    for cluster, medoid in enumerate(medoids.by_cluster[:most], 1):
        members = np.flatnonzero(medoids.nearest == medoid)
        names = [str(cluster), clip(labels[medoid], 16), group_name(members, labels, 26)]
        rows.append([*names, f"{len(members):,}", number(to_nearest[members].sum())])
    roles = [cluster_role(colour) for colour in colours(medoids)[:most]]
    yield Grid(["Cluster", "Medoid", "Members", "Size", "Cost"], rows, text_columns=3, roles=roles)
    if len(medoids) > most:
        yield Note(f"Not listed: {plural(len(medoids) - most, 'more cluster')}.")
