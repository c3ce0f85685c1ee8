"""The forms in which a document is written."""

from collections.abc import Iterable, Iterator

from stepclust.document.blocks import Block
from stepclust.document.latex import as_latex
from stepclust.document.markdown import as_markdown
from stepclust.document.symbols import Spell
from stepclust.document.text import as_plain_text


def render(blocks: Iterable[Block], style: str, columns: int = 80, spell: Spell = str) -> Iterator[str]:
    """Chunks of output, each ending a line. `style` is text, markdown or latex; `columns` and `spell` are for text."""
    if style == "markdown":
        return as_markdown(blocks)
    if style == "latex":
        return as_latex(blocks)
    return as_plain_text(blocks, columns, spell)
