"""What each column of a table is for: labels, a variable, or nothing."""

import re
from collections.abc import Sequence

import numpy as np

from stepclust.data.reading.grid import NUMBER, WORD, Grid
from stepclust.data.reading.names import is_id_name, quoted
from stepclust.errors import InputError
from stepclust.text import did_you_mean, listing

# A first column that steps by one this many times is no measurement.
_LONG_COUNT = 8
_ELEMENT_NOUN = re.compile(
    "sample|subject|patient|participant|student|case|item|object|element|individual|observation|point|site"
    "|station|plot|year",
    re.IGNORECASE,
)


def find(body: Grid, names: Sequence[str], wanted: str) -> int | None:
    """The column with this name, or else this number in the source."""
    for spellings in (names, [name.casefold() for name in names], list(map(str, body.places.tolist()))):
        for spelling in (wanted.strip(), wanted.strip().casefold()):
            if spelling in spellings:
                return spellings.index(spelling)
    return None


def unknown(body: Grid, names: Sequence[str], wanted: str, option: str) -> InputError:
    return InputError(
        f"{body.name} has no column {quoted(wanted)} for --{option}{did_you_mean(wanted, names)}; "
        f"give a number up to {body.places[-1]} or one of {listing(names, 8)}."
    )


def chosen(body: Grid, names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """The columns that names, numbers and ranges such as 2-5 or Murder:Rape stand for."""
    columns: list[int] = []
    for item in map(str, wanted):
        splits = [(item[: mark.start()], item[mark.end() :]) for mark in re.finditer("[-:]", item)]
        for ends in [(item, item), *splits]:
            first, last = (find(body, names, end) for end in ends)
            if first is not None and last is not None and first <= last:
                columns += range(first, last + 1)
                break
        else:
            raise unknown(body, names, item, "columns")
    return list(dict.fromkeys(columns))


def steps_by_one(body: Grid, column: int) -> bool:
    values = body.numbers[:, column]
    return bool(abs(values[0]) < 1e15 and (values == np.arange(len(values)) + values[0].round()).all())


def is_id(body: Grid, header: Sequence[str] | None, column: int) -> bool:
    """Whether a column of numbers only identifies the rows."""
    name, values = header[column] if header else None, body.numbers[:, column]
    if (
        body.width < 2
        or (column > 0 and not (name and is_id_name(name)))
        or (values != values.round())[~np.isnan(values)].any()
    ):
        return False
    if name and is_id_name(name):
        return True
    if name == "" or _ELEMENT_NOUN.fullmatch(name or ""):
        return len(set(values.tolist())) > (len(body) - 1 if name else len(body) / 2)
    return len(body) >= _LONG_COUNT and body.width > 2 and steps_by_one(body, column)


def label_column(body: Grid, header: Sequence[str] | None, candidates: Sequence[int]) -> int | None:
    """The first column of text that tells the rows apart, or else the first id column."""
    numeric = body.numeric_columns
    for column in candidates:
        if body.width > 1 and not numeric[column] and WORD in body.kinds[:, column]:
            repeats = len(body) - len(set(body.column(column)))
            first = column == candidates[0]
            named = header is not None and is_id_name(header[column]) and (first or bool(header[column]))
            if named or repeats == 0 or (first and numeric.any() and repeats < max(len(body) / 2, 2)):
                return column
    return next((c for c in candidates if NUMBER in body.kinds[:, c] and is_id(body, header, c)), None)
