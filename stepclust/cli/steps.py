"""stepclust steps"""

from __future__ import annotations

import argparse
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from stepclust.cli.options import DATA_HELP
from stepclust.cli.output import Output, add_output_options, notice, progress
from stepclust.cli.stepping import add_run_options, load_setup

if TYPE_CHECKING:
    from stepclust.document.blocks import Block
    from stepclust.stepping.run import Setup

EXAMPLES = """\
stepclust steps bacteria
stepclust steps countries --factors 3 --method centroid
stepclust steps splinter --method diana --output solution.tex
stepclust steps data.csv --method moving-centres --clusters 3 --format json"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    parser.add_argument("--no-matrices", action="store_true", help="leave out the matrix at each step")
    parser.add_argument("--updates", action="store_true", help="in JSON, add every new distance to each merge")
    add_run_options(parser)
    add_output_options(parser, ["text", "json", "markdown", "latex"])


def run(args: argparse.Namespace) -> int:
    from stepclust.algorithms.worksheets import records, worksheet
    from stepclust.document.blocks import Heading
    from stepclust.document.delimited import json_line

    output = Output(args)
    setup = load_setup(args)
    problem, steps = setup.problem, _steps(setup, output)
    if output.format == "json":
        output.write(map(json_line, records(steps, args.updates)))
    else:
        title: list[Block] = [Heading(f"{problem.name}, {problem.description}, {setup.method}")]
        output.document(chain(title, worksheet(steps, problem.labels, not args.no_matrices)))
    return 0


def _steps(setup: Setup, output: Output) -> Iterator[Any]:
    problem = setup.problem
    steps: Iterable[Any]
    if setup.initial is not None:
        from stepclust.algorithms.moving_centres.algorithm import iterate

        steps, total = iterate(problem.points, setup.initial, problem.labels), None
    else:
        from stepclust.algorithms.methods import distances_for, tree_steps

        steps, total = tree_steps(distances_for(problem, setup.method, notice), setup.method), len(problem) - 1
    # A first step that fails does so before anything is printed. Printed steps are their own progress.
    steps = chain([next(steps)], steps)
    return steps if output.terminal else progress(steps, total)
