"""stepclust datasets"""

import argparse

from stepclust.cli.output import Output, add_output_options
from stepclust.data.catalogue import catalogue
from stepclust.document.delimited import json_line
from stepclust.document.spans import wrapped_text

EXAMPLES = """\
stepclust datasets
stepclust datasets --format json"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_output_options(parser, ["text", "json"])


def run(args: argparse.Namespace) -> int:
    output, entries = Output(args), catalogue().values()
    if output.format == "json":
        output.write(json_line([entry._asdict() for entry in entries]))
        return 0
    gutter, columns = 2 + max(len(entry.name) for entry in entries), min(output.columns, 100)
    lines = []
    for entry in entries:
        lines += wrapped_text(entry.name.ljust(gutter) + f"{entry.about}.", columns, gutter)
        lines += wrapped_text(" " * gutter + f"Source: {entry.source}.", columns, gutter)
    output.write(line + "\n" for line in lines)
    return 0
