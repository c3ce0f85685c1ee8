"""stepclust factors"""

import argparse

from stepclust.cli.options import add_data, load_problem
from stepclust.cli.output import Output, add_output_options
from stepclust.document.delimited import csv_lines, json_line
from stepclust.reports.matrices import axis_names, factor_report

EXAMPLES = """\
stepclust factors countries --factors 3          correspondence analysis
stepclust factors data.csv --standardize         principal components
stepclust factors bacteria                       principal coordinates"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    add_output_options(parser, ["text", "json", "csv"])


def run(args: argparse.Namespace) -> int:

    output = Output(args)
    factors = load_problem(args).kept_factors
    rows = factors.coordinates
    axes = rows.shape[1]
    if output.format == "json":
        inertia = {
            "inertias": factors.inertias,
            "shares": factors.shares,
            "total": factors.total,
        }
        record = {"labels": factors.labels, "factors": rows, "analysis": factors.analysis, **inertia}
        output.write(json_line(record))
    elif output.format == "csv":
        body = ([label, *row] for label, row in zip(factors.labels, rows.tolist(), strict=True))
        output.write(csv_lines([["", *axis_names(axes)], *body]))
    else:
        output.document(factor_report(factors, axes))
    return 0
