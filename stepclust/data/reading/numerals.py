"""Numbers as people write them: decimal commas, thousands separators, other minus signs."""

import math
import re
import unicodedata
from collections.abc import Iterable
from itertools import compress

import numpy as np

from stepclust.arrays import Floats
from stepclust.errors import InputError

DECIMAL_COMMAS = "decimal commas"

_MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "nat", "null", "?", ".", "..", "-", "--", "–", "—"}
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_TRUTH = {"true": 1.0, "false": 0.0}
_TYPOGRAPHY = str.maketrans("−–‐‑‒’", "-----'")
_DIGITS_AND_MARKS = re.compile(r"[-+]?[\d.,][\d.,' ]*([eE][-+]?\d+)?")


def _numeral(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{other}' ]\d{{3}})+"
    return re.compile(rf"[-+]?(?:(?:{grouped}|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


_NUMERALS = {"point": _numeral(".", ","), "comma": _numeral(",", ".")}
_TO_PLAIN = {"point": str.maketrans("", "", ",' "), "comma": str.maketrans(",", ".", ".' ")}


def plain(cell: str) -> float:
    """The number that `cell` spells in the way programs do, or NaN."""
    try:
        return float(cell) if cell and "_" not in cell else math.nan
    except ValueError:
        return math.nan


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING or is_spreadsheet_error(cell)


def is_spreadsheet_error(cell: str) -> bool:
    return cell.startswith("#") and bool(_SPREADSHEET_ERROR.fullmatch(cell))


def is_word(cell: str) -> bool:
    return math.isnan(plain(cell)) and not is_missing(cell) and not readings(cell)


def is_almost_number(cell: str) -> bool:
    """Whether `cell` is a number with a unit, a sign or a bracket, a fraction, or several numbers."""
    number = r"[-−+]?[.,]?\d[\d.,]*+"
    unit = r"(?!(?:st|nd|rd|th)$)(?:[%$€£¥]|°?[^\W\d_]{0,7}[²³]?(?:/[^\W\d_]{1,3})?\.?)"
    others = rf"(?:[ \t;]+{number})++| ?[/±] ?{number}"
    return bool(re.fullmatch(rf"[-−]?[(\[{{<>≤≥~$€£¥ ]*+{number}(?:{others})? ?{unit}[)\]}}*]*", cell))


def readings(cell: str) -> dict[str, float]:
    """The number that `cell` spells under each decimal mark that fits it."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY)
    if not _DIGITS_AND_MARKS.fullmatch(cell):
        return dict.fromkeys(_NUMERALS, _TRUTH[cell.lower()]) if cell.lower() in _TRUTH else {}
    return {
        mark: float(cell.translate(_TO_PLAIN[mark])) for mark, numeral in _NUMERALS.items() if numeral.fullmatch(cell)
    }


def proven_marks(found: Iterable[dict[str, float]]) -> set[str]:
    """The decimal marks without which some of these `readings` would not be numbers."""
    return {mark for marks in found if len(marks) == 1 for mark in marks}


def read_all(name: str, cells: list[str], stated: str | None, separator: str) -> tuple[Floats, tuple[str, ...]]:
    """Each cell's number, or NaN, under the one decimal mark of its file; and what to say about that."""
    values = np.fromiter(map(plain, cells), np.float64, len(cells))
    unusual = dict.fromkeys(compress(cells, np.isnan(values).tolist()))
    spelled = {cell: found for cell in unusual if (found := readings(cell))}
    # Only beside commas or semicolons can 1.234 be more than a thousand.
    if separator == ";" or stated == "comma" or any("," in cell for cell in spelled):
        spelled |= {cell: found for cell in dict.fromkeys(cells) if "." in cell and (found := readings(cell))}
    if not spelled:
        return values, ()
    mark = stated or _decimal_mark(name, spelled, separator)
    # A number such as 2.5 among decimal commas has one meaning too, unless the mark was stated.
    read = {cell: found.get(mark, math.nan if stated else max(found.values())) for cell, found in spelled.items()}
    values = np.array(list(map(read.get, cells, values.tolist())))
    if mark == "comma":
        return values, (DECIMAL_COMMAS,)
    grouped = any("," in cell and "point" in found for cell, found in spelled.items())
    return values, ("commas separate thousands",) if grouped else ()


def _decimal_mark(name: str, spelled: dict[str, dict[str, float]], separator: str) -> str:
    proven = proven_marks(spelled.values())
    if len(proven) == 1:
        return proven.pop()
    for cell, found in spelled.items():
        if len(set(found.values())) == 2 and (proven or separator != ","):
            raise InputError(
                f"'{cell}' in {name} could mean {found['point']:g} or {found['comma']:g}; "
                "add --decimal point or --decimal comma."
            )
    return "point"


def counts_up(cells: Iterable[str]) -> bool:
    """Whether the cells run 0, 1, 2, … or 1, 2, 3, …."""
    numbers = list(map(plain, cells))
    return len(numbers) > 1 and numbers[0] in (0, 1) and numbers == [numbers[0] + i for i in range(len(numbers))]
