"""The signs by which the rules know a column. Each is a question about its name and its set of values."""

import re

import numpy as np

from stepclust.data import roles
from stepclust.data.reading import vocabulary
from stepclust.data.reading.facts import Facts
from stepclust.data.reading.grid import BLANK, NUMBER
from stepclust.data.reading.numerals import is_almost_number, is_word
from stepclust.data.reading.units import is_quantity
from stepclust.data.table import MOST_CATEGORIES

# People type tables of up to about this many rows, and any pattern in so few numbers may be chance.
TYPED_ROWS = 12
# A first column that counts this far, as 1 to 8, is the number of the row.
LONG_COUNT = 8
# The most classes that a column of codes stands for: the letters of the alphabet fit.
MOST_CLASSES = 30
# Without a name to go by, fewer: the digits 0 to 9 fit.
MOST_UNNAMED_CLASSES = 10
# A column "mostly differs" from this share on: 645 sample numbers on 699 rows do.
MOSTLY = 0.9
# Serial numbers have few gaps: 100 of them span at most 125.
SERIAL_SPREAD = 1.25
# A code has four digits or more, as 1017 has. Without a name that says so it needs five, as 20231 has.
SHORTEST_CODE, LONG_NUMBER = 1000, 10_000
# A start of 90,000 is a place on a chromosome or a road. A start of 80 may be a weight before a diet.
FAR_POSITION = 1000
# Codes of five digits start alike, as 20231 and 20988 do: they differ by less than this share.
CODE_SPREAD = 0.1
# n numbers drawn from a range of r all differ with a chance of about exp(−n²/2r). At 10 that is 1 in 22,000.
BEYOND_CHANCE = 10
YEARS = (1800, 2100)
# A total may be of rounded figures, as 100 is of 33, 33 and 33.
TOTAL_TOLERANCE = 0.011

_ZERO_PADDED = re.compile(r"(?:^| )0\d{2,}(?: |$)")


def is_empty(column: Facts) -> bool:
    return column.is_empty and not column.is_numeric


def is_note(column: Facts) -> bool:
    """Remarks beside the table. Text after a column of text is more likely a cell that a stray comma pushed out."""
    if column.is_text and vocabulary.is_note_name(column.name):
        return True
    if column.name or column.is_first or not column.count(BLANK):
        return False
    before, places = column.table.columns[column.index - 1], column.table.body.places
    set_apart = places[column.index] > places[before.index] + 1
    if 2 * column.count(BLANK) < column.rows:
        return bool(set_apart and column.is_text and column.table.has_header)
    after_a_note = before.index in column.table.decided and column.table.decided[before.index].rule == "note"
    return bool(set_apart or after_a_note or (column.is_text and before.is_numeric))


def holds_class_names(column: Facts) -> bool:
    return column.is_text and vocabulary.is_class_name(column.name) and _recurs(column)


def holds_class_codes(column: Facts) -> bool:
    named = column.is_whole and vocabulary.is_class_name(column.name)
    return named and column.different <= MOST_CLASSES and (_is_called_class(column) or _recurs(column))


def _is_called_class(column: Facts) -> bool:
    """Unlike 'Species' or 'target', these names cannot be those of a count."""
    return bool({"class", "cluster"} & set(vocabulary.words(column.name)))


def _recurs(column: Facts) -> bool:
    """Whether its values sort the rows into groups. Under the very name 'class', one repeat is enough."""
    if _is_called_class(column):
        return not column.all_differ
    return 1 < column.different <= (column.rows + 1) // 2 and column.rows > 3


def names_the_rows(column: Facts) -> bool:
    if not column.is_text or roles.LABEL in column.table.taken:
        return False
    if is_text_id(column) and (column.is_first or column.name):
        return True
    in_mixed_units = not column.is_first and all(map(is_quantity, column.cells))
    return tells_rows_apart(column) and not in_mixed_units


def is_text_id(column: Facts) -> bool:
    return column.is_text and column.table.has_header and vocabulary.is_id_name(column.name)


def tells_rows_apart(column: Facts) -> bool:
    """A first column may repeat a few labels, as long as there are numbers to cluster."""
    if column.index != column.table.first_open:
        return column.all_differ and not _are_quantities(column.cells)
    repeats = column.rows - column.different
    return repeats == 0 or (bool(column.table.numeric) and repeats < max(column.rows / 2, 2))


def _are_quantities(cells: list[str]) -> bool:
    """As 3/4 and 1/2 are, and the names 1A and 1B are not."""
    return all(map(is_almost_number, cells)) and len({cell.lstrip("-0123456789.,")[:1] for cell in cells}) == 1


def is_free_text(column: Facts) -> bool:
    if not column.is_text:
        return False
    mostly_differs = column.different >= MOSTLY * column.rows
    if is_text_id(column) and column.name and mostly_differs:
        return True
    return column.different > MOST_CATEGORIES or (mostly_differs and column.different > TYPED_ROWS)


def is_row_names(column: Facts) -> bool:
    """The first column, where the layout shows it to name the rows."""
    if not (column.is_first and column.is_numeric):
        return False
    if column.is_unnamed:
        return column.is_whole or column.all_differ
    if column.table.body.starts_with_labels:
        return column.all_differ
    return column.is_whole and (is_corner(column) or _is_numbered_list(column)) and column.all_differ


def is_corner(column: Facts) -> bool:
    """Whether its name is the only word in the header, as in a cross-table."""
    others = [other.name for other in column.table.columns[1:]]
    return len(others) > 1 and is_word(column.name) and not any(map(is_word, others))


def _is_numbered_list(column: Facts) -> bool:
    def dotted(cells: list[str]) -> bool:
        return all(cell.endswith(".") for cell in cells)

    return _counts_rows(column) and dotted(column.cells) and not dotted(column.table.columns[1].cells)


def is_named_id(column: Facts) -> bool:
    if not (column.is_numeric and column.name and vocabulary.is_id_name(column.name)):
        return False
    return column.is_whole or column.name.lower() in ("id", "label")


def is_named_element(column: Facts) -> bool:
    if not (column.is_first and column.is_whole):
        return False
    if column.name.lower() == "year":
        return column.all_differ and roles.LABEL not in column.table.taken
    return vocabulary.is_element_noun(column.name)


def is_serial_number(column: Facts) -> bool:
    return column.is_whole and vocabulary.is_serial_name(column.name) and are_serials(column)


def are_serials(column: Facts) -> bool:
    """In one of the first two columns, a run with few gaps, or codes of one length such as 1017 and 4402."""
    if column.index > 1 or not column.all_differ:
        return False
    few_gaps = column.rows > 2 and column.high - column.low < SERIAL_SPREAD * column.rows
    return few_gaps or (column.low >= SHORTEST_CODE and _digits(column.low) == _digits(column.high))


def _digits(value: float) -> int:
    return len(f"{value:.0f}")


def is_zero_padded(column: Facts) -> bool:
    padded = column.alone(_has_leading_zeros) and len(column.table.numeric) > 1
    return padded and not vocabulary.is_measure_name(column.name) and column.different >= MOSTLY * column.rows


def _has_leading_zeros(column: Facts) -> bool:
    if not column.is_whole or column.low < 0 or column.high < 2:
        return False
    spellings = column.table.body.spellings[:, column.index]
    return bool(_ZERO_PADDED.search(" ".join(spellings.tolist())))


def is_row_counter(column: Facts) -> bool:
    if not column.is_first or column.rows < LONG_COUNT or len(column.table.columns) < 3:
        return False
    if column.name == "X" and column.table.columns[1].name == "Y":
        return False
    return column.alone(_counts_rows) and not vocabulary.is_measure_name(column.name)


def _counts_rows(column: Facts) -> bool:
    """Whether it holds 0 or 1 and each next number once, in any order."""
    return column.is_whole and column.low in (0, 1) and column.high - column.low + 1 == column.rows == column.different


def counts_the_columns(column: Facts) -> bool:
    following = len(column.table.columns) - column.index - 1
    same = column.is_whole and column.low == column.high == following
    return same and vocabulary.words(column.name)[:1] in (["num"], ["number"])


def is_total(column: Facts) -> bool:
    return column.is_numeric and vocabulary.is_total_name(column.name) and sums_the_others(column)


def sums_the_others(column: Facts) -> bool:
    measured = column.table.measured()
    if len(measured) < 3 or column not in (measured[0], measured[-1]):
        return False
    parts = column.table.body.numbers[:, [other.index for other in measured if other is not column]]
    with np.errstate(all="ignore"):
        return bool(np.allclose(np.nansum(parts, axis=1), column.values, rtol=TOTAL_TOLERANCE, atol=0))


def is_declared_category(column: Facts) -> bool:
    return int(column.table.body.places[column.index]) in column.table.body.categorical


def may_be_year(column: Facts) -> bool:
    if not column.is_whole:
        return False
    if vocabulary.is_year_name(column.name):
        dated = column.low >= YEARS[0] or vocabulary.words(column.name) in (["year"], ["model", "year"])
        return dated and not re.search(r"\d", column.name)  # "Year 2020" names what was measured then
    return _only_values_tell(column) and column.alone(_are_years)


def _are_years(column: Facts) -> bool:
    return column.is_whole and YEARS[0] <= column.low < column.high <= YEARS[1]


def _only_values_tell(column: Facts) -> bool:
    """Whether there are enough values to show a pattern, and no name that explains it."""
    return column.rows > TYPED_ROWS and not vocabulary.is_measure_name(column.name)


def _is_chromosome(column: Facts) -> bool:
    return vocabulary.is_chromosome_name(column.name)


def may_be_position(column: Facts) -> bool:
    if not column.is_whole:
        return False
    name = column.name.lower()
    if column.table.count(_is_chromosome):
        return vocabulary.is_position_name(column.name) or _is_chromosome(column) or name in ("length", "width", "bp")
    return vocabulary.is_position_name(column.name) and (column.high >= FAR_POSITION or name == "position")


def may_be_class_code(column: Facts) -> bool:
    if not column.is_whole:
        return False
    if column.table.has_header:
        named = vocabulary.is_group_name(column.name)
        return named and 1 < column.different <= min(MOST_CLASSES, (column.rows + 1) // 2)
    at_an_end = column in (column.table.numeric[0], column.table.numeric[-1])
    return at_an_end and column.rows > TYPED_ROWS and column.alone(_are_small_codes)


def _are_small_codes(column: Facts) -> bool:
    return column.is_whole and -1 <= column.low < column.high <= MOST_UNNAMED_CLASSES


def may_be_id(column: Facts) -> bool:
    if not column.is_whole:
        return False
    if vocabulary.is_element_noun(column.name):
        return column.different > 2
    if column is column.table.numeric[0] and _are_long_codes(column):
        return True
    if not _only_values_tell(column):
        return False
    if vocabulary.is_serial_name(column.name):
        return column.different >= MOSTLY * column.rows
    return column.alone(_differ_beyond_chance)


def _is_long(column: Facts) -> bool:
    return column.is_whole and column.high >= LONG_NUMBER


def _are_long_codes(column: Facts) -> bool:
    """As 731001 and 88410003 are, and round figures such as 731000 are not."""
    if column.low < SHORTEST_CODE or vocabulary.is_measure_name(column.name) or not column.alone(_is_long):
        return False
    if column.count(NUMBER) < column.rows or not (column.values % 10).any() or column.different < MOSTLY * column.rows:
        return False
    start_alike = column.high - column.low < CODE_SPREAD * column.high
    return start_alike or (column.is_first and bool(np.median(column.values) >= 10 * LONG_NUMBER))


def _differ_beyond_chance(column: Facts) -> bool:
    span = column.high - column.low + 1
    return column.is_whole and column.rows <= span <= column.rows**2 / (2 * BEYOND_CHANCE) and column.all_differ
