"""stepclust inertia"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from stepclust.cli.options import add_data, add_tree_options, cut_level, load_hierarchy, load_problem
from stepclust.cli.output import Output, add_output_options, notice
from stepclust.errors import InputError

if TYPE_CHECKING:
    from stepclust.arrays import Ints
    from stepclust.data.problem import Problem

EXAMPLES = """\
stepclust inertia countries                           the manual's listing, node by node
stepclust inertia countries --clusters 3              the partition of a cut
stepclust inertia data.csv --partition groups.csv     a partition of your own
stepclust inertia survey.csv --discrete --clusters 4  the text columns"""


def add_partition_options(parser: argparse.ArgumentParser) -> None:
    add_tree_options(parser)
    parser.add_argument("--partition", metavar="FILE", help="use the clusters in this file instead of a cut")
    parser.add_argument("--column", metavar="C", help="the file's column of clusters: a name or a number")


def load_partition(args: argparse.Namespace, problem: Problem) -> Ints | None:
    """The clusters of --partition or of a cut, if either was asked for."""
    if args.partition is None:
        if args.column is not None:
            raise InputError("--column chooses a column of the file given with --partition.")
        if args.clusters is None and args.height is None:
            return None
        tree = load_hierarchy(args, problem)
        return tree.cut(cut_level(args, tree))
    from stepclust.results.saved import read_partition

    for option in "method", "hierarchy", "clusters", "height":
        if getattr(args, option) is not None:
            raise InputError(f"--partition gives the clusters already, so leave out --{option}.")
    return read_partition(args.partition, problem.labels, args.column)


def configure(parser: argparse.ArgumentParser) -> None:
    add_partition_options(parser)
    parser.add_argument("--discrete", action="store_true", help="analyse the text columns, or numbers as categories")
    add_data(parser)
    add_output_options(parser, ["text", "json", "csv"])


def run(args: argparse.Namespace) -> int:
    from stepclust.document.delimited import csv_lines, json_line
    from stepclust.reports.inertia import hierarchy_report, inertia_record, inertia_rows, partition_report
    from stepclust.results.inertia import NodeInertia, PartitionInertia, hierarchy_inertia, partition_inertia
    from stepclust.results.variables import variables_of

    output = Output(args)
    problem = load_problem(args)
    variables = variables_of(problem, args.discrete)
    if args.discrete and not problem.table("--discrete").discrete:
        notice("There is no column of text, so each distinct number is taken as a category.")
    analysis: NodeInertia | PartitionInertia
    if (clusters := load_partition(args, problem)) is None:
        tree = load_hierarchy(args, problem)
        analysis = hierarchy_inertia(variables, tree)
        report = hierarchy_report(analysis, tree, output.columns)
    else:
        analysis = partition_inertia(variables, clusters)
        report = partition_report(analysis, problem.labels, output.columns)
    if output.format == "json":
        output.write(json_line(inertia_record(analysis)))
    elif output.format == "csv":
        output.write(csv_lines(inertia_rows(analysis)))
    else:
        output.document(report)
    return 0
