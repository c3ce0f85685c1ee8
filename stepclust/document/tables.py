"""Tables in a font of fixed width."""

from collections.abc import Sequence
from itertools import pairwise

from stepclust.text import pad, width


def aligned(rows: Sequence[Sequence[str]], text_columns: int = 1, gap: str = "  ") -> list[str]:
    """The first `text_columns` are aligned left and the rest right."""
    columns = []
    for place, cells in enumerate(zip(*rows, strict=True)):
        widest = max(map(width, cells))
        columns.append([pad(cell, widest, right=place >= text_columns) for cell in cells])
    return [gap.join(row).rstrip() for row in zip(*columns, strict=True)]


def in_strips(rows: Sequence[Sequence[str]], stubs: int, gap: str, room: int) -> list[str]:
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
