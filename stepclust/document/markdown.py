"""Blocks as Markdown."""

import re
from collections.abc import Iterable, Iterator

from stepclust.document.blocks import Block, Grid, Heading, Items, Lines, Listing, Note, PageBreak, Paragraph, as_text
from stepclust.document.tables import aligned
from stepclust.document.text import separated

_ACTIVE = re.compile(r"[\\`*_\[\]<>&|$~#@]|:(?=//)|(?<=www)\.|^[-+=](?![\d.])")
_LIST_NUMBER = re.compile(r"^( *\d+)([.)])(?= |$)")


def escape(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _ACTIVE.sub(r"\\\g<0>", text))


def as_markdown(blocks: Iterable[Block]) -> Iterator[str]:
    return separated(map(_block, blocks))


def _block(block: Block) -> list[str]:
    match block:
        case Heading(text, level):
            return ["#" * level + " " + escape(text)]
        case Paragraph() | Note():
            return [escape(as_text(block.text))]
        case Lines() | Items() | Listing():
            lines = list(map(as_text, block.lines))
            longest = max((len(run) for line in lines for run in re.findall("`+", line)), default=0)
            fence = "`" * max(3, longest + 1)
            return [fence + "text", *lines, fence]
        case PageBreak():
            return ["---"]
    return _table(block)


def _table(grid: Grid) -> list[str]:
    rows = [
        [f"**{escape(cell)}**" if (place, column) in grid.marked else escape(cell) for column, cell in enumerate(row)]
        for place, row in enumerate([grid.header, *grid.rows], -1)
    ]
    rows.insert(1, [":--" if column < grid.text_columns else "--:" for column in range(len(grid.header))])
    return [line.lstrip() for line in aligned([["", *row, ""] for row in rows], grid.text_columns + 1, " | ")]
