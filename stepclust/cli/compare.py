"""stepclust compare"""

import argparse

from stepclust.algorithms import parse_method, read_options
from stepclust.cli.methods import add_method_options, method_help, refuse_untaken
from stepclust.cli.options import add_data, load_problem
from stepclust.cli.output import Output, add_output_options, notice, progress
from stepclust.document.delimited import json_line
from stepclust.errors import InputError
from stepclust.reports.comparison import comparison_record, comparison_report
from stepclust.stepping.algorithm import Setup
from stepclust.stepping.comparing import compare_methods

EXAMPLES = """\
stepclust compare countries single complete
stepclust compare data.csv average ward diana --clusters 4
stepclust compare countries ward pam kmeans --clusters 3
stepclust compare bacteria weighted "alpha=1/2, beta=-1/4" --format json"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument("methods", metavar="METHOD", nargs="+", help=f"two or more of: {method_help()}")
    parser.add_argument("--clusters", metavar="K", type=int, help="compare K clusters (default for trees: 2 to 10)")
    add_method_options(parser, own=["clusters"])
    add_output_options(parser, ["text", "json"])


def run(args: argparse.Namespace) -> int:
    output = Output(args)
    if len(args.methods) < 2:
        raise InputError("Give at least two methods, as in 'stepclust compare countries single complete'.")
    methods = [parse_method(method) for method in args.methods]
    refuse_untaken(args, methods, own=["clusters"])
    problem = load_problem(args)
    for method in methods:
        notice(method.caution(problem))
    setups = [Setup(problem, method, read_options(method, vars(args))) for method in methods]
    comparison = compare_methods(setups, args.clusters, progress)
    if output.format == "json":
        output.write(json_line(comparison_record(comparison)))
    else:
        output.document(comparison_report(comparison))
    return 0
