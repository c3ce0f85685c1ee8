"""stepclust map"""

from __future__ import annotations

import argparse
import shutil

import numpy as np

from stepclust.arrays import Ints
from stepclust.cli.methods import add_partition_options, load_method, load_options, load_partition
from stepclust.cli.options import add_data, load_problem
from stepclust.cli.output import Output, add_output_options, notice
from stepclust.data.problem import Problem
from stepclust.document.blocks import Paragraph
from stepclust.document.formats import render
from stepclust.document.spans import plain
from stepclust.document.symbols import ascii_label
from stepclust.errors import InputError
from stepclust.figures.map.marks import Marks
from stepclust.figures.map.plane import Plane, plane_for
from stepclust.figures.map.text import Clusters, points_figure
from stepclust.panes.points import clusters_at, marks_at
from stepclust.results.partition import NOISE, UNASSIGNED, Partition
from stepclust.stepping.algorithm import Setup
from stepclust.text import printable

EXAMPLES = """\
stepclust map countries --factors 3 --clusters 6      the manual's map, with its hulls
stepclust map countries --method dbscan --radius 0.3 --min-points 3
stepclust map rings --method single --step last       the spanning tree
stepclust map inversion --method centroid --step 1 --zone
stepclust map countries --axes 1,3 --ascii
stepclust map data.csv --partition groups.csv --output map.svg"""


def _axes(text: str) -> tuple[int, ...]:
    try:
        return tuple(int(axis) for axis in text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError("expected the numbers of two axes, such as 1,2") from None


def _step_number(text: str) -> int | str:
    if text != "last" and not text.isdecimal():
        raise argparse.ArgumentTypeError("expected the number of a step, or last")
    return text if text == "last" else int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add_partition_options(parser)
    parser.add_argument("--axes", metavar="A,B", type=_axes, help="the factors across and up (default: 1,2)")
    parser.add_argument("--step", metavar="N", type=_step_number, help="show why this step, or the last, happens")
    parser.add_argument("--zone", action="store_true", help="with --step, shade where a further point would invert")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    add_data(parser)
    add_output_options(parser, ["text", "svg"])


def run(args: argparse.Namespace) -> int:
    output, problem = Output(args), load_problem(args)
    plane = plane_for(problem, args.axes)
    clusters: Clusters | None
    names: tuple[str, ...] = ()
    if args.step is not None:
        clusters, marks = _step(args, problem, plane)
    elif (partition := _partition(args, problem)) is None:
        clusters, marks = None, Marks()
    else:
        clusters, marks, names = Clusters(partition.clusters), Marks(), partition.names
        if names:
            clusters = clusters._replace(name=names.__getitem__)
    title = f"{problem.name}, {plane.analysis}"
    if output.format == "svg":
        from stepclust.figures.map.svg import map_svg

        output.write(map_svg(plane, _coloured(clusters), title, marks, names))
        return 0

    shown = ascii_label if output.ascii_only else printable
    plane = plane.relabelled(shown)
    if clusters:
        name = clusters.name
        clusters = clusters._replace(name=lambda place: shown(name(place)))
    width = min(max(output.columns, 30), 160)
    height = min(max(shutil.get_terminal_size().lines - 4, 12), width // 3 + 4) if output.terminal else 30
    figure = points_figure(plane, width, height, clusters, marks, box=marks.focus)
    key = ", ".join(f"{element + 1} {plane.labels[element]}" for element in figure.numbered)
    notes = [Paragraph(words) for words in (marks.caption, key and f"Numbered: {key}") if words]
    drawing = map(output.styled, [[(shown(title), "strong")], *figure.lines])
    output.write([*drawing, *render(notes, "text", width, output.spell)])
    return 0


def _partition(args: argparse.Namespace, problem: Problem) -> Partition | None:
    if args.zone:
        raise InputError("The inversion zone belongs to a merge; add --step N.")
    partition = load_partition(args, problem)
    if partition is None and (args.method or args.hierarchy):
        raise InputError("A tree shows on the map only when it is cut; add --clusters, --height or --step.")
    return partition


def _step(args: argparse.Namespace, problem: Problem, plane: Plane) -> tuple[Clusters, Marks]:
    """What the app's Points pane shows at this step."""
    if args.partition is not None:
        raise InputError("--step shows a method at work, so leave out --partition.")
    method = load_method(args)
    stepped = Setup(problem, method, load_options(args, method)).run()
    notice(stepped.caution)
    step = stepped.available if args.step == "last" else args.step
    if not 0 <= step <= stepped.available:
        raise InputError(f"This run has steps 0 to {stepped.available:,}, so there is no step {step}.")
    position = stepped.at(step)
    if args.zone:
        stepped.zone(position, plane)  # the pane would only remark on what cannot be drawn
    marks = marks_at(stepped, position, plane, args.zone)
    caption = plain(stepped.sentence(position)) + (f" Drawn: {marks.caption}." if marks.caption else "")
    return clusters_at(stepped, position), marks._replace(caption=caption)


def _coloured(clusters: Clusters | None) -> Ints | None:
    """In a picture, an element that is still alone has no cluster."""
    if clusters is None or clusters.colours is None:
        return clusters.numbers if clusters else None
    shown = np.flatnonzero(np.asarray(clusters.colours) >= 0) + 1
    renumbered = np.where(np.isin(clusters.numbers, shown), np.searchsorted(shown, clusters.numbers) + 1, UNASSIGNED)
    return np.where(clusters.numbers == NOISE, NOISE, renumbered)
