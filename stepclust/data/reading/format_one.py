"""The rules for columns that lesson files of format 1 were written against.

A lesson states its numbers, so these are frozen, with their own words and thresholds. Change rules.py instead.
"""

import re

import numpy as np

from stepclust.data.reading import signs
from stepclust.data.reading.facts import Facts
from stepclust.data.reading.rules import EMPTY, PLAIN_RULES, Rule
from stepclust.data.reading.vocabulary import is_plain_total_name
from stepclust.data.roles import LABEL, UNUSED

_ID_NAME = re.compile(
    r"(?i:id|idx|index|#|n[°º]|nr\.?|no\.|row( ?names?)?|obs|name|label|code|unnamed: \d+|\.\.\.1"
    r"|.*[ _.-](id|no\.|nr)|id[ _.-].*|(sample|subject|patient|user|customer|row)id)|No|.*[a-z](ID|Id)"
)
_SERIAL_NAME = re.compile(r"(?i:(.*[ _.-])?(no|num|number|#|code)|key|record|[pu]id)|.*[a-z](No|Num|Number)")
_ELEMENT_NOUN = re.compile(
    "(?i)sample|subject|patient|participant|respondent|student|pupil|candidate|case|item|object|element|individual"
    "|specimen|observation|point|site|station|plot|year"
)


def _names_the_rows(column: Facts) -> bool:
    if not column.is_text or LABEL in column.table.taken:
        return False
    unnamed_first = column.is_unnamed and column.index == column.table.first_open
    return unnamed_first or bool(_ID_NAME.fullmatch(column.name)) or signs.tells_rows_apart(column)


def _is_id(column: Facts) -> bool:
    if not column.is_numeric:
        return False
    if column.is_first and (column.is_unnamed or column.table.body.starts_with_labels) and column.all_differ:
        return True
    if not column.is_whole:
        return False
    if _ID_NAME.fullmatch(column.name) or (_SERIAL_NAME.fullmatch(column.name) and signs.are_serials(column)):
        return True
    return column.is_first and _is_first_id(column)


def _is_first_id(column: Facts) -> bool:
    body = column.table.body
    if column.is_unnamed:
        return column.different > column.rows / 2
    if signs.is_corner(column) or _ELEMENT_NOUN.fullmatch(column.name):
        return column.all_differ
    listed = not column.table.has_header and body.cell(0, 0) == "1." and not body.cell(0, 1).endswith(".")
    steps_by_one = bool((np.diff(column.values) == 1).all())
    return steps_by_one and (listed or (column.rows >= 8 and body.width > 2))


def _is_total(column: Facts) -> bool:
    return is_plain_total_name(column.name) and signs.sums_the_others(column)


RULES = (
    EMPTY,
    Rule("names", _names_the_rows, LABEL, "text that tells the rows apart", "town,x / Oslo,1 / Rome,9"),
    Rule("id", _is_id, LABEL, "an id", "id,x / 17,1.5 / 4,2"),
    Rule("total", _is_total, UNUSED, "the sum of the others", "a,b,Total / 1,2,3 / 5,3,8"),
    *PLAIN_RULES,
)
