"""Blocks as lines with roles, for a screen."""

from collections.abc import Iterable
from itertools import zip_longest

from stepclust.document.blocks import Block, Grid, Heading, Items, Lines, Listing, Note, Paragraph, as_line
from stepclust.document.spans import Line
from stepclust.document.tables import aligned


def as_lines(blocks: Iterable[Block]) -> list[Line]:
    """Not wrapped yet, and with no blank lines between the blocks, since a pane has little room."""
    return [line for block in blocks for line in _block(block)]


def _block(block: Block) -> list[Line]:
    match block:
        case Heading(text):
            return [[(text, "title")]]
        case Paragraph(text):
            return [as_line(text)]
        case Note(text):
            return [[(text, "dim")]]
        case Lines() | Items() | Listing():
            return [as_line(line) for line in block.lines]
        case Grid():
            header, *rows = aligned([block.header, *block.rows], block.text_columns)
            return [[(header, "dim")], *([span] for span in zip_longest(rows, block.roles, fillvalue=""))]
    return []
