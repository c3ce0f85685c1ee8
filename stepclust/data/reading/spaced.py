"""Columns set apart by spaces, where a label may hold spaces too and a cell may be empty."""

import re
from bisect import bisect_right
from itertools import pairwise, takewhile
from os.path import commonprefix

import numpy as np

from stepclust.data.reading.numerals import is_word
from stepclust.data.reading.units import is_quantity

_TOKEN = re.compile(r'"((?:[^"\\]|\\.)*)"(?![^ \t])|([^ \t]+)')
_TWO_NUMBERS = re.compile(r"(?:^| )[-−]?[\d.,]\S* +[-−]?[\d.,]")
# Nobody lines up columns by eye in longer lines than this.
_WIDEST_ALIGNED = 5000


def unwrap(lines: list[str]) -> list[str]:
    """R prints a wide table as blocks of columns, each under an indented header. Put them side by side."""
    height = next((place for place, line in enumerate(lines) if place and line[0] == " "), 0)
    if not 2 < height <= len(lines) / 2 or len(lines) % height:
        return lines
    if [place for place, line in enumerate(lines) if line[0] == " "] != list(range(0, len(lines), height)):
        return lines
    blocks = [lines[top : top + height] for top in range(0, len(lines), height)]
    sides = zip(*blocks, strict=True)
    repeated = min(len(commonprefix([line + " " for line in same])) for same in sides)  # noqa: RUF071
    gutters = (p for p in range(repeated - 1, 0, -1) if all(line[p : p + 1] in " " for line in lines))
    if not (labels_end := next(gutters, 0)):
        return lines
    widths = [max(map(len, block)) for block in blocks]
    return [
        same[0][:labels_end] + "".join(line.ljust(width)[labels_end:] for line, width in zip(same, widths, strict=True))
        for same in zip(*blocks, strict=True)
    ]


def without_numbering(lines: list[str]) -> list[str]:
    """Clustal numbers the rows of its identity matrix before it names them, as in "1: ant 100.00"."""
    for number, line in enumerate(lines, 1):
        if not re.match(rf" *{number}: +\S+ +\S", line):
            return lines
    rest = [line.partition(":")[2].strip() for line in lines]
    return rest if all(len(line.split()) == len(lines) + 1 for line in rest) else lines


def with_units_attached(lines: list[str]) -> list[str]:
    """Where every row has the same unit after a number, as in "170 cm", a space that does not break joins them."""
    top, last = lines[0].split(), lines[-1].split()
    for number, unit in pairwise(last):
        if is_word(number) or not is_word(unit) or not is_quantity(number + unit):
            continue
        apart = re.compile(rf"(?<=\d) (?={re.escape(unit)}(?: |$))")
        # A header with a name for every word shows the unit to be a column, as m is under "sex".
        named = len(top) >= len(last) and not apart.search(lines[0])
        if len(lines) > 2 and not named and all(map(apart.search, lines[1:])):
            lines = [apart.sub("\N{NO-BREAK SPACE}", line) for line in lines]
    return lines


def split_spaced(lines: list[str]) -> tuple[list[list[str]], list[int]]:
    """Each row's cells, and the line on which it starts."""
    rows = [_tokens(line) for line in lines]
    starts = list(range(len(rows)))
    if len(rows[0]) == 1 and rows[0][0].isdecimal():
        named = [place for place, row in enumerate(rows) if is_word(row[0])]
        if rows[0][0] == str(len(named)) and named[:1] == [1] and max(map(len, rows)) > 1:
            # PHYLIP: the count comes first, and a long row goes on over the following lines.
            spans = pairwise([0, *named, len(rows)])
            return _join_labels([[cell for row in rows[a:b] for cell in row] for a, b in spans]), [0, *named]
    return _by_position(lines, rows) or _join_labels(rows), starts


def _tokens(line: str) -> list[str]:
    if '"' not in line and line.isascii():
        return line.split()
    return [quoted.replace('\\"', '"') or bare for quoted, bare in _TOKEN.findall(line)]


def _is_name(word: str) -> bool:
    return is_word(word) and not re.fullmatch(r"\d+/\d+", word)


def _diagonal_mark(rows: list[list[str]]) -> str | None:
    """The word, such as x, that ends each row of a triangle."""
    last = rows[-3:]
    grows = len(last) == 3 and all(len(a) + 1 == len(b) and a[-1:] == b[-1:] for a, b in pairwise(last))
    return last[-1][-1] if grows and is_word(last[-1][-1]) else None


def _first_data_row(rows: list[list[str]]) -> int:
    mark = _diagonal_mark(rows)

    def numbers(row: list[str]) -> int:
        count = sum(1 for cell in row if not _is_name(cell))
        return count + 1 if row[-1:] == [mark] else count

    usual = max(numbers(rows[-1]), 1)
    return next((place for place, row in enumerate(rows) if numbers(row) >= min(len(row) / 2, usual)), 0)


def _join_labels(rows: list[list[str]]) -> list[list[str]]:
    """Where rows differ in length, the words that start a row are one label."""
    first = _first_data_row(rows)
    body = rows[first:]
    if len(set(map(len, body))) == 1:
        return rows
    ends = 0 if _diagonal_mark(rows) is None else 1
    words = [len(list(takewhile(_is_name, row[: len(row) - ends]))) for row in body]
    others = max(min(words) - 1, 0)
    joined = (
        [" ".join(row[: count - others]), *row[count - others :]] if count else row
        for row, count in zip(body, words, strict=True)
    )
    return [*rows[:first], *joined]


def _by_position(lines: list[str], rows: list[list[str]]) -> list[list[str]] | None:
    """The cells between the gutters that run down padded text; None if the text is not aligned."""
    padded = any("  " in line.rstrip() for line in lines)
    if not padded or any(len(line) > _WIDEST_ALIGNED or '"' in line or "\t" in line for line in lines):
        return None
    first = _first_data_row(rows)
    characters = np.array(lines[first:]).view(np.uint32).reshape(len(lines) - first, -1)
    inked = characters.max(axis=0) > ord(" ")
    ends = (np.flatnonzero(inked & ~np.append(inked[1:], False)) + 1).tolist()

    # pandas prints the name of the index on a line of its own, below the header.
    top = first - 2 if first > 1 and len(rows[first - 1]) == 1 and lines[first - 2][0] == " " else first - 1
    header = _above(lines[top], ends) if first else []
    # A gutter with no name after it runs through the labels, as in "Site 1", "Site 2".
    while len(ends) > 2 and header and not header[1] and all(header[2:]) and is_word(rows[-1][0]):
        del ends[0]
        header = _above(lines[top], ends)
    body = [[line[a:b].strip() for a, b in pairwise([0, *ends])] for line in lines[first:]]
    if len(ends) < 2 or any(" " in cell and _TWO_NUMBERS.search(cell) for row in body for cell in row):
        return None
    # Numbers that only happen to line up leave holes, which single spaces cannot have meant.
    if len(set(map(len, rows[first:]))) == 1 and not all(map(all, body)):
        return None
    if not all(header[1:]):
        phrases = re.split(" {2,}", lines[top].strip())
        header = next((row for row in (phrases, rows[top]) if 0 <= len(ends) - len(row) <= 1), header)
    if not first:
        return body
    titles = [[line] for line in lines[:top]]
    index_name: list[list[str]] = [[] for _ in lines[top + 1 : first]]
    return [*titles, header, *index_name, *body]


def _above(line: str, ends: list[int]) -> list[str]:
    """A heading line's words, each in the column over which it starts, or else the next."""
    phrases = list(re.finditer(r"\S+(?: \S+)*", line))
    words = phrases if len(phrases) >= max(len(ends) - 1, 2) else re.finditer(r"\S+", line)
    cells = [""] * (len(ends) + 1)
    for word in words:
        column = bisect_right(ends, word.start())
        cells[column] = f"{cells[column]} {word[0]}".lstrip()
    return cells if cells[-1] else cells[:-1]
