"""A lesson's Markdown as lines of roles, with its placeholders filled in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from stepclust.course.expressions import Value, evaluate
from stepclust.course.scene import Scene
from stepclust.course.source import SourceBlock, SourceLine, at_line
from stepclust.document.blocks import Grid
from stepclust.document.names import abbreviations
from stepclust.document.spans import Line, Span, cropped, line_width, plain, wrapped
from stepclust.document.symbols import Spell, spelled
from stepclust.document.tables import aligned
from stepclust.errors import InputError
from stepclust.text import number, printable, width

_PLACEHOLDER = re.compile(r"\{([^{}]*?)(?::([0-9]?)(%?))?\}")
_INLINE = re.compile(r"\\[\\`*{}]|`[^`]+`|\{[^{}]*\}|\*\*|[{}]")
_FORMULA = re.compile(r"(?<![^ ])[^ ]+(?: [=≥≤+−×] [^ ]+)+")
# Each of these keeps a line of its own: a bullet, a numbered item, or a row of a Markdown table.
_ITEM = re.compile(r"[-*] |(\d{1,2})[.)] |\|.*\|$")
_BULLET, _GLUE = "• ", "\u00a0"


class Paragraph(NamedTuple):
    """`tight` means that no blank line comes before it."""

    content: Line | Grid
    tight: bool = False


def _filled(placeholder: str, scene: Scene) -> tuple[Value, str]:
    found = _PLACEHOLDER.fullmatch(placeholder)
    if found is None:
        raise InputError("A brace has no partner; write \\{ or \\} for the sign itself.")
    value, decimals, percent = evaluate(found[1], scene), found[2], found[3]
    if not isinstance(value, float):
        return value, printable(("yes" if value else "no") if isinstance(value, bool) else str(value))
    if decimals or percent:
        text = format(value, f"z,.{decimals or 0}{percent or 'f'}")
    else:
        text = f"{value:z,.0f}" if 1e4 <= abs(value) < 1e15 else number(value)
    return value, text.replace("-", "−")


def inline(entries: Iterable[SourceLine], scene: Scene, role: str = "") -> Line:
    """Markup is read before anything is filled in, so a label can never act as markup."""
    line: Line = []
    bold = False

    def span(text: str, own: str = "") -> Span:
        return text, " ".join(filter(None, [role, own, "strong" * bold]))

    for entry in entries:
        line += [span(" ")] * bool(line)
        for place, piece in enumerate(re.split(f"({_INLINE.pattern})", entry.text)):
            if place % 2 == 0:
                line += [span(piece)] * bool(piece)
            elif piece == "**":
                bold = not bold
            elif piece[0] in "\\`":
                line.append(span(piece[1]) if piece[0] == "\\" else span(piece[1:-1], "current"))
            else:
                with at_line(entry.line):
                    value, text = _filled(piece, scene)
                    if isinstance(value, Grid):
                        raise InputError("A table needs a line to itself.")
                line.append(span(text, "first" * isinstance(value, float)))
    return line


def paragraphs(block: SourceBlock, scene: Scene) -> Iterator[Paragraph]:
    if block.kind == "text":
        for place, entry in enumerate(block.entries):
            yield Paragraph([("  ", ""), *inline([entry], scene, "second")], place > 0)
        return
    groups: list[list[SourceLine]] = [[]]
    for entry in block.entries:
        text, mark = entry.text.strip(), _ITEM.match(entry.text.strip())
        # As in CommonMark, a number other than 1 does not break into a sentence.
        within_prose = bool(groups[-1]) and not _ITEM.match(groups[-1][0].text)
        groups += [[]] * bool(not text or (mark and not (within_prose and mark[1] not in (None, "1"))))
        groups[-1] += [entry._replace(text=text)] * bool(text)
    in_list = False
    for first, *rest in filter(None, groups):
        item, bullet = bool(_ITEM.match(first.text)), first.text.startswith(("- ", "* "))
        with at_line(first.line):
            value = _filled(first.text, scene)[0] if not rest and _PLACEHOLDER.fullmatch(first.text) else None
        words = [first._replace(text=first.text[2 * bullet :]), *rest]
        content = value if isinstance(value, Grid) else [(_BULLET, "title")] * bullet + inline(words, scene)
        yield Paragraph(content, item and in_list)
        in_list = item


def folded(line: Line, cells: int, indent: int = 0, spell: Spell = str) -> list[Line]:
    """Wrapped at spaces, except those of a short formula, and within a word that is longer than a line."""

    def glue(formula: re.Match[str]) -> str:
        short = len(spell(formula[0])) <= cells * 2 // 3
        return formula[0].replace(" ", _GLUE) if short else formula[0]

    letters = iter(_FORMULA.sub(glue, plain(line)))
    glued = [("".join(islice(letters, len(text))), role) for text, role in line]
    return [
        [(text.replace(_GLUE, " "), role) for text, role in cropped(part, start, cells)]
        for part in wrapped(spelled(glued, spell), cells, indent)
        for start in range(0, max(width(plain(part).rstrip(" ")), 1), cells)
    ]


def laid_out(text: Iterable[Paragraph], cells: int, spacious: bool, spell: Spell = str) -> list[Line]:
    lines: list[Line] = []
    for content, tight in text:
        lines += [[]] * (spacious and bool(lines) and not tight)
        if isinstance(content, Grid):
            lines += _grid(content, cells, spell)
        else:
            hanging = bool(content) and content[0][0] in (_BULLET, "  ")
            lines += folded(content, cells, 2 * hanging, spell)
    return lines


def _grid(grid: Grid, cells: int, spell: Spell) -> list[Line]:
    """A table that is too wide is turned, and if need be its names are shortened."""
    upright = [[spell(text) for text in row] for row in (grid.header, *grid.rows)]
    turned = [list(row) for row in zip(*upright, strict=True)]
    lines: list[Line] = []
    for letters, (head, *body) in product((40, 15, 9, 7, 5, 3), (upright, turned)):
        names = abbreviations([row[0] for row in body], letters)
        rows = [abbreviations(head, letters), *([name, *row[1:]] for name, row in zip(names, body, strict=True))]
        lines = [[("  " + text, "first" if place else "dim")] for place, text in enumerate(aligned(rows))]
        if max(map(line_width, lines)) <= cells:
            break
    return [part for line in lines for part in folded(line, cells, 0, spell)]
