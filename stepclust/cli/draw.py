"""stepclust draw"""

import argparse

from stepclust.cli.methods import add_method, add_method_options, load_method, load_options
from stepclust.cli.options import add_reading_options, read_options
from stepclust.cli.output import notice
from stepclust.data.catalogue import shapes
from stepclust.data.problem import Problem
from stepclust.data.reading.sources import load
from stepclust.tui.launch_playground import DISTANCES, play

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
    parser.add_argument("--distance", dest="metric", choices=DISTANCES, default="euclidean")
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    method, problem = load_method(args), None
    options = load_options(args, method, ["clusters"])
    if args.data is not None:
        problem = Problem(load(args.data, read_options(args)))
        notice(f"{problem.name}: {problem.source.summary}")
    return play(args.data, problem, method, options, args.clusters, args.metric)[0]
