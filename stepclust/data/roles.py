"""What a column of a table is for."""

from typing import NamedTuple

LABEL = "label"  # names the rows
NUMBER = "number"
CATEGORY = "category"
ORDERED = "ordered"  # numbers that are ranks
CLASSES = "classes"  # known beforehand, and never clustered on
UNUSED = "unused"

NUMERIC_ROLES = (NUMBER, ORDERED)
VARIABLE_ROLES = (NUMBER, ORDERED, CATEGORY)

CLASS_CODE = "a class code"


class Column(NamedTuple):
    """A column of the source, with the role that it was given and why."""

    name: str
    place: int  # in the source, from 1
    role: str
    reason: str
    rule: str = ""  # the name of the rule that decided; empty if an option did
    doubt: str = ""  # what a number may be instead, such as "a year"
