"""The lines of a text that are remarks about the data, and no part of it."""

import re
from itertools import takewhile

from stepclust.data.reading.names import quoted
from stepclust.data.reading.numerals import is_missing, is_word
from stepclust.data.reading.vocabulary import heads_labels, is_id_name
from stepclust.text import listing

# R prints no more lines than this below a matrix.
_MOST_FOOTNOTES = 10


def without_comments(lines: list[str], numbers: list[int], *, labelled: bool) -> tuple[list[str], list[int], list[str]]:
    """The other lines, their numbers, and what to say. With `labelled`, a line such as #a,1 is data."""
    skipped = _hashed(lines, labelled)
    for place in [place for place, line in enumerate(lines) if " # " in line]:
        lines[place] = re.sub(r"(?<=\d) +# [^,;|\t\"]*$", "", lines[place])
    first = len(list(takewhile(skipped.__contains__, range(len(lines)))))
    if 0 < first < len(lines):
        last = next(lines[place] for place in reversed(range(len(lines))) if place not in skipped)
        if _heads(header := lines[first - 1].lstrip("# "), lines[first], last):
            lines[first - 1] = header
            skipped.remove(first - 1)
    skipped |= _printed_around(lines, numbers)
    if not skipped or len(skipped) == len(lines):
        return lines, numbers, []
    kept = [place for place in range(len(lines)) if place not in skipped]
    said = listing([quoted(lines[place].strip()) for place in sorted(skipped)], 3)
    note = f"comments {said} skipped" if len(skipped) > 1 else f"comment {said} skipped"
    return [lines[place] for place in kept], [numbers[place] for place in kept], [note]


def _cells(line: str) -> list[str]:
    mark = next((mark for mark in "\t;|," if mark in line), None)
    return [cell.strip(' "') for cell in line.split(mark)] or [""]


def _hashed(lines: list[str], labelled: bool) -> set[int]:
    """The lines that # makes comments. It also starts labels such as #1 and #ff0000, and errors such as #N/A."""
    hashed = {place for place, line in enumerate(lines) if line[0] == "#"}
    if len(hashed - {0}) == len(lines) - 1:
        return set()
    tight = {place for place in hashed if lines[place][1:2] not in " #"}
    if labelled or len(tight - {0}) > len(lines) - len(hashed):
        return hashed - tight
    named = bool(tight) and is_word(_cells(next(line for line in reversed(lines) if line[0] != "#"))[0])
    starts = {place: _cells(lines[place])[0] for place in tight}
    data = {place for place, cell in starts.items() if cell == "#" or is_missing(cell) or (named and cell[1].isdigit())}
    return hashed - data


def _heads(comment: str, below: str, last: str) -> bool:
    """Whether the comment just above the data names its columns, as numpy writes a header."""
    names, row, usual = _cells(comment), _cells(below), _cells(last)
    if all(is_word(cell) for cell in row if cell) and not all(map(is_word, usual)):
        return False
    unnamed = len(usual) - len(names)
    fits = unnamed == 0 or (unnamed == 1 and (len(names) > 1 or is_word(usual[0])))
    worded = not comment[:1].isdigit() and 2 * sum(map(is_word, names[1:] or names)) > len(names[1:])
    return bool(comment) and fits and (worded or is_id_name(names[0]) or heads_labels(names[0]))


def _printed_around(lines: list[str], numbers: list[int]) -> set[int]:
    """What R prints about an object: attributes, or "Metric : euclidean" after a blank line."""
    tail = range(max(len(lines) - _MOST_FOOTNOTES, 2), len(lines))
    for place in tail:
        apart = numbers[place] > numbers[place - 1] + 1 and ":" not in lines[place - 1]
        if lines[place].startswith("attr(,") or (apart and all(re.match(r"[\w ]+ : ", x) for x in lines[place:])):
            printed = set(range(place, len(lines)))
            if lines[0].rstrip().endswith(" :"):
                printed.add(0)
            return printed
    return set()
