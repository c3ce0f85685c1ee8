"""stepclust tree"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import replace

from stepclust.cli.methods import add_tree_options, cut_level, load_hierarchy
from stepclust.cli.options import add_data, load_problem
from stepclust.cli.output import Output, add_output_options
from stepclust.document.blocks import Block, Paragraph
from stepclust.document.delimited import csv_lines, json_line
from stepclust.document.formats import render
from stepclust.errors import InputError
from stepclust.figures.dendrogram.outline import outline, whole_tree
from stepclust.figures.dendrogram.text import draw
from stepclust.reports.trees import inversion_note, member_paragraphs, node_grid
from stepclust.results.hierarchy import Hierarchy, NodeRow
from stepclust.results.newick import newick
from stepclust.results.saved.settings import settings_record

EXAMPLES = """\
stepclust tree countries --factors 3 --normalize     MacDendro's Table 4
stepclust tree data.csv --method ward --clusters 3
stepclust tree bacteria --vertical --ascii
stepclust tree countries --clusters 3 --output tree.svg"""
_STANDING_ROWS = 22


def configure(parser: argparse.ArgumentParser) -> None:
    add_tree_options(parser)
    parser.add_argument("--vertical", action="store_true", help="draw the root at the top")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    parser.add_argument("--top", metavar="K", type=int, help="fold the text dendrogram to its top K clusters")
    add_data(parser)
    add_output_options(parser, ["text", "json", "csv", "newick", "svg"])


def run(args: argparse.Namespace) -> int:
    output = Output(args)
    if args.top is not None and args.top < 2:
        raise InputError(f"--top must be at least 2, not {args.top}.")
    problem = load_problem(args)
    tree = load_hierarchy(args, problem)
    clusters = cut_level(args, tree)
    cut = None if clusters is None else tree.cut(clusters)
    title = ", ".join(filter(None, [problem.name, "" if args.hierarchy else problem.description, tree.method]))
    if output.format == "text":
        output.write(_text(args, output, tree, clusters, title))
    elif output.format == "json":
        record = {"labels": tree.labels, "linkage": tree.linkage, "method": tree.method, "inversions": tree.inversions}
        if cut is not None:
            record["clusters"] = cut
        output.write(json_line(record | settings_record(tree.settings)))
    elif output.format == "csv":
        if cut is None:
            output.write(csv_lines([NodeRow._fields, *tree.node_table()]))
        else:
            output.write(csv_lines([("label", "cluster"), *zip(tree.labels, cut.tolist(), strict=True)]))
    elif output.format == "newick":
        output.write(newick(tree) + "\n")
    else:
        from stepclust.figures.dendrogram.svg import dendrogram_svg

        output.write(dendrogram_svg(tree, args.vertical, clusters, title))
    return 0


def _text(args: argparse.Namespace, output: Output, tree: Hierarchy, clusters: int | None, title: str) -> Iterator[str]:

    # The node table numbers the elements, so the dendrogram does too.
    digits = len(str(len(tree)))
    numbered = tuple(
        label if label == str(place) or args.vertical else f"{place:>{digits}} {label}"
        for place, label in enumerate(map(output.spell, tree.labels), 1)
    )
    shown = outline(whole_tree(replace(tree, labels=numbered), clusters), args.top or len(tree))
    rows = _STANDING_ROWS if args.vertical else 16
    drawing = draw(shown, min(output.columns, 120), rows, vertical=args.vertical)
    yield from map(output.styled, [[(title, "strong")], [], *drawing.rows, *drawing.foot, []])
    blocks: list[Block] = [node_grid(tree)]
    if tree.inversions:
        blocks.append(Paragraph(inversion_note(tree)))
    if clusters is not None:
        blocks += member_paragraphs(tree.labels, tree.cut(clusters))
    yield from render(blocks, "text", output.columns, output.spell)
