"""stepclust describe"""

import argparse

from stepclust.cli.options import add_data, given_options, read_options
from stepclust.cli.output import Output, add_output_options, notice

EXAMPLES = """\
stepclust describe data.csv                      what would be clustered
stepclust describe data.csv --standardize        each share, once units are evened out
stepclust describe data.csv --distance gower --categorical region"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    add_output_options(parser, ["text", "json", "csv"])


def run(args: argparse.Namespace) -> int:
    from stepclust.data.description import DescribedColumn, describe
    from stepclust.data.posing import posed
    from stepclust.data.reading.sources import load
    from stepclust.document.delimited import csv_lines, json_line
    from stepclust.reports.columns import column_record, column_report

    output = Output(args)
    source = load(args.data, read_options(args))
    found = describe(posed(source, {**given_options(args), "asks": False}))
    if output.format == "json":
        output.write(json_line(column_record(found)))
    elif output.format == "csv":
        notice(found.question)
        output.write(csv_lines([DescribedColumn._fields, *found.columns]))
    else:
        output.document(column_report(found))
    return 0
