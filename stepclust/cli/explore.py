"""stepclust explore"""

from __future__ import annotations

import argparse

from stepclust.cli.launch import launch, require_terminal
from stepclust.cli.methods import CUT, add_cut, add_method, add_method_options, add_over, load_method, load_options
from stepclust.cli.options import DATA_HELP, add_data_options, load_problem
from stepclust.results.variables import Over
from stepclust.stepping.algorithm import Setup, TreeAlgorithm
from stepclust.stepping.replay import Replay

EXAMPLES = """\
stepclust explore countries
stepclust explore countries --factors 3 --method centroid     n jumps to its inversion
stepclust explore countries --height 0.5                      open on the tree, cut there
stepclust explore bacteria --predict                          guess each step first
stepclust explore countries --method dbscan --min-points 3    5 helps to choose the radius
stepclust explore data.csv --method moving-centres --clusters 3"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", nargs="?", default="countries", help=DATA_HELP)
    parser.add_argument("--predict", action="store_true", help="hide each step until you have predicted it")
    parser.add_argument("--vertical", action="store_true", help="draw the root at the top")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    add_method(parser)
    add_cut(parser)
    add_method_options(parser, own=CUT)
    add_over(parser)
    add_data_options(parser)


def run(args: argparse.Namespace) -> int:
    method = load_method(args)
    options = load_options(args, method, CUT)
    setup = Setup(load_problem(args), method, options)
    cutting = isinstance(method, TreeAlgorithm) and (args.clusters, args.height) != (None, None)

    def prepare(replay: Replay) -> None:
        replay.look = replay.look._replace(vertical=args.vertical, ascii_only=args.ascii or replay.look.ascii_only)
        replay.look = replay.look._replace(over=Over(args.over))

    def cut(replay: Replay) -> None:
        replay.cut(int(replay.whole_tree.cut(args.clusters, height=args.height).max()))

    if setup.start().quick:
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
