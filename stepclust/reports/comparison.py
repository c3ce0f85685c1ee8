"""A comparison of trees or of partitions, as a report and as a JSON record."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from stepclust.arrays import Ints
from stepclust.document.blocks import Block, Grid, Heading, Lines, Paragraph
from stepclust.results.comparison import Agreement, Comparison, Crossing, PartitionComparison
from stepclust.results.hierarchy import Hierarchy
from stepclust.results.partition import NOISE
from stepclust.text import listing, number, plural

_ADJUSTED_RAND = "The adjusted Rand index is 1 for the same partition and about 0 for unrelated ones."
_MOST_CROSSED = 31  # a table of more clusters is left to JSON


def _index(value: float | None) -> str:
    return "undefined" if value is None else f"{value:z.4f}"


def merge_phrase(tree: Hierarchy, merge: int) -> str:
    """'Austria with {France, Spain} at 0.31'"""
    names = []
    for node in tree.children[merge].tolist():
        members = [tree.labels[member] for member in tree.members(node)]
        names.append(members[0] if len(members) == 1 else f"{{{listing(members, 3)}}}")
    return f"{names[0]} with {names[1]} at {number(tree.heights[merge])}"


def parting_sentence(comparison: Comparison) -> str:
    merges, parting = len(comparison.trees[0]) - 1, comparison.parting
    if parting is None:
        return f"The trees have the same {plural(merges, 'merge')} in the same order."
    return f"The trees part at merge {parting + 1} of {merges:,}."


def comparison_report(comparison: Comparison | PartitionComparison) -> Iterator[Block]:
    return _trees(comparison) if isinstance(comparison, Comparison) else _partitions(comparison)


def _partitions(comparison: PartitionComparison) -> Iterator[Block]:
    rows = [
        [
            str(place),
            each.method,
            listing([f"{size:,}" for size in each.sizes]),
            f"{each.count:,}",
            f"{len(each.noise):,}",
        ]
        for place, each in enumerate(comparison.partitions, 1)
    ]
    yield Grid(["", "Method", "Sizes", "Clusters", "Noise"], rows, text_columns=3)
    noisy = any(len(each.noise) for each in comparison.partitions)
    yield Paragraph(_ADJUSTED_RAND + (" Noise counts as one more cluster." if noisy else ""))
    for pair in comparison.pairs:
        first, second = (comparison.partitions[place].method for place in (pair.first, pair.second))
        (index,) = pair.adjusted_rand.values()
        yield Heading(f"{first} and {second}: adjusted Rand index {_index(index)}", 2)
        if max(pair.table.shape) <= _MOST_CROSSED:
            yield Paragraph(f"The elements that each cluster of {first} (rows) shares with each of {second} (columns):")
            yield _cross_table(pair)


def _cross_table(pair: Crossing) -> Grid:
    def listed(totals: Ints) -> list[int]:
        clusters = list(range(1, len(totals)))
        return [*clusters, NOISE] if totals[NOISE] else clusters

    def name(cluster: int) -> str:
        return "noise" if cluster == NOISE else str(cluster)

    rows, columns = listed(pair.table.sum(axis=1)), listed(pair.table.sum(axis=0))
    body = [[name(row), *(f"{pair.table[row, column]:,}" for column in columns)] for row in rows]
    return Grid(["", *map(name, columns)], body)


def _trees(comparison: Comparison) -> Iterator[Block]:
    trees, parting = comparison.trees, comparison.parting

    def pair_name(pair: Agreement) -> str:
        return f"{pair.first + 1} and {pair.second + 1}"

    yield Grid(
        ["", "Method", "Cophenetic correlation", "Inversions"],
        [
            [str(place), tree.method, _index(correlation), str(len(tree.inversions))]
            for place, (tree, correlation) in enumerate(zip(trees, comparison.cophenetic, strict=True), 1)
        ],
        text_columns=2,
    )
    yield Paragraph(parting_sentence(comparison))
    if parting is not None:
        yield Lines([f"{tree.method} joins {merge_phrase(tree, parting)}" for tree in trees])
    yield Heading("Between trees", 2)
    yield Grid(
        ["Methods", "Part at merge", "Clusters in common", "Cophenetic correlation"],
        [
            [
                pair_name(pair),
                "never" if pair.parting is None else str(pair.parting + 1),
                f"{pair.shared:,} of {len(trees[0]) - 2:,}",
                _index(pair.cophenetic),
            ]
            for pair in comparison.pairs
        ],
    )
    if levels := list(comparison.pairs[0].adjusted_rand):
        yield Heading("Agreement of cuts", 2)
        yield Paragraph(_ADJUSTED_RAND)
        yield Grid(
            ["Clusters", *map(str, levels)],
            [[pair_name(pair), *(f"{pair.adjusted_rand[at]:z.2f}" for at in levels)] for pair in comparison.pairs],
        )


def comparison_record(comparison: Comparison | PartitionComparison) -> dict[str, Any]:
    if isinstance(comparison, PartitionComparison):
        return {
            "methods": [partition.method for partition in comparison.partitions],
            "clusters": [partition.clusters for partition in comparison.partitions],
            "pairs": [pair._asdict() for pair in comparison.pairs],
        }
    return {
        "methods": [tree.method for tree in comparison.trees],
        "parting": comparison.parting,
        "cophenetic": comparison.cophenetic,
        "inversions": [tree.inversions for tree in comparison.trees],
        "pairs": [asdict(pair) for pair in comparison.pairs],
    }
