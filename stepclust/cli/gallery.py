"""stepclust gallery"""

import argparse

from stepclust.cli.output import Output, add_output_options, progress
from stepclust.course.gallery import METHODS, trials
from stepclust.data.catalogue import shapes
from stepclust.document.delimited import json_line
from stepclust.document.spans import wrapped
from stepclust.panes.gallery import KEY, Tile, gallery_lines

EXAMPLES = """\
stepclust gallery
stepclust gallery --format json"""

_ROOM_FOR_LARGER = 130  # columns


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    add_output_options(parser, ["text", "json"])


def run(args: argparse.Namespace) -> int:
    output = Output(args)
    found = {(trial.method, trial.shape): trial for trial in progress(trials(), len(METHODS) * len(shapes()))}
    if output.format == "json":
        records = [
            {"method": method, "shape": shape, "adjusted_rand": trial.agreement, "clusters": trial.clusters}
            for (method, shape), trial in found.items()
        ]
        output.write(json_line({"trials": records}))
        return 0
    width = min(output.columns, 160)
    rows = 7 if width >= _ROOM_FOR_LARGER else 4
    tile = Tile.fitting(width, rows * len(METHODS) + 1, len(METHODS), len(shapes()))
    lines = gallery_lines(METHODS, shapes(), found, tile, spell=output.spell)
    output.write(map(output.styled, [*lines, [], *wrapped([(output.spell(KEY), "dim")], width)]))
    return 0
