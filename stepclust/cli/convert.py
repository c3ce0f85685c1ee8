"""stepclust convert"""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from stepclust.cli.options import DATA_HELP, add_reading_options, read_options
from stepclust.cli.output import notice
from stepclust.errors import InputError
from stepclust.files import refuse_existing, write_whole

if TYPE_CHECKING:
    from stepclust.arrays import Floats

EXAMPLES = """\
stepclust convert data.csv data.npy
stepclust convert data.npy data.txt
stepclust convert out/countries.dist.hsal levels.trn --transpose"""
_NOT_WRITTEN = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".json", ".npz")


class _Sheet(NamedTuple):
    """Numbers, and whichever of labels, column names and columns of text came with them."""

    values: Floats
    labels: Sequence[str] = ()
    names: Sequence[str] = ()
    texts: Sequence[Sequence[str]] = ()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help=DATA_HELP)
    parser.add_argument("target", metavar="OUT", help=".npy, .csv, - for CSV on standard output, or else tab-separated")
    parser.add_argument("--transpose", action="store_true", help="swap rows and columns")
    parser.add_argument("--force", action="store_true", help="replace a file that exists")
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    import numpy as np

    target = Path(args.target)
    suffix = target.suffix.lower()
    if suffix in _NOT_WRITTEN:
        raise InputError(f"convert writes .npy, .csv and tab-separated text, not {suffix}.")
    if not args.force and args.target != "-":
        refuse_existing(target)
    sheet = _read(args)
    if suffix == ".npy":
        if not sheet.values.size:
            raise InputError(f"A .npy file holds only numbers, and {args.source} has none.")
        if sheet.labels or sheet.names:
            notice("A .npy file holds only numbers, so labels, names and text are left out.")
        array = io.BytesIO()
        np.save(array, np.ascontiguousarray(sheet.values.T if args.transpose else sheet.values))
        write_whole(target, array.getvalue(), replace=args.force)
    elif args.target == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        sys.stdout.writelines(_lines(sheet, ",", args.transpose))
    else:
        write_whole(target, _lines(sheet, "," if suffix == ".csv" else "\t", args.transpose), replace=args.force)
    return 0


def _read(args: argparse.Namespace) -> _Sheet:
    import numpy as np

    from stepclust.data.matrix import Distances, numbered
    from stepclust.data.reading.cells import read_cells
    from stepclust.data.reading.options import DEFAULTS
    from stepclust.data.reading.sources import load

    options = read_options(args)
    # A file of bare numbers may be a tree or a partition, so it is copied and not interpreted.
    if options == DEFAULTS and os.path.isfile(args.source):
        numbers = read_cells(args.source).numbers
        if np.isfinite(numbers).all():
            return _Sheet(numbers)
    data = load(args.source, options)
    notice(f"{data.name}: {data.summary}")
    labels = () if data.labels == numbered(len(data)) else data.labels
    if isinstance(data, Distances):
        return _Sheet(data.square(), labels, labels)
    return _Sheet(data.values, labels, [*data.variables, *data.discrete], list(data.discrete.values()))


def _lines(sheet: _Sheet, separator: str, transposed: bool) -> Iterator[str]:
    from stepclust.document.delimited import csv_lines

    def spelled(values: Floats) -> list[str]:
        return [repr(value).removesuffix(".0") for value in values.tolist()]

    def quoted(texts: Sequence[str]) -> list[str]:
        return [line[:-1] for line in csv_lines(zip(texts))]

    stubs, head, texts = quoted(sheet.labels), quoted(sheet.names), [quoted(column) for column in sheet.texts]
    rows = (spelled(row) + [column[place] for column in texts] for place, row in enumerate(sheet.values))
    if transposed:
        stubs, head = head, stubs
        rows = (cells for part in (map(spelled, sheet.values.T), texts) for cells in part)
    if head:
        yield separator.join([""] * bool(stubs) + head) + "\n"
    for place, cells in enumerate(rows):
        yield separator.join(stubs[place : place + 1] + cells) + "\n"
