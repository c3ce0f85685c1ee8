"""A split in words and in numbers, whole or one beat at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from stepclust.algorithms.divisive.steps import Growth, Move, Split, Weighing
from stepclust.arrays import differences
from stepclust.document.blocks import Block, Grid, Lines, Note
from stepclust.document.names import group_name
from stepclust.document.spans import Line
from stepclust.results.hierarchy import node_name
from stepclust.text import clip, figure, number, plural

BEATS = ("choose", "search", "split")
# diana does not need moments, and a moment costs a pass over every pair; so they are shown up to this size.
MOST_FOR_MOMENTS = 300
_MOVES_SHOWN = 8


def sentence(split: Split, labels: Sequence[str], beat: str = "split") -> str:
    """What happened in this beat. The last beat's sentence also serves for the whole step."""
    node, measure, search = node_name(labels, split.node), _measure(split), split.search
    if beat == "choose":
        chosen, height = f"{node} {group_name(split.members, labels, 30)}", number(split.height)
        if split.index == 0:
            return f"All {split.size:,} elements start in one cluster, {node}, whose {measure} is {height}."
        if not split.rivals:
            return f"{chosen} is the only cluster left to split; its {measure} is {height}."
        if split.tied:
            return f"{chosen} ties for the largest {measure}, {height}, and has the earliest element, so is next."
        rival = number(split.rivals[0].height)
        return f"{chosen} is next: its {measure}, {height}, is the largest; the runner-up has {rival}."
    if beat == "search":
        if split.size == 2:
            return f"{node} has two members, so there is only one way to split it."
        return _weighed(split, search, labels) if isinstance(search, Weighing) else _grown(search, labels)
    left, right = (group_name(part, labels, 32) for part in (split.left, split.right))
    ending = ", and the tree is complete" if split.node == len(labels) else f", its {measure}"
    if split.inversion:
        ending = ": an inversion"
    return f"{node} splits into {left} and {right} at height {number(split.height)}{ending}."


def working(split: Split, labels: Sequence[str], beat: str, most_moves: int = _MOVES_SHOWN) -> Iterator[Block]:
    """The calculation of one beat."""
    if beat == "choose":
        return _choice(split, labels)
    if beat == "split":
        return _outcome(split, labels)
    if isinstance(split.search, Weighing):
        return _candidates(split, split.search, labels)
    return _moves(split.search, labels, most_moves)


def shows_moments(split: Split) -> bool:
    return isinstance(split.search, Weighing) or split.size <= MOST_FOR_MOMENTS


def _measure(split: Split) -> str:
    return "moment" if isinstance(split.search, Weighing) else "diameter"


def _weighed(split: Split, weighing: Weighing, labels: Sequence[str]) -> str:
    first, second = (clip(labels[seed], 18) for seed in weighing.best[0].seeds)
    tie = f", tied with {plural(weighing.ties, 'later split')}" if weighing.ties else ""
    return (
        f"Of {split.size * (split.size - 1) // 2:,} pairs of seeds, {first} and {second} give the best split: "
        f"it gains {figure(weighing.best[0].gain)}{tie}."
    )


def _grown(growth: Growth, labels: Sequence[str]) -> str:
    founder, *followers = (move.element for move in growth.moves)
    who = clip(labels[followers[0]], 24) if len(followers) == 1 else f"{len(followers):,} others"
    follow = f"{who} {'follows' if len(followers) == 1 else 'follow'}" if followers else "nobody follows"
    return f"{clip(labels[founder], 24)} is the most distant on average and starts the splinter group; {follow}."


def _choice(split: Split, labels: Sequence[str]) -> Iterator[Block]:
    measure, clusters = _measure(split), [split.cluster, *split.rivals]
    if measure == "moment":
        yield Note("The moment M(C) is the sum of d² over the pairs in C, divided by its size.")
        pairs = f"{number(split.height * split.size)} / {split.size:,}"
        yield Lines([[(f"M({node_name(labels, split.node)}) = {pairs} = ", ""), (number(split.height), "result")]])
    else:
        yield Note("A cluster's diameter is the largest distance within it.")
    rows = [[group_name(each.members, labels, 46), f"{each.size:,}", number(each.height)] for each in clusters]
    yield Grid(["Cluster", "Size", measure.capitalize()], rows, roles=["current"])


def _candidates(split: Split, weighing: Weighing, labels: Sequence[str]) -> Iterator[Block]:
    different = plural(weighing.distinct, "different split")
    yield Note(f"Each pair of members seeds a split, and the others join the nearer seed. That gives {different}.")
    rows = []
    for candidate in weighing.best:
        sides = [group_name(side, labels, 19) for side in split.sides(candidate)]
        rows.append([", ".join(clip(labels[seed], 9) for seed in candidate.seeds), *sides, figure(candidate.gain)])
    yield Grid(["Seeds", "With the first", "With the second", "Gain"], rows, text_columns=3, roles=["current"])


def _moves(growth: Growth, labels: Sequence[str], most: int) -> Iterator[Block]:
    def row(move: Move, verdict: str) -> list[str]:
        name = clip(labels[move.element], 16)
        if move.to_splinter is None:
            return [name, "starts", number(move.to_rest), "", ""]
        means = [number(move.to_rest), number(move.to_splinter)]
        return [name, verdict, *means, figure(difference(move.to_rest, move.to_splinter))]

    yield Note(
        "Mean distances. The element with the largest difference moves, for as long as that difference is above 0."
    )
    moves, hidden = growth.moves, len(growth.moves) - most
    rows = [row(move, "moves") for move in (moves if hidden <= 0 else [*moves[: most - 2], moves[-1]])]
    if hidden > 0:
        rows.insert(-1, [f"{hidden + 1:,} more", "move", "", "", ""])
    roles = ["current", *[""] * (len(rows) - 1)]
    if growth.refused:
        rows, roles = [*rows, row(growth.refused, "stays")], [*roles, "dim"]
    yield Grid(["Element", "", "To the rest", "To the group", "Difference"], rows, text_columns=2, roles=roles)
    if not growth.refused:
        yield Note("One element is left, and it stays.")


def difference(first: float, second: float) -> float:
    return float(differences(first, second))


def _outcome(split: Split, labels: Sequence[str]) -> Iterator[Block]:
    lines: list[Line] = []
    for name, role, part in zip("AB", ("first", "second"), split.parts, strict=True):
        members = group_name(part.members, labels, 44)
        lines.append([(f"{name} = ", ""), (members, role), (f", {_measure(split)} {number(part.height)}", "")])
    if shows_moments(split):
        before, after, (left, right) = split.moment_before, split.moment_after, split.parts
        lines.append([("Moment before: M(C) = ", ""), (number(before), "current")])
        terms = [(number(left.moment), "first"), (" + ", ""), (number(right.moment), "second")]
        lines.append([("Moment after: M(A) + M(B) = ", ""), *terms, (f" = {number(after)}", "")])
        lines.append(
            [(f"Gain: {number(before)} − {number(after)} = ", ""), (figure(difference(before, after)), "result")]
        )
    yield Lines(lines)
    if split.inversion:
        yield Note("Its moment is larger than its parent's, which happens only with distances that are not Euclidean.")
