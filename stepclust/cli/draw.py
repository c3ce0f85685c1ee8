"""stepclust draw"""

import argparse
import os
from pathlib import Path

from stepclust.cli.launch import launch, require_terminal
from stepclust.cli.methods import add_method, add_method_options, load_method, load_options
from stepclust.cli.options import add_reading_options, read_options
from stepclust.cli.output import notice
from stepclust.course.gallery import class_count
from stepclust.data.catalogue import catalogue, shapes
from stepclust.data.problem import Problem
from stepclust.data.reading.sources import load
from stepclust.stepping.options import CLUSTERS
from stepclust.stepping.sketchpad import Sketchpad

EXAMPLES = """\
stepclust draw                                 a blank page
stepclust draw rings --method single
stepclust draw moons --method kmeans           C places a centre
stepclust draw data.csv --columns x,y --method dbscan"""


def configure(parser: argparse.ArgumentParser) -> None:
    about = f"a shape ({', '.join(shapes())}), a table of two variables, or distances that lie in a plane"
    parser.add_argument("data", metavar="DATA", nargs="?", help=about)
    add_method(parser)
    parser.add_argument("--clusters", metavar="K", type=int, help="how many (default: as many as the known classes)")
    add_method_options(parser, own=["clusters"])
    parser.add_argument("--distance", dest="metric", choices=["euclidean", "manhattan"], default="euclidean")
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    method, pad, clusters = load_method(args), Sketchpad(), args.clusters
    options = dict(load_options(args, method, ["clusters"]))
    if args.data is not None:
        problem = Problem(load(args.data, read_options(args)))
        notice(f"{problem.name}: {problem.source.summary}")
        is_file = args.data not in catalogue() and os.path.isfile(args.data)
        pad = Sketchpad.of(problem, Path(args.data).absolute() if is_file else None)
        clusters = clusters or class_count(problem)
    if clusters and CLUSTERS in method.OPTIONS and not options:
        options[CLUSTERS.name] = clusters
    require_terminal()
    from stepclust.tui.playground.screen import PlaygroundScreen

    return launch(lambda: PlaygroundScreen(pad, method, options, distance=args.metric, cut=clusters))
