"""stepclust export"""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from pathlib import Path

from stepclust.algorithms import DEFAULT_PARTITION, METHODS, parse_method
from stepclust.cli.methods import TREES, add_method_options, build_hierarchy, load_options, method_help
from stepclust.cli.options import add_data, load_problem
from stepclust.cli.output import notice, progress
from stepclust.data.problem import Problem
from stepclust.document.delimited import csv_lines
from stepclust.document.formats import render
from stepclust.errors import InputError
from stepclust.files import refuse_existing, write_set
from stepclust.reports.matrices import square_rows
from stepclust.results.macdendro import SUFFIXES, harmless, is_set_suffix, level_table, tabbed, tree_suffixes
from stepclust.stepping.algorithm import Algorithm
from stepclust.text import listing, printable

_PARTITIONING = parse_method(DEFAULT_PARTITION)

EXAMPLES = """\
stepclust export countries --factors 3 --normalize --to out   MacDendro's five hierarchies
stepclust export data.csv --method average --to out           just one
stepclust export data.csv --clusters 3 --seed 7 --to out      and a partition by moving centres"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", metavar="DIR", type=Path, required=True, help="the folder, which is made if need be")
    parser.add_argument("--method", metavar="M", help=f"{method_help(TREES)} (default: MacDendro's five)")
    parser.add_argument("--force", action="store_true", help="replace the whole set of files that is there")
    add_method_options(parser, algorithms=[type(_PARTITIONING)])
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    problem = load_problem(args)
    methods, stem = _methods(args, problem), harmless(Path(problem.name).stem)
    options = load_options(args, _PARTITIONING)
    suffixes = ["labels", "dist", *(["hctx", "hcmc"] if options else [])]
    for nodes, levels in (tree_suffixes(str(method), METHODS) for method in methods):
        suffixes += [f"dist.{nodes}", f"dist.{levels}", f"dist.{levels}.trn"]
    paths = [args.to / f"{stem}.{suffix}" for suffix in suffixes]
    stale = [path for path in _present_set(args.to, stem) if path not in paths]
    for path in [*paths, *stale]:
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder.")
        if not args.force:
            refuse_existing(path)

    # Everything that can be refused is worked out before the first file is written.
    contents: list[Iterable[str]] = [
        csv_lines(zip(problem.labels)),
        tabbed(row.tolist() for row in square_rows(problem.distances)),
    ]
    if options:
        outcome = _PARTITIONING.partition(problem, options, progress)
        contents += [render(outcome.report(), "text"), tabbed(zip(outcome.clusters.tolist()))]
    for method in methods:
        tree = build_hierarchy(problem, method)
        contents += [tabbed(tree.node_table()), level_table(tree), level_table(tree, transposed=True)]
    try:
        args.to.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {args.to}: {error.strerror}.") from None
    watched = [progress(lines, None, f"Writing {path.suffix}") for path, lines in zip(paths, contents, strict=True)]
    write_set(dict(zip(paths, watched, strict=True)), replace=args.force, stale=stale)
    if stale:
        notice(f"Removed the rest of the older set: {listing([path.name for path in stale])}.")
    print("\n".join(printable(str(path)) for path in paths))
    return 0


def _present_set(folder: Path, stem: str) -> list[Path]:
    """The files that an earlier export of this name may have left."""
    named = sorted(path for path in folder.glob(f"{stem}.*") if path.is_file())
    return [path for path in named if is_set_suffix(path.name[len(stem) + 1 :], METHODS)]


def _methods(args: argparse.Namespace, problem: Problem) -> list[Algorithm]:
    if args.method is not None:
        return [parse_method(args.method)]
    methods = []
    for method in map(parse_method, SUFFIXES):
        if method.most_elements and len(problem) > method.most_elements:
            notice(f"{method} takes at most {method.most_elements:,} elements, so its files are left out.")
        else:
            methods.append(method)
    return methods
