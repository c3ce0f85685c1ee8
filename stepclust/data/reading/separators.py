"""What separates the cells of a text: the mark that leaves the most numbers and the most even rows."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from stepclust.data.reading.numerals import is_word, readings
from stepclust.errors import InputError

# The first wins a tie, since a comma also stands within numbers: 1,5;2,5 has two cells.
_MARKS = "\t;|,"
# The start of a long line says enough.
_SAMPLED_CHARACTERS = 300
_DECIMAL_COMMA = re.compile(r"\s*[-−]?\d+(,\d+)?\s*")
# Where marks separate nothing: in R's [1,] and [,1], and in a quoted name between spaces.
_SHELTERED = re.compile(r'\[(\d+,|,\d+)\]|(?<![^ ])"[^"]*"(?![^ ])')
_ENDS_IN_TWO_NUMBERS = re.compile(r"(^| )[-−]?[\d.]+ +[-−]?[\d.]+$")


class _Trial(NamedTuple):
    """What comes of splitting at one mark. Lines without it are passed over."""

    mark: str
    rows: list[list[str]]

    @property
    def cells(self) -> list[str]:
        return [cell.strip() for row in self.rows for cell in row]

    @property
    def numbers(self) -> int:
        return sum(1 for cell in self.cells if readings(cell))

    @property
    def even_rows(self) -> int:
        return max(Counter(map(len, self.rows)).values(), default=0)


def find_separator(name: str, lines: list[str], decimal: str | None) -> str:
    """The separator of a text that starts with these lines. A space stands for any run of spaces."""
    sample = [_SHELTERED.sub("_", line.strip(" ")[:_SAMPLED_CHARACTERS]) for line in lines]
    spaced_numbers = sum(1 for line in sample for word in line.split() if readings(word) and word[-1] != ",")
    trials = []
    for mark in _MARKS:
        if mark == "," and decimal == "comma" and not any('"' in line for line in sample):
            continue
        rows = (next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for line in sample)
        trial = _Trial(mark, [row for row in rows if len(row) > 1])
        if 2 * len(trial.rows) >= len(sample) or trial.numbers > spaced_numbers:
            trials.append(trial)
    if not trials:
        return " "
    best = max(trials, key=lambda trial: trial.numbers + trial.even_rows)
    if not best.numbers and all(_ENDS_IN_TWO_NUMBERS.search(row[-1]) for row in best.rows[-2:]):
        return " "  # as in "Korea, South  12 3.5"
    if best.mark == "," and _commas_are_decimal(sample):
        return " "
    return best.mark


def refuse_doubtful_commas(name: str, lines: list[str]) -> None:
    """Under a single name, 1,5 is more likely one number than two, but nothing proves it."""
    title, *rest = lines
    if "," in title or not is_word(title.strip()) or not all(map(_DECIMAL_COMMA.fullmatch, rest)):
        return
    example = next((line.strip() for line in rest if "," in line), None)
    if example:
        raise InputError(f"'{example}' in {name} could be one number or two; add --decimal comma or --separator comma.")


def _commas_are_decimal(lines: list[str]) -> bool:
    """Whether every comma lies within a number, and splitting there would leave two numbers in a cell."""
    rows = [line for line in lines if re.search(r"\d,\d", line)]
    if any("," in line and ", " not in line for line in lines if line not in rows):
        return False
    within = all(readings(word) and word[-1] != "," for line in rows for word in line.split() if "," in word)
    cells = (cell for line in rows for cell in line.split(","))
    return within and any(is_word(cell) and re.search(r"(^| )[-−]?\d+ +[-−]?\d+$", cell) for cell in cells)
