"""A calculation written once, for both the app's pane and a worksheet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from stepclust.document.blocks import Block, Grid, Lines, Paragraph
from stepclust.document.spans import Line, plain
from stepclust.document.tables import aligned

PANE_COLUMNS = 70
# A worksheet shows matrices for runs of up to this many elements.
MOST_ROWS = 25


class Rows(NamedTuple):
    """A table, with a role for each row."""

    grid: Grid
    roles: Sequence[str]


# A remark, a line of calculation, or a table.
Piece = str | Line | Rows


def as_lines(pieces: Iterable[Piece]) -> list[Line]:
    lines: list[Line] = []
    for piece in pieces:
        if isinstance(piece, Rows):
            texts = aligned([piece.grid.header, *piece.grid.rows], piece.grid.text_columns)
            lines += [[span] for span in zip(texts, ["dim", *piece.roles], strict=True)]
        elif isinstance(piece, str):
            lines.append([(piece, "dim")])
        else:
            lines.append(piece)
    return lines


def as_blocks(pieces: Iterable[Piece]) -> Iterator[Block]:
    for calculation, run in groupby(pieces, lambda piece: isinstance(piece, list)):
        if calculation:
            yield Lines([plain(line) for line in run if isinstance(line, list)])
        else:
            yield from (piece.grid if isinstance(piece, Rows) else Paragraph(str(piece)) for piece in run)
