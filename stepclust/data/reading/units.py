"""Numbers with one unit all down their column, as in 12%, $5 or 170 cm."""

import re
from dataclasses import replace

import numpy as np

from stepclust.data.reading import numerals
from stepclust.data.reading.grid import NUMBER, WORD, CellGrid
from stepclust.text import listing

_CURRENCY = r"[$€£¥₹₩₽]|US\$|R\$|USD|EUR|GBP|CHF|kr|zł"
# Only units that we know, since 1A, 2A and 3A are names.
_SYMBOL = (
    r"(?:[kcdmµμn]?(?:m|g|l|L|s|mol)|[mµμn]M|k?(?:Hz|W|Wh|Pa|cal)|[kM]J|hPa|[kMGT]B|mmHg|bar|dB|ha|t|h|hrs?|min|sec"
    r"|in|ft|mi|lbs?|oz|mph|mpg|bpm|rpm|ppm|ppb|yrs?|years?|months?|weeks?|days?|hours?)[²³23]?"
)
# An apostrophe keeps a spreadsheet from taking -5 °C for a formula.
_QUANTITY = (
    rf"'?(?P<sign>[-−+]?)(?:(?P<before>{_CURRENCY})\s?)?(?P<number>[-−+]?[.,]?\d(?:[\d.,'’\s]*\d)?)"
    rf"\s?(?P<after>[%‰]|°\s?[CF]?|{_CURRENCY}|{_SYMBOL}(?:/{_SYMBOL})?)?"
)


def is_quantity(cell: str) -> bool:
    return bool(re.fullmatch(_QUANTITY, cell))


def as_numbers(grid: CellGrid, decimal: str | None) -> CellGrid:
    """With those cells as numbers, still spelled as they were. A column of mixed units stays text."""
    rows: list[int] = []
    columns: list[int] = []
    digits: list[str] = []
    units: dict[str, None] = {}
    for column in np.flatnonzero(grid.kind_counts[WORD] > 1).tolist():
        words = np.flatnonzero(grid.kinds[:, column] == WORD)
        cells = grid.spellings[words, column].tolist()
        matches = zip(words.tolist(), map(re.compile(_QUANTITY).fullmatch, cells), strict=True)
        found = {row: match for row, match in matches if match and (match["before"] or match["after"])}
        seen = {(match["before"] or "") + (match["after"] or "") for match in found.values()}
        if len(seen) == 1 and len(found) > 1 and 2 * len(found) >= len(words):
            rows += found
            columns += [column] * len(found)
            digits += [match["sign"] + match["number"] for match in found.values()]
            units[seen.pop()] = None
    if not digits:
        return grid
    if numerals.DECIMAL_COMMAS in grid.notes:
        decimal = "comma"
    values, notes = numerals.read_all(grid.name, digits, decimal, grid.separator)
    numbers, kinds = grid.numbers.copy(), grid.kinds.copy()
    numbers[rows, columns] = values
    kinds[rows, columns] = np.where(np.isnan(values), WORD, NUMBER)
    news = [note for note in notes if note not in grid.notes]
    return replace(grid, numbers=numbers, kinds=kinds).noting(f"numbers in {listing(list(units))}", *news)
