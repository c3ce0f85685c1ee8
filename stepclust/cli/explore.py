"""stepclust explore"""

from __future__ import annotations

import argparse
from dataclasses import replace

from stepclust.cli.launch import launch, require_terminal
from stepclust.cli.options import DATA_HELP
from stepclust.cli.stepping import add_run_options, load_setup

EXAMPLES = """\
stepclust explore countries
stepclust explore countries --factors 3 --method centroid     n jumps to its inversion
stepclust explore countries --height 0.5                      open on the tree, cut there
stepclust explore bacteria --predict                          guess each step first
stepclust explore data.csv --method moving-centres --clusters 3"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", nargs="?", default="countries", help=DATA_HELP)
    parser.add_argument("--predict", action="store_true", help="hide each step until you have predicted it")
    parser.add_argument("--vertical", action="store_true", help="draw the root at the top")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    add_run_options(parser)


def run(args: argparse.Namespace) -> int:
    from stepclust.stepping.replay import Replay

    setup = load_setup(args, allowed=("clusters", "height"))
    cutting = setup.initial is None and (args.clusters, args.height) != (None, None)

    def prepare(replay: Replay) -> None:
        replay.look = replace(replay.look, vertical=args.vertical, ascii_only=args.ascii or replay.look.ascii_only)

    def cut(replay: Replay) -> None:
        replay.cut(int(replay.whole_tree.cut(args.clusters, height=args.height).max()))

    if setup.quick:
        # Bad input ends here, with its exit code, and not as a message inside the app.
        rehearsal = Replay(setup.run())
        if cutting:
            cut(rehearsal)
    require_terminal()
    from stepclust.tui.explorer.screen import ExplorerScreen

    def screen() -> ExplorerScreen:
        made = ExplorerScreen(setup, args.predict, prepare)
        made.explorer.when_complete = cut if cutting else None
        return made

    return launch(screen)
