"""stepclust inertia"""

from __future__ import annotations

import argparse

from stepclust.cli.methods import add_over, add_partition_options, load_hierarchy, load_partition
from stepclust.cli.options import add_data, load_problem
from stepclust.cli.output import Output, add_output_options, notice
from stepclust.document.delimited import csv_lines, json_line
from stepclust.reports.inertia import hierarchy_report, inertia_record, inertia_rows, partition_report
from stepclust.results.inertia import NodeInertia, PartitionInertia, hierarchy_inertia, partition_inertia
from stepclust.results.variables import Over, variables_of

EXAMPLES = """\
stepclust inertia countries                           what makes the distances, node by node
stepclust inertia countries --over raw                the manual's listing, over the raw counts
stepclust inertia countries --clusters 3              the partition of a cut
stepclust inertia countries --method pam --clusters 3
stepclust inertia data.csv --partition groups.csv     a partition of your own
stepclust inertia survey.csv --discrete --clusters 4  the text columns"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_partition_options(parser)
    parser.add_argument("--discrete", action="store_true", help="analyse the text columns, or numbers as categories")
    add_over(parser)
    add_data(parser)
    add_output_options(parser, ["text", "json", "csv"])


def run(args: argparse.Namespace) -> int:

    output = Output(args)
    problem = load_problem(args)
    variables = variables_of(problem, args.discrete, Over(args.over))
    if args.discrete and not problem.table("--discrete").discrete:
        notice("There is no column of text, so each distinct number is taken as a category.")
    analysis: NodeInertia | PartitionInertia
    if (partition := load_partition(args, problem)) is None:
        tree = load_hierarchy(args, problem)
        analysis = hierarchy_inertia(variables, tree)
        report = hierarchy_report(analysis, tree, output.columns)
    else:
        analysis = partition_inertia(variables, partition.clusters, partition.names)
        report = partition_report(analysis, problem.labels, output.columns)
    if output.format == "json":
        output.write(json_line(inertia_record(analysis)))
    elif output.format == "csv":
        output.write(csv_lines(inertia_rows(analysis)))
    else:
        output.document(report)
    return 0
