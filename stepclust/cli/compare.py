"""stepclust compare"""

import argparse

from stepclust.cli.options import METHOD_HELP, add_data, load_problem
from stepclust.cli.output import Output, add_output_options, notice, progress
from stepclust.errors import InputError

EXAMPLES = """\
stepclust compare countries single complete
stepclust compare data.csv average ward diana --clusters 4
stepclust compare bacteria weighted "alpha=1/2, beta=-1/4" --format json"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument("methods", metavar="METHOD", nargs="+", help=f"two or more of: {METHOD_HELP}")
    parser.add_argument("--clusters", metavar="K", type=int, help="compare the cuts into K clusters (default: 2 to 10)")
    add_output_options(parser, ["text", "json"])


def run(args: argparse.Namespace) -> int:
    from stepclust.algorithms.agglomerative.strategy.parsing import parse_method
    from stepclust.algorithms.methods import build_hierarchy, distances_for
    from stepclust.document.delimited import json_line
    from stepclust.reports.comparison import comparison_record, comparison_report
    from stepclust.results.comparison import compare

    output = Output(args)
    if len(args.methods) < 2:
        raise InputError("Give at least two methods, as in 'stepclust compare countries single complete'.")
    methods = [parse_method(method) for method in args.methods]
    problem = load_problem(args)
    trees = [build_hierarchy(distances_for(problem, method, notice), method, progress) for method in methods]
    comparison = compare(problem.distances, trees, None if args.clusters is None else [args.clusters])
    if output.format == "json":
        output.write(json_line(comparison_record(comparison)))
    else:
        output.document(comparison_report(comparison))
    return 0
