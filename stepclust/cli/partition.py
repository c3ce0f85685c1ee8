"""stepclust partition"""

import argparse

from stepclust.algorithms import DEFAULT_PARTITION, read_options
from stepclust.cli.methods import PARTITIONS, add_method, add_method_options, load_method, refuse_untaken
from stepclust.cli.options import add_data, load_problem
from stepclust.cli.output import Output, add_output_options, notice, progress
from stepclust.document.blocks import Heading
from stepclust.document.delimited import csv_lines, json_line
from stepclust.results.saved.settings import settings_record
from stepclust.stepping.algorithm import Setup

EXAMPLES = """\
stepclust partition countries --clusters 3                  the best of ten k-means++ starts
stepclust partition countries --clusters 3 --seed 7         MacDendro's random start
stepclust partition data.csv --clusters 4 --restarts 20     keep the best of 20 starts
stepclust partition data.csv --clusters 4 --from-tree ward  improve a cut of a tree
stepclust partition data.csv --initial groups.csv --column region
stepclust partition bacteria --method pam --clusters 2      around medoids, on any distance
stepclust partition countries --method dbscan --radius 0.3 --min-points 3"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_method(parser, PARTITIONS, DEFAULT_PARTITION)
    add_method_options(parser)
    add_data(parser)
    add_output_options(parser, ["text", "json", "csv"])


def run(args: argparse.Namespace) -> int:
    output, method = Output(args), load_method(args, DEFAULT_PARTITION)
    if type(method) in PARTITIONS:  # a tree is refused below, with better advice
        refuse_untaken(args, [method])
    problem = load_problem(args)
    setup = Setup(problem, method, read_options(method, vars(args)))
    outcome = method.partition(problem, setup.options, progress)
    if output.format == "text":
        output.document([Heading(f"{problem.name}, {problem.description}, {outcome.title}"), *outcome.report()])
    elif output.format == "json":
        output.write(json_line(outcome.record() | settings_record(setup.settings)))
    else:
        notice(outcome.summary)
        columns = outcome.columns()
        output.write(csv_lines([columns.keys(), *zip(*columns.values(), strict=True)]))
    return 0
