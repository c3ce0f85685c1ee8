"""stepclust partition, and the options that say where moving centres starts."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from stepclust.cli.options import add_data, cut_level, load_hierarchy, load_problem
from stepclust.cli.output import Output, add_output_options, notice, progress
from stepclust.errors import InputError
from stepclust.text import plural, printable

if TYPE_CHECKING:
    from stepclust.algorithms.moving_centres.start import Initial
    from stepclust.data.problem import Problem

START_OPTIONS = ("clusters", "height", "seed", "initial", "column", "from_tree", "hierarchy")
EXAMPLES = """\
stepclust partition countries --factors 3 --clusters 3 --seed 7
stepclust partition data.csv --clusters 4 --restarts 20     keep the best of 20 starts
stepclust partition data.csv --clusters 4 --from-tree ward  improve a cut of a tree
stepclust partition data.csv --initial groups.csv --column region"""


def add_start_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("where moving centres starts")
    cut = group.add_mutually_exclusive_group()
    cut.add_argument("--clusters", metavar="K", type=int, help="how many clusters")
    cut.add_argument("--height", metavar="H", type=float, help="cut the tree at height H")
    group.add_argument("--seed", metavar="N", type=int, help="of the random initial partition (default: 1)")
    group.add_argument("--initial", metavar="FILE", help="start from the partition in this file")
    group.add_argument("--column", metavar="C", help="the column of --initial: a name or a number")
    group.add_argument("--from-tree", metavar="METHOD", help="start from a cut of this method's tree")
    group.add_argument("--hierarchy", metavar="FILE", help="start from a cut of this saved tree")


def load_start(args: argparse.Namespace, problem: Problem) -> Initial:
    """The initial partition that the options ask for."""
    from stepclust.algorithms.moving_centres.start import DEFAULT_SEED, cut_start, given_start, random_start

    starts = {"--seed": args.seed, "--initial": args.initial, "--from-tree": args.from_tree}
    given = [name for name, value in {**starts, "--hierarchy": args.hierarchy}.items() if value is not None]
    if len(given) > 1:
        raise InputError(f"{given[0]} and {given[1]} each choose the initial partition; give only one.")
    from_tree = given in (["--from-tree"], ["--hierarchy"])
    if args.height is not None and not from_tree:
        raise InputError("--height cuts a tree for moving centres to start from; add --from-tree METHOD.")
    if args.initial is not None:
        from stepclust.results.saved import read_partition

        name = printable(Path(args.initial).name)
        source = name if args.column is None else f"column {printable(args.column)} of {name}"
        start = given_start(read_partition(args.initial, problem.labels, args.column), source)
        if args.clusters not in (None, start.count):
            raise InputError(f"--clusters is {args.clusters}, but {source} has {plural(start.count, 'cluster')}.")
        return start
    if args.column is not None:
        raise InputError("--column chooses a column of the --initial file, so it needs --initial.")
    if from_tree:
        tree = load_hierarchy(argparse.Namespace(method=args.from_tree, hierarchy=args.hierarchy), problem)
        if (clusters := cut_level(args, tree)) is None:
            raise InputError(f"Here {given[0]} starts moving centres from a cut, so add --clusters K or --height H.")
        return cut_start(tree, clusters)
    if args.clusters is None:
        raise InputError("Moving centres needs --clusters K, or a partition from --initial FILE.")
    return random_start(len(problem), args.clusters, DEFAULT_SEED if args.seed is None else args.seed)


def configure(parser: argparse.ArgumentParser) -> None:
    add_start_options(parser)
    parser.add_argument("--restarts", metavar="N", type=int, help="try N seeds, list the optima, keep the best")
    add_data(parser)
    add_output_options(parser, ["text", "json", "csv"])


def run(args: argparse.Namespace) -> int:
    from stepclust.algorithms.moving_centres.algorithm import iterate
    from stepclust.algorithms.moving_centres.result import partition_record, partition_report, summarize
    from stepclust.document.blocks import Heading
    from stepclust.document.delimited import csv_lines, json_line

    output = Output(args)
    problem = load_problem(args)
    points, labels = problem.points, problem.labels
    start, optima = load_start(args, problem), []
    if args.restarts is not None:
        from stepclust.algorithms.moving_centres.restarts import local_optima, restarts
        from stepclust.algorithms.moving_centres.start import random_start

        if start.seed is None:
            raise InputError(f"--restarts tries random partitions, so it cannot start from {start.source}.")
        finals = restarts(points, start.count, args.restarts, start.seed)
        optima = local_optima(progress(finals, args.restarts, "Restarting"))
        start = random_start(len(problem), start.count, optima[0].seeds[0])
    summary = summarize(progress(iterate(points, start), None, "Moving centres"))

    if output.format == "text":
        title = Heading(f"{problem.name}, {problem.description}, moving centres")
        output.document([title, *partition_report(summary, labels, optima)])
    elif output.format == "json":
        output.write(json_line(partition_record(summary, labels, optima)))
    else:
        notice(f"Started from {start.source}; R = {summary.final.ratio:.4f}.")
        output.write(csv_lines([("label", "cluster"), *zip(labels, summary.final.clusters.tolist(), strict=True)]))
    return 0
