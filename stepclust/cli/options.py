"""The options that several commands share, and what they mean."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from stepclust.algorithms.agglomerative.strategy.named import DIVISIVE, STRATEGIES
from stepclust.cli.output import notice, progress
from stepclust.data.measures import DISTANCES
from stepclust.data.reading.options import CHOICES, ReadOptions
from stepclust.errors import InputError

if TYPE_CHECKING:
    from stepclust.algorithms.agglomerative.strategy.parsing import Method
    from stepclust.data.problem import Problem
    from stepclust.results.hierarchy import Hierarchy

DATA_HELP = "a file, - for standard input, or a built-in name such as countries"
METHOD_HELP = (
    f"{', '.join([*STRATEGIES, *DIVISIVE])}; flexible:-0.25; formulas in ni, nj and nk, as "
    '"alpha=1/2, beta=-1/4"; or a .toml file'
)


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    add_data_options(parser)


def add_data_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("distances")
    group.add_argument("--distance", metavar="D", help=", ".join(DISTANCES) + " (default: by the data)")
    group.add_argument("--factors", metavar="K", type=int, help="use the first K factors")
    group.add_argument("--standardize", action="store_true", help="give each column unit variance")
    group.add_argument("--normalize", action="store_true", help="divide the distances by the largest")
    add_reading_options(parser)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--labels", metavar="COLUMN", help="the column of labels: a name, a number or none")
    group.add_argument("--columns", metavar="LIST", help="the variables to use: names, numbers or 2-5")
    group.add_argument("--header", choices=CHOICES["header"], help="whether the first row names the columns")
    group.add_argument("--decimal", choices=CHOICES["decimal"], help="the decimal mark")
    group.add_argument("--separator", choices=CHOICES["separator"], help="what separates the cells")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    group.add_argument("--sheet", metavar="NAME", help="the workbook's sheet: a name or a number")
    group.add_argument("--drop-missing", action="store_true", help="leave out rows with missing values")


def add_method(parser: argparse.ArgumentParser, more: str = "") -> None:
    parser.add_argument("--method", metavar="M", help=f"{METHOD_HELP}{more} (default: average)")


def add_tree_options(parser: argparse.ArgumentParser) -> None:
    add_method(parser)
    parser.add_argument("--hierarchy", metavar="FILE", help="use a saved node table or SciPy linkage")
    cut = parser.add_mutually_exclusive_group()
    cut.add_argument("--clusters", metavar="K", type=int, help="cut the tree into K clusters")
    cut.add_argument("--height", metavar="H", type=float, help="cut the tree at height H")


def read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions.from_typed(vars(args))


def load_problem(args: argparse.Namespace) -> Problem:
    """Read `args.data`, and say what was read."""
    from stepclust.data.problem import Problem
    from stepclust.data.reading.sources import load

    source = load(args.data, read_options(args))
    notice(f"{source.name}: {source.summary}")
    return Problem(source, args.distance, args.factors, args.standardize, args.normalize)


def load_method(args: argparse.Namespace) -> Method:
    from stepclust.algorithms.agglomerative.strategy.parsing import parse_method

    return parse_method("average" if args.method is None else args.method)


def load_hierarchy(args: argparse.Namespace, problem: Problem) -> Hierarchy:
    """The saved tree if there is one, or else the one that `args.method` builds."""
    from stepclust.algorithms.methods import build_hierarchy, distances_for

    if args.hierarchy:
        from stepclust.results.saved import read_hierarchy

        if args.method:
            raise InputError("--hierarchy gives the tree already, so leave out --method.")
        return read_hierarchy(args.hierarchy, problem.labels)
    method = load_method(args)
    return build_hierarchy(distances_for(problem, method, notice), method, progress)


def cut_level(args: argparse.Namespace, tree: Hierarchy) -> int | None:
    """How many clusters --clusters or --height asks for."""
    clusters: int | None = args.clusters
    return clusters if args.height is None else tree.clusters_at(args.height)
