"""stepclust datasets"""

import argparse
import textwrap

from stepclust.cli.output import Output, add_output_options
from stepclust.data.catalogue import catalogue

EXAMPLES = """\
stepclust datasets
stepclust datasets --format json"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_output_options(parser, ["text", "json"])


def run(args: argparse.Namespace) -> int:
    output, entries = Output(args), catalogue().values()
    if output.format == "json":
        from stepclust.document.delimited import json_line

        output.write(json_line([entry._asdict() for entry in entries]))
        return 0
    gutter, columns = 2 + max(len(entry.name) for entry in entries), min(output.columns, 100)
    output.write(
        textwrap.fill(text, columns, initial_indent=name.ljust(gutter), subsequent_indent=" " * gutter) + "\n"
        for entry in entries
        for name, text in [(entry.name, f"{entry.about}."), ("", f"Source: {entry.source}.")]
    )
    return 0
