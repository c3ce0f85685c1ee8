"""stepclust explore"""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from stepclust.cli.launch import launch, require_terminal
from stepclust.cli.options import DATA_HELP
from stepclust.cli.stepping import add_run_options, load_setup

if TYPE_CHECKING:
    from stepclust.replay.state import Replay

EXAMPLES = """\
stepclust explore countries
stepclust explore countries --factors 3 --method centroid     n jumps to its inversion
stepclust explore bacteria --predict                          guess each step first
stepclust explore data.csv --method moving-centres --clusters 3"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", nargs="?", default="countries", help=DATA_HELP)
    parser.add_argument("--predict", action="store_true", help="hide each step until you have predicted it")
    parser.add_argument("--vertical", action="store_true", help="draw the root at the top")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    parser.add_argument("--height", metavar="H", type=float, help="open on the tree, cut at height H")
    add_run_options(parser)


def run(args: argparse.Namespace) -> int:
    setup = load_setup(args, allowed=("clusters",))
    # Bad input ends here, with its exit code, and not as a message inside the app.
    if setup.quick:
        setup.run()
    require_terminal()
    from dataclasses import replace

    from stepclust.tui.explorer.screen import ExplorerScreen

    def prepare(replay: Replay) -> None:
        replay.look = replace(replay.look, vertical=args.vertical, ascii_only=args.ascii or replay.look.ascii_only)
        if args.height is not None:
            replay.cut_at(args.height)
        elif args.clusters is not None and setup.initial is None:
            replay.cut(args.clusters)

    return launch(lambda: ExplorerScreen(setup, args.predict, prepare))
