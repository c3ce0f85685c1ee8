"""stepclust export"""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from stepclust.cli.options import METHOD_HELP, add_data, load_problem
from stepclust.cli.output import notice, progress
from stepclust.cli.partition import START_OPTIONS, add_start_options, load_start
from stepclust.errors import InputError
from stepclust.files import refuse_existing, write_whole
from stepclust.text import printable

if TYPE_CHECKING:
    from stepclust.algorithms.agglomerative.strategy.parsing import Method
    from stepclust.data.problem import Problem

EXAMPLES = """\
stepclust export countries --factors 3 --normalize --to out   MacDendro's five hierarchies
stepclust export data.csv --method average --to out           just one
stepclust export data.csv --clusters 3 --seed 7 --to out      and a partition by moving centres"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", metavar="DIR", type=Path, required=True, help="the folder, which is made if need be")
    parser.add_argument("--method", metavar="M", help=f"{METHOD_HELP} (default: MacDendro's five)")
    parser.add_argument("--force", action="store_true", help="replace files that exist")
    add_start_options(parser)
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    from stepclust.algorithms.methods import build_hierarchy, distances_for
    from stepclust.document.delimited import csv_lines
    from stepclust.reports.matrices import square_rows
    from stepclust.results.macdendro import harmless, level_table, tabbed, tree_suffixes

    problem = load_problem(args)
    methods, stem = _methods(args, problem), harmless(Path(problem.name).stem)
    partitioned = any(getattr(args, option) is not None for option in START_OPTIONS)
    suffixes = ["labels", "dist", *(["hctx", "hcmc"] if partitioned else [])]
    for nodes, levels in (tree_suffixes(str(method)) for method in methods):
        suffixes += [f"dist.{nodes}", f"dist.{levels}", f"dist.{levels}.trn"]
    paths = [args.to / f"{stem}.{suffix}" for suffix in suffixes]
    for path in paths:
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder.")
        if not args.force:
            refuse_existing(path)

    # Everything that can be refused is worked out before the first file is written.
    contents: list[Iterable[str]] = [
        csv_lines(zip(problem.labels)),
        tabbed(row.tolist() for row in square_rows(problem.distances)),
        *(_partition_files(args, problem) if partitioned else []),
    ]
    for method in methods:
        tree = build_hierarchy(distances_for(problem, method, notice), method, progress)
        contents += [tabbed(tree.node_table()), level_table(tree), level_table(tree, transposed=True)]
    try:
        args.to.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {args.to}: {error.strerror}.") from None
    for path, content in progress(zip(paths, contents, strict=True), len(paths), "Writing"):
        write_whole(path, content, replace=args.force)
    print("\n".join(printable(str(path)) for path in paths))
    return 0


def _methods(args: argparse.Namespace, problem: Problem) -> list[Method]:
    from stepclust.algorithms.agglomerative.strategy.parsing import parse_method
    from stepclust.algorithms.divisive.algorithm import SEARCHES
    from stepclust.results.macdendro import SUFFIXES

    if args.method is not None:
        return [parse_method(args.method)]
    names, most = list(SUFFIXES), SEARCHES["divisive"].MOST_ELEMENTS
    if len(problem) > most:
        notice(f"divisive takes at most {most:,} elements, so its files are left out.")
        names.remove("divisive")
    return [parse_method(name) for name in names]


def _partition_files(args: argparse.Namespace, problem: Problem) -> list[Iterable[str]]:
    from stepclust.algorithms.moving_centres.algorithm import iterate
    from stepclust.algorithms.moving_centres.result import partition_report, summarize
    from stepclust.document.formats import render
    from stepclust.results.macdendro import tabbed

    summary = summarize(progress(iterate(problem.points, load_start(args, problem)), None, "Moving centres"))
    return [render(partition_report(summary, problem.labels), "text"), tabbed(zip(summary.final.clusters.tolist()))]
