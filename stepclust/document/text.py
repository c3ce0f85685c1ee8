"""Blocks as plain text."""

from collections.abc import Iterable, Iterator

from stepclust.document.blocks import Block, Grid, Heading, Items, Lines, Listing, Note, PageBreak, Paragraph, as_text
from stepclust.document.spans import wrapped_text
from stepclust.document.symbols import Spell
from stepclust.document.tables import in_strips
from stepclust.text import width

_WIDEST_PROSE = 100


def as_plain_text(blocks: Iterable[Block], columns: int = 80, spell: Spell = str) -> Iterator[str]:
    """Fitted to `columns`, after `spell` has replaced any symbols that cannot be shown."""
    return separated(_block(block, columns, spell) for block in blocks)


def separated(blocks: Iterable[Iterable[str]]) -> Iterator[str]:
    """Each block's lines as one chunk, with a blank line between blocks."""
    gap = ""
    for lines in blocks:
        yield gap + "".join(line + "\n" for line in lines)
        gap = "\n"


def _block(block: Block, columns: int, spell: Spell) -> list[str]:
    prose = min(columns, _WIDEST_PROSE)
    match block:
        case Heading(text, level):
            underline = "=" if level == 1 else "-"
            return [*wrapped_text(spell(text), prose), underline * min(width(spell(text)), columns)]
        case Paragraph() | Note():
            return wrapped_text(spell(as_text(block.text)), prose)
        case Lines() | Items() | Listing():
            return [part for line in block.lines for part in wrapped_text("  " + spell(as_text(line)), columns, 6)]
        case PageBreak():
            return [("- " * (prose // 2)).rstrip()]
    return _table(block, columns, spell)


def _table(grid: Grid, columns: int, spell: Spell) -> list[str]:
    rows = [list(map(spell, row)) for row in [grid.header, *grid.rows]]
    if not grid.marked:
        return in_strips(rows, grid.text_columns, "  ", columns)
    bracketed = [
        [f"[{cell}]" if (place, column) in grid.marked else f"{cell} " for column, cell in enumerate(row)]
        for place, row in enumerate(rows, -1)
    ]
    return in_strips(bracketed, grid.text_columns, " ", columns)
