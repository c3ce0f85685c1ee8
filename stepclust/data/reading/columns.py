"""What each column of a table is for: labels, a variable, or nothing."""

import re
from collections.abc import Sequence

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.reading.grid import NUMBER, WORD, CellGrid
from stepclust.data.reading.names import is_element_noun, is_id_name, is_serial_name, is_total_name, quoted
from stepclust.data.reading.numerals import is_almost_number, is_word
from stepclust.errors import InputError
from stepclust.text import did_you_mean, listing

# A first column that steps by one this many times is no measurement.
_LONG_COUNT = 8


def find(body: CellGrid, names: Sequence[str], wanted: str) -> int | None:
    """The column with this name, or else this number in the source. A DataFrame's index is no column."""
    start = int(body.places[0] == 0)
    for spellings in (names, [name.casefold() for name in names], list(map(str, body.places.tolist()))):
        for spelling in (wanted.strip(), wanted.strip().casefold()):
            if spelling in spellings[start:]:
                return spellings.index(spelling, start)
    return None


def unknown(body: CellGrid, names: Sequence[str], wanted: str, option: str) -> InputError:
    names = names[int(body.places[0] == 0) :]
    return InputError(
        f"{body.name} has no column {quoted(wanted)} for --{option}{did_you_mean(wanted, names)}; "
        f"give a number from 1 to {body.places[-1]} or one of {listing(names, 8)}."
    )


def chosen(body: CellGrid, names: Sequence[str], wanted: Sequence[str]) -> list[int]:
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


def steps_by_one(body: CellGrid, column: int) -> bool:
    values = body.numbers[:, column]
    return bool(abs(values[0]) < 1e15 and (values == np.arange(len(values)) + values[0].round()).all())


def is_id(body: CellGrid, header: Sequence[str] | None, column: int) -> bool:
    """Whether a column of numbers only identifies the rows."""
    name, values = header[column] if header else None, body.numbers[:, column]
    if body.width < 2 or (column > 0 and not (name and (is_id_name(name) or is_serial_name(name)))):
        return False
    if column == 0 and (body.starts_with_labels or name == "") and _all_differ(values):
        return True
    if (values != values.round())[~np.isnan(values)].any():
        return False
    if name and (is_id_name(name) or (is_serial_name(name) and _are_serials(body, column))):
        return True
    if column > 0:
        return False
    crossed = header is not None and len(header) > 2 and is_word(header[0]) and not any(map(is_word, header[1:]))
    if name == "" or crossed or is_element_noun(name or "", above_numbers=True):
        return len(set(values.tolist())) > (len(body) - 1 if name else len(body) / 2)
    if header is None and body.cell(0, 0) == "1." and not body.cell(0, 1).endswith("."):
        return steps_by_one(body, column)  # a numbered list
    return len(body) >= _LONG_COUNT and body.width > 2 and steps_by_one(body, column)


def _all_differ(values: Floats) -> bool:
    return len(set(values.tolist())) == len(values)


def _are_different_wholes(values: Floats) -> bool:
    return bool((values == values.round()).all()) and _all_differ(values)


def _are_codes(values: Floats) -> bool:
    """Different whole numbers of one length, which is four digits or more."""
    low, high = values.min(), values.max()
    alike = 1000 <= low <= high < 1e15 and len(str(int(low))) == len(str(int(high)))
    return bool(alike) and _are_different_wholes(values)


def _are_serials(body: CellGrid, column: int) -> bool:
    """As ids are: in one of the first two columns, and either codes or a run with few gaps."""
    values = body.numbers[:, column]
    run = len(values) > 2 and _all_differ(values) and values.max() < values.min() + 1.25 * len(values)
    return column < 2 and (run or _are_codes(values))


def likeness_to_id(body: CellGrid, name: str, column: int, first: bool) -> str:
    """How a column that is kept as a variable resembles an id, if it does."""
    values = body.numbers[:, column]
    if steps_by_one(body, column):
        return "steps by one"
    if first and _are_codes(values):
        return "has a different long number in each row,"
    return "is named" if is_serial_name(name) and _are_different_wholes(values) else ""


def total_column(body: CellGrid, names: Sequence[str], variables: Sequence[int]) -> list[int]:
    """The last or the first of these columns, if it is named as the sum of the others, and is."""
    for total in (variables[-1], variables[0]) if len(variables) > 2 else ():
        if is_total_name(names[total]):
            with np.errstate(all="ignore"):
                sums = np.nansum(body.numbers[:, [column for column in variables if column != total]], axis=1)
                if np.allclose(sums, body.numbers[:, total], rtol=0.011, atol=0):
                    return [total]
    return []


def _are_measurements(cells: Sequence[str]) -> bool:
    """As 170cm and 180cm are, and the names 1A and 1B are not."""
    return all(map(is_almost_number, cells)) and len({cell.lstrip("-0123456789.,")[:1] for cell in cells}) == 1


def label_column(body: CellGrid, header: Sequence[str] | None, candidates: Sequence[int]) -> int | None:
    """The first column of text that tells the rows apart, or else the first id column."""
    numeric = body.numeric_columns
    for column in candidates:
        if body.width > 1 and not numeric[column] and WORD in body.kinds[:, column]:
            repeats = len(body) - len(set(body.column(column)))
            first = column == candidates[0]
            named = header is not None and is_id_name(header[column]) and (first or bool(header[column]))
            if not named and not first and _are_measurements(body.column(column)):
                continue
            if named or repeats == 0 or (first and numeric.any() and repeats < max(len(body) / 2, 2)):
                return column
    return next((c for c in candidates if NUMBER in body.kinds[:, c] and is_id(body, header, c)), None)
