"""stepclust exercise"""

from __future__ import annotations

import argparse

from stepclust.cli.methods import add_method, load_method
from stepclust.cli.output import Output, add_output_options
from stepclust.course.exercise import DEFAULT_SIZE, SHEETS, SIZES, make_exercise, record, sheets
from stepclust.document.delimited import json_line
from stepclust.errors import InputError
from stepclust.seeds import DEFAULT_SEED
from stepclust.tui.launch import launch, require_terminal

EXAMPLES = """\
stepclust exercise --method complete --seed 7
stepclust exercise --method ward --size 4 --sheet problem --output quiz.tex
stepclust exercise --method diana --play"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_method(parser)
    sizes = f"how many elements, from {SIZES[0]} to {SIZES[-1]} (default: {DEFAULT_SIZE})"
    parser.add_argument("--size", metavar="N", type=int, default=DEFAULT_SIZE, help=sizes)
    seeds = f"each seed gives its own problem, always the same (default: {DEFAULT_SEED})"
    parser.add_argument("--seed", metavar="N", type=int, default=DEFAULT_SEED, help=seeds)
    parser.add_argument("--sheet", choices=SHEETS, help="default: both, the answer on a new page")
    parser.add_argument("--play", action="store_true", help="do it in the app, predicting each step")
    add_output_options(parser, ["text", "json", "markdown", "latex"])


def run(args: argparse.Namespace) -> int:
    if args.play and (args.format or args.output or args.sheet):
        raise InputError("--play opens the app, so leave out --sheet, --format and --output.")
    output, which = Output(args), args.sheet or SHEETS[0]
    setup = make_exercise(load_method(args), args.size, args.seed)
    if args.play:
        require_terminal()
        from stepclust.tui.explorer.screen import ExplorerScreen

        return launch(lambda: ExplorerScreen(setup, predicting=True))
    if output.format == "json":
        output.write(json_line({"seed": args.seed, **record(setup, which)}))
    else:
        output.document(sheets(setup, which))
    return 0
