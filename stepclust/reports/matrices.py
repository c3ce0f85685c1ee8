"""Whole distance matrices and factor tables."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.factors import Factors
from stepclust.data.matrix import Distances
from stepclust.document.blocks import Block, Grid, Paragraph
from stepclust.document.delimited import csv_lines
from stepclust.text import number, pad, width

_LONGEST_HEADING = 8  # with longer labels than this, columns go by number
_SAMPLE_SIZE = 5000  # of the values that are tested for being exact


def common_format(values: Floats, digits: int = 4) -> str:
    """A format that lines these values up: `digits` digits of the largest, or fewer if all are exact."""
    largest = float(np.abs(values).max(initial=0))
    if largest == 0:
        return ".0f"
    if not 1e-3 <= largest < 1e9:
        return f".{digits - 1}e"
    most = max(digits - 1 - math.floor(math.log10(largest * (1 - 1e-9))), 0)
    sample = values.ravel()[:: 1 + values.size // _SAMPLE_SIZE]
    exact = (places for places in range(most) if np.allclose(sample.round(places), sample, rtol=1e-11, atol=0))
    return f".{next(exact, most)}f"


def square_rows(distances: Distances) -> Iterator[Floats]:
    elements = np.arange(len(distances))
    return (distances.between(element, elements) for element in elements[:, None])


def distance_csv(distances: Distances) -> Iterator[str]:
    yield from csv_lines([["", *distances.labels]])
    for label, row in zip(csv_lines(zip(distances.labels)), square_rows(distances), strict=True):
        yield f"{label[:-1]},{','.join(map(repr, row.tolist()))}\n"


def distance_text(distances: Distances, room: int | None = None) -> Iterator[str]:
    """The lower triangle, in strips that fit any `room`. Columns are numbered if the labels are too long for them."""
    count, style, gutter = len(distances), common_format(distances.condensed), max(map(width, distances.labels))
    cell, digits = len(format(distances.largest, style)), len(str(count))
    short = gutter <= max(cell, _LONGEST_HEADING)
    cell = max(cell, gutter if short else digits)
    stubs = [pad(label, gutter) for label in distances.labels]
    heads = list(distances.labels)
    if not short:
        heads = [str(place + 1) for place in range(count)]
        stubs = [f"{head:>{digits}} {stub}" for head, stub in zip(heads, stubs, strict=True)]
    across = max((room - width(stubs[0])) // (cell + 2), 1) if room else count
    for start in range(0, count, across):
        heading = "".join("  " + pad(head, cell, right=True) for head in heads[start : start + across])
        if start:
            yield "\n"
        yield " " * width(stubs[0]) + heading + "\n"
        for row in range(start, count):
            values = distances.between(row, np.arange(start, min(row + 1, start + across))).tolist()
            yield stubs[row] + (f"  %{cell}{style}" * len(values)) % tuple(values) + "\n"


def axis_names(count: int) -> list[str]:
    return [f"F{axis + 1}" for axis in range(count)]


def factor_report(factors: Factors, axes: int) -> Iterator[Block]:
    coordinates, shares = factors.coordinates[:, :axes], factors.shares[:axes]
    style = common_format(coordinates)
    yield Paragraph(f"{factors.analysis.capitalize()}; total inertia {number(factors.total)}.")
    yield Grid(
        ["", *axis_names(axes)],
        [
            ["Inertia", *map(number, factors.inertias[:axes])],
            ["Share", *(f"{share:.1%}" for share in shares)],
            ["Cumulative", *(f"{share:.1%}" for share in shares.cumsum())],
            [""] * (axes + 1),
            *(
                [label, *(format(value, "z" + style) for value in row)]
                for label, row in zip(factors.labels, coordinates.tolist(), strict=True)
            ),
        ],
    )
