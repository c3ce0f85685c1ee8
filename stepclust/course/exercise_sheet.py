"""An exercise on paper: the problem, and its worked answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from stepclust.algorithms.agglomerative.explaining import FORMULA, strategy_lines
from stepclust.algorithms.agglomerative.strategy.strategy import Scale, Strategy
from stepclust.algorithms.methods import tree_steps
from stepclust.algorithms.worksheets import records, worksheet
from stepclust.document.blocks import Block, Grid, Heading, Lines, PageBreak, Paragraph
from stepclust.document.spans import plain
from stepclust.stepping.run import Setup
from stepclust.text import number

SHEETS = ("both", "problem", "answer")
_PREPARING = {
    Scale.PLAIN: "",
    Scale.SQUARED: "First square every distance, and work on the squares; a height is the root of its cell. ",
    Scale.MOMENT: "First replace every distance d by d²/2, the inertia that merging those two would add. ",
}
_SPLITTING = {
    "divisive": (
        "A cluster's moment is the sum of d² over its pairs, divided by its size. Split the cluster with the "
        "largest moment, which is the height of its node. Each pair of its members seeds a split, the others "
        "joining the nearer seed, or the earlier one if both are as near; keep the split whose two parts have the "
        "smallest sum of moments."
    ),
    "diana": (
        "Split the cluster with the largest diameter, which is the height of its node. The member with the "
        "largest mean distance to the others starts a splinter group. Then, one at a time, move the member "
        "whose mean distance to the rest most exceeds its mean distance to the group, until none does."
    ),
}


def _steps(setup: Setup) -> list[Any]:
    return list(tree_steps(setup.problem.distances, setup.method))


def sheets(setup: Setup, which: str) -> Iterator[Block]:
    title = f"{setup.problem.name.capitalize()}: {setup.method} on {len(setup.problem)} elements"
    if which != "answer":
        yield Heading(title)
        yield from _problem(setup)
    if which == "both":
        yield PageBreak()
    if which != "problem":
        steps = _steps(setup)
        yield Heading(f"Answer to {title[0].lower()}{title[1:]}")
        heights = ", ".join(number(step.height) for step in steps)
        yield Paragraph(f"The heights, step by step: {heights}. Numbers here are rounded to four significant digits.")
        yield from worksheet(steps, setup.problem.labels)


def _problem(setup: Setup) -> Iterator[Block]:
    labels, method = setup.problem.labels, setup.method
    yield Paragraph(f"These are the distances between {len(labels)} elements.")
    square = setup.problem.distances.square().tolist()
    yield Grid(["", *labels], [[label, *map(number, row)] for label, row in zip(labels, square, strict=True)])
    if isinstance(method, Strategy):
        rule = "Merge the closest pair, i and j, and give every other cluster k its distance to the new one."
        yield Paragraph(f"{_PREPARING[method.scale]}{rule} Cluster i is the one with the earlier letter.")
        yield Lines([f"d(k, i∪j) = {plain(FORMULA)}", *map(plain, strategy_lines(method))])
        each = "merge, write down the pair, its height and the new matrix"
    else:
        yield Paragraph(_SPLITTING[method])
        each = "split, write down the two parts and the height"
    yield Paragraph(f"For each {each}. Then draw the dendrogram. No step is a tie, and two decimals are enough.")


def record(setup: Setup, which: str) -> dict[str, Any]:
    problem, steps = setup.problem, _steps(setup)
    fields = {"method": str(setup.method), "size": len(problem), "labels": problem.labels}
    question = {"distances": problem.distances.square().astype(int).tolist()}
    answer = {"heights": [step.height for step in steps], "steps": list(records(steps, updates=True))}
    return fields | (question if which != "answer" else {}) | (answer if which != "problem" else {})
