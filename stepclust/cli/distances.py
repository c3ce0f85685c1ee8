"""stepclust distances"""

import argparse

from stepclust.cli.options import add_data, load_problem
from stepclust.cli.output import Output, add_output_options
from stepclust.document.delimited import json_with_rows
from stepclust.reports.matrices import distance_csv, distance_text, square_rows

EXAMPLES = """\
stepclust distances countries --factors 3 --normalize
stepclust distances sites.csv --distance jaccard --output sites.dist.csv"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    add_output_options(parser, ["text", "json", "csv"])


def run(args: argparse.Namespace) -> int:

    output = Output(args)
    distances = load_problem(args).distances
    if output.format == "json":
        output.write(json_with_rows({"labels": distances.labels}, "distances", square_rows(distances)))
    elif output.format == "csv":
        output.write(distance_csv(distances))
    else:
        output.write(distance_text(distances, output.columns if output.terminal else None))
    return 0
