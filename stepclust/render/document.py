"""A report as a stream of blocks, written once and shown as text, Markdown or LaTeX.

Every string in a block is plain text, with symbols such as α₁, d² and ≥ typed as they are.
"""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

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


def render(blocks: Iterable[Block], style: str, columns: int = 80, spell: Callable[[str], str] = str) -> Iterator[str]:
    """Chunks of output, each ending a line. `style` is text, markdown or latex.

    Text is fitted to `columns`, after `spell` has replaced any symbols that cannot be shown.
    """
    if style == "markdown":
        from stepclust.render.markdown import as_markdown

        return as_markdown(blocks)
    if style == "latex":
        from stepclust.render.latex import as_latex

        return as_latex(blocks)
    return separated(_text(block, columns, spell) for block in blocks)


def separated(blocks: Iterable[Iterable[str]]) -> Iterator[str]:
    for place, lines in enumerate(blocks):
        yield "\n" * (place > 0) + "".join(line + "\n" for line in lines)


def _text(block: Block, columns: int, spell: Callable[[str], str]) -> list[str]:
    def flowed(text: str, indent: str = "", further: str = "") -> list[str]:
        if len(text := indent + spell(text)) <= (room := columns if indent else min(columns, 100)):
            return [text]
        return textwrap.wrap(text, room, subsequent_indent=further, break_long_words=False, break_on_hyphens=False)

    match block:
        case Heading(text, level):
            return [*flowed(text), ("=" if level == 1 else "-") * min(width(spell(text)), columns)]
        case Paragraph(text):
            return flowed(text)
        case Lines(lines):
            return [part for line in lines for part in flowed(line, "  ", "      ")]
        case PageBreak():
            return [("- " * (min(columns, 100) // 2)).rstrip()]
    rows = (
        [block.header, *block.rows] if spell is str else [list(map(spell, row)) for row in [block.header, *block.rows]]
    )
    if block.marked:
        rows = [
            [f"[{cell}]" if (place, column) in block.marked else f"{cell} " for column, cell in enumerate(row)]
            for place, row in enumerate(rows, -1)
        ]
    return _in_strips(rows, block.text_columns, " " if block.marked else "  ", columns)


def _in_strips(rows: Sequence[Sequence[str]], stubs: int, gap: str, room: int) -> list[str]:
    """A table too wide for the room goes on below, with its first `stubs` columns repeated."""
    whole = aligned(rows, stubs, gap)
    if not 0 < stubs < len(rows[0]) or max(map(width, whole)) <= room:
        return whole
    widths = [max(map(width, cells)) + len(gap) for cells in zip(*rows, strict=True)]
    starts, room = [stubs], room + len(gap) - sum(widths[:stubs])
    for column in range(stubs + 1, len(widths)):
        if sum(widths[starts[-1] : column + 1]) > room:
            starts.append(column)
    lines: list[str] = []
    for start, end in pairwise([*starts, len(widths)]):
        strip = [[*row[:stubs], *row[start:end]] for row in rows if "".join(row[start:end]).strip()]
        lines += ["", *aligned(strip, stubs, gap)]
    return lines[1:]


def aligned(rows: Sequence[Sequence[str]], text_columns: int = 1, gap: str = "  ") -> list[str]:
    columns = []
    for place, cells in enumerate(zip(*rows, strict=True)):
        widest = max(map(width, cells))
        columns.append([pad(cell, widest, right=place >= text_columns) for cell in cells])
    return [gap.join(row).rstrip() for row in zip(*columns, strict=True)]
