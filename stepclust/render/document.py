"""A report as a stream of blocks, written once and shown as text, Markdown or LaTeX.

Every string in a block is plain text, with symbols such as α₁, d² and ≥ typed as they are.
"""

from __future__ import annotations

import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from stepclust.text import pad, width


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Lines:
    """Lines that keep their breaks, such as a calculation."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Grid:
    """A table. The first `text_columns` are aligned left and the rest right. `marked` holds (row, column)."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    marked: Collection[tuple[int, int]] = ()


@dataclass(frozen=True)
class PageBreak:
    """What follows goes on a sheet of its own."""


Block = Heading | Paragraph | Lines | Grid | PageBreak


def render(blocks: Iterable[Block], style: str, columns: int = 80) -> Iterator[str]:
    """Chunks of output, each ending a line. `style` is text, markdown or latex."""
    if style == "markdown":
        from stepclust.render.markdown import as_markdown

        return as_markdown(blocks)
    if style == "latex":
        from stepclust.render.latex import as_latex

        return as_latex(blocks)
    return separated(_text(block, columns) for block in blocks)


def separated(blocks: Iterable[Iterable[str]]) -> Iterator[str]:
    for place, lines in enumerate(blocks):
        yield "\n" * (place > 0) + "".join(line + "\n" for line in lines)


def _text(block: Block, columns: int) -> list[str]:
    match block:
        case Heading(text, level):
            return [text, ("=" if level == 1 else "-") * min(width(text), columns)]
        case Paragraph(text):
            return textwrap.wrap(text, min(columns, 100), break_long_words=False, break_on_hyphens=False)
        case Lines(lines):
            return ["  " + line for line in lines]
        case PageBreak():
            return [("- " * (min(columns, 100) // 2)).rstrip()]
    return grid_lines(block)


def grid_lines(grid: Grid) -> list[str]:
    """The header, then the rows, aligned. A marked cell stands in brackets."""
    rows = [grid.header, *grid.rows]
    if grid.marked:
        rows = [
            [f"[{cell}]" if (place, column) in grid.marked else f"{cell} " for column, cell in enumerate(row)]
            for place, row in enumerate(rows, -1)
        ]
    return aligned(rows, grid.text_columns, " " if grid.marked else "  ")


def aligned(rows: Sequence[Sequence[str]], text_columns: int = 1, gap: str = "  ") -> list[str]:
    columns = []
    for place, cells in enumerate(zip(*rows, strict=True)):
        widest = max(map(width, cells))
        columns.append([pad(cell, widest, right=place >= text_columns) for cell in cells])
    return [gap.join(row).rstrip() for row in zip(*columns, strict=True)]
