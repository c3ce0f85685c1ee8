"""Finding the columns that an option names."""

import re
from collections.abc import Sequence

from stepclust.data.reading.grid import CellGrid
from stepclust.data.reading.names import distinct, quoted, shown
from stepclust.data.reading.options import FORMAT_1_RULES, ReadOptions
from stepclust.errors import InputError
from stepclust.text import did_you_mean, listing


def column_names(
    body: CellGrid, header: Sequence[str] | None, options: ReadOptions
) -> tuple[tuple[str, ...], list[str]]:
    """Distinct names, and what to say about them. A made-up name never displaces one that the header has."""
    given = shown(header or [""] * body.width)
    taken = set() if options.rules == FORMAT_1_RULES else {name.casefold() for name in given}
    names = []
    for name, place in zip(given, body.places.tolist(), strict=True):
        made_up = f"column {place}" if f"v{place}" in taken else f"V{place}"
        names.append(name or made_up)
    return distinct(names, "name")


class Finder:
    """Columns by name, by name in another case, or else by number in the source. A DataFrame's index is no column."""

    def __init__(self, body: CellGrid, names: Sequence[str]) -> None:
        self._body, self._names = body, names
        self._indexes = [index for index, place in enumerate(body.places.tolist()) if place > 0]
        self._exact = {names[index]: index for index in self._indexes}
        self._folded = {names[index].casefold(): index for index in reversed(self._indexes)}
        self._numbered = {str(body.places[index]): index for index in self._indexes}

    def one(self, wanted: str, option: str) -> int:
        index = self._find(wanted)
        if index is None:
            raise self._unknown(wanted, option)
        return index

    def several(self, wanted: Sequence[str] | None, option: str) -> list[int]:
        """The columns that names, numbers and ranges such as 2-5 or Murder:Rape stand for."""
        return list(dict.fromkeys(index for item in wanted or () for index in self._range(str(item), option)))

    def _range(self, item: str, option: str) -> range:
        splits = [(item[: mark.start()], item[mark.end() :]) for mark in re.finditer("[-:]", item)]
        for ends in [(item, item), *splits]:
            first, last = map(self._find, ends)
            if first is not None and last is not None and first <= last:
                return range(first, last + 1)
        raise self._unknown(item, option)

    def _find(self, wanted: str) -> int | None:
        wanted = wanted.strip()
        return self._exact.get(wanted, self._folded.get(wanted.casefold(), self._numbered.get(wanted)))

    def _unknown(self, wanted: str, option: str) -> InputError:
        names = list(self._exact)
        return InputError(
            f"{self._body.name} has no column {quoted(wanted)} for --{option}{did_you_mean(wanted, names)}; "
            f"give a number from 1 to {self._body.places[-1]} or one of {listing(names, 8)}."
        )
