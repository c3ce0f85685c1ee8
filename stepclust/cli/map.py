"""stepclust map"""

from __future__ import annotations

import argparse
import shutil

from stepclust.cli.methods import add_partition_options, load_partition
from stepclust.cli.options import add_data, load_problem
from stepclust.cli.output import Output, add_output_options
from stepclust.document.blocks import Paragraph
from stepclust.document.formats import render
from stepclust.document.symbols import ascii_label
from stepclust.errors import InputError
from stepclust.figures.map.plane import factor_plane
from stepclust.figures.map.text import factor_map
from stepclust.text import printable

EXAMPLES = """\
stepclust map countries --factors 3 --clusters 6      the manual's map, with its hulls
stepclust map countries --method dbscan --radius 0.3 --min-points 3
stepclust map countries --axes 1,3 --ascii
stepclust map data.csv --partition groups.csv --output map.svg"""


def _axes(text: str) -> tuple[int, ...]:
    try:
        return tuple(int(axis) for axis in text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError("expected the numbers of two axes, such as 1,2") from None


def configure(parser: argparse.ArgumentParser) -> None:
    add_partition_options(parser)
    parser.add_argument("--axes", metavar="A,B", type=_axes, help="the horizontal and vertical axes (default: 1,2)")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    add_data(parser)
    add_output_options(parser, ["text", "svg"])


def run(args: argparse.Namespace) -> int:

    output = Output(args)
    problem = load_problem(args)
    plane = factor_plane(problem.axes, args.axes)
    partition = load_partition(args, problem)
    if partition is None and (args.method or args.hierarchy):
        raise InputError("A tree shows on the map only when it is cut; add --clusters or --height.")
    clusters, names = (None, ()) if partition is None else (partition.clusters, partition.names)
    title = f"{problem.name}, {plane.analysis}"
    if output.format == "svg":
        from stepclust.figures.map.svg import map_svg

        output.write(map_svg(plane, clusters, title, names))
        return 0

    shown = ascii_label if output.ascii_only else printable
    plane = plane.relabelled(shown)
    width = min(max(output.columns, 30), 160)
    height = min(max(shutil.get_terminal_size().lines - 4, 12), width // 3 + 4) if output.terminal else 30
    numbered: list[int] = []

    def name(place: int) -> str:
        return shown(names[place]) if names else str(place + 1)

    lines = factor_map(plane, width, height, clusters=clusters, name=name, key=numbered)
    key = ", ".join(f"{element + 1} {plane.labels[element]}" for element in numbered)
    drawing = map(output.styled, [[(shown(title), "strong")], *lines])
    output.write([*drawing, *render([Paragraph(f"Numbered: {key}")] if key else [], "text", width)])
    return 0
