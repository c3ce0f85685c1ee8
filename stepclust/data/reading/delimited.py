"""From text to a grid of cells."""

import csv
import math
import re
from dataclasses import replace
from itertools import groupby

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.reading.arff import is_arff, read_arff
from stepclust.data.reading.bounds import MAX_COLUMNS, MAX_LINES, require_cells
from stepclust.data.reading.comments import without_comments
from stepclust.data.reading.grid import CellGrid, Cells, rectangle
from stepclust.data.reading.names import overlap
from stepclust.data.reading.numerals import is_word, plain, proven_marks, readings
from stepclust.data.reading.options import FORMAT_1_RULES, NO_RULES, SEPARATORS, ReadOptions
from stepclust.data.reading.phylogenetic import is_phylogenetic, read_phylogenetic
from stepclust.data.reading.points import read_points
from stepclust.data.reading.separators import find_separator, refuse_doubtful_commas
from stepclust.data.reading.spaced import split_spaced, unwrap, with_units_attached, without_numbering
from stepclust.errors import InputError

# Titles and the header lie within this many lines.
HEAD = 30

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
# Blank lines, and the fences and rules around a table copied from Markdown or a terminal.
_DECORATION = re.compile(r"\s*$|```\w*\s*$|[ |+:]*[-=]{3}[-=|+: ]*$|\x1a$")
_SWAP_MARKS = str.maketrans(",.", ".,")


def split_text(name: str, text: str, options: ReadOptions) -> CellGrid:
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    lines = text.split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise InputError(f"{name} has more than {MAX_LINES:,} lines, the most that are read; use a sample of them.")
    separator = SEPARATORS.get(options.separator or "")
    if declared := _SEPARATOR_LINE.fullmatch(lines[0]):
        separator, lines[0] = separator or declared[1], ""
    numbers = [number for number, line in enumerate(lines, 1) if line[-1:].isdigit() or not _DECORATION.match(line)]
    lines = [lines[number - 1] for number in numbers]
    if not lines:
        raise InputError(f"{name} is empty.")
    if is_arff(lines):
        return read_arff(name, lines, numbers)
    if is_phylogenetic(lines):
        return read_phylogenetic(name, lines)
    labelled = options.keep_rows or options.labels not in (None, "none")
    lines, numbers, notes = without_comments(lines, numbers, labelled=labelled)
    if options.rules != FORMAT_1_RULES:
        lines = without_numbering(lines)
    if not separator and (points := read_points(name, lines, numbers, options.decimal)):
        return points.remarking(*notes)
    if not separator:
        if not options.decimal:
            refuse_doubtful_commas(name, lines)
        separator = find_separator(name, lines[:HEAD], options.decimal)
    if separator == " ":
        lines = unwrap(lines)
        if options.rules != FORMAT_1_RULES:
            lines = with_units_attached(lines)
    else:
        require_cells(name, len(lines), lines[-1].count(separator) + 1, doubles_each=3)

    # Where every later line is like the last of the head, numpy reads those lines many times faster.
    rows, starts = _split(name, lines[:HEAD], separator, partial=len(lines) > HEAD)
    rest = None
    if not _needs_spellings(rows, lines, separator, options):
        rest = _read_uniform(name, rows, lines[HEAD:], separator, options.decimal)
    if rest is None and len(lines) > HEAD:
        rows, starts = _split(name, lines, separator)
    _indent_short_header(rows)
    spellings, values = rectangle(name, rows), None
    if rest is not None:
        spellings, values = _joined(spellings, rest)
        starts += range(HEAD, len(lines))
    grid = CellGrid.of_cells(name, spellings, values, options.decimal, separator)
    return replace(grid, lines=np.array(numbers)[starts]).remarking(*notes)


def _needs_spellings(head: list[list[str]], lines: list[str], separator: str, options: ReadOptions) -> bool:
    """Whether a later column holds codes such as 007, or numbers that are to be text. numpy spells only the first."""
    labels_first = options.labels in (None, "none", "1") or any(row[:1] == [options.labels] for row in head)
    if not labels_first or options.classes or options.categorical or options.rules == NO_RULES:
        return True
    if options.rules == FORMAT_1_RULES:
        return False
    return bool(re.search(rf'{re.escape(separator)} ?"?0\d', "\n".join(lines)))


def _split(name: str, lines: list[str], separator: str, partial: bool = False) -> tuple[list[list[str]], list[int]]:
    """Each row's cells, and the line on which it starts."""
    if separator == " ":
        require_cells(name, len(lines), len(lines[-1].split(maxsplit=MAX_COLUMNS)), doubles_each=3)
        return split_spaced(lines)
    # Only a quote that is left open swallows the extra line.
    ended = (line + "\n" for line in [*lines, ""])
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    rows, starts = [], [0]
    try:
        for row in reader:
            rows.append(row)
            starts.append(reader.line_num)
    except csv.Error:
        rows.append([""])
    if rows[-1] and not partial:
        raise InputError(f"Row {len(rows)} of {name} has a cell that never ends; look for an unclosed quote.")
    if rows[-1]:
        return [], []
    return rows[:-1], starts[:-2]


def _read_uniform(
    name: str, head: list[list[str]], lines: list[str], separator: str, mark: str | None
) -> list[Cells] | None:
    """`lines` as blocks of columns, of numbers or of text; None unless all are like the last row of `head`."""
    if not head or not lines or len(head[-1]) != max(map(len, head)):
        return None
    require_cells(name, len(lines), len(head[-1]), doubles_each=3)
    marks = {mark} if mark else proven_marks(readings(cell.strip()) for cell in head[-1])
    commas = marks == {"comma"} and separator != ","
    # Where 1.234 might be more than a thousand, every cell has a say in that.
    doubtful = (
        separator == ";"
        or mark == "comma"
        or any(readings(cell.strip()) for row in head for cell in row if "," in cell)
    )
    if doubtful and not commas and marks != {"point"}:
        return None
    if commas:
        lines = [line.translate(_SWAP_MARKS) for line in lines]
    model = [plain(cell.translate(_SWAP_MARKS) if commas else cell) for cell in head[-1]]
    types = [object, *(object if math.isnan(number) else np.float64 for number in model[1:])]
    runs = [(f"f{place}", kind, (len(list(run)),)) for place, (kind, run) in enumerate(groupby(types))]
    try:
        read = np.loadtxt(lines, runs, comments=None, delimiter=separator.strip(" ") or None, quotechar='"', ndmin=1)
    except (ValueError, TypeError):
        return None
    blocks = [read[field] for field, *_ in runs]
    for block in blocks:
        if commas and block.dtype == object:
            block.flat[:] = [cell.translate(_SWAP_MARKS) for cell in block.flat]
    # numpy takes a quote after a space for part of the text.
    padded_quotes = separator != " " and any(' "' in line for line in lines if '"' in line)
    return blocks if len(read) == len(lines) and not padded_quotes else None


def _joined(head: Cells, blocks: list[Cells]) -> tuple[Cells, Floats]:
    spellings = np.empty((len(head) + len(blocks[0]), head.shape[1]), dtype=object)
    spellings.fill("")
    values = np.full(spellings.shape, np.nan)
    spellings[: len(head)] = head
    left = 0
    for block in blocks:
        target = spellings if block.dtype == object else values
        target[len(head) :, left : left + block.shape[1]] = block
        left += block.shape[1]
    return spellings, values


def _indent_short_header(rows: list[list[str]]) -> None:
    """R writes no name above the row names, so its header is one cell short."""
    for place, header in enumerate(rows[: min(HEAD, len(rows) - 2)]):
        body = rows[place + 1 : place + HEAD]
        if len(header) == len(rows) - place - 1 and not any(map(is_word, header)):
            # Above a triangle, whose rows differ in length, numbers are known for names by coming again beside it.
            below = rows[place + 1 :]
            if overlap(header, [row[0] for row in below if row]) and max(map(len, below)) == len(header) + 1 > 3:
                header.insert(0, "")
                return
        if all(len(row) == len(header) + 1 for row in body) and any(row[-1].strip() for row in body):
            labels = [row[0] for row in body]
            named = any(map(is_word, header[1:] or header)) or header[: len(labels)] == labels
            named = named or (len(header) > 1 and not is_word(header[0]) and all(map(is_word, labels)))
            if named and len(set(labels)) > len(labels) / 2 and not any(plain(label) % 1 > 0 for label in labels):
                header.insert(0, "")
            return
