"""The rules that give each column its role. The first that fits a column decides."""

from collections.abc import Callable
from typing import NamedTuple

from stepclust.data.reading import signs
from stepclust.data.reading.facts import Facts
from stepclust.data.roles import CATEGORY, CLASS_CODE, CLASSES, LABEL, NUMBER, UNUSED


class Rule(NamedTuple):
    """Only one column can be the label, and one the classes: another that fits such a rule is unused."""

    name: str
    fits: Callable[[Facts], bool]
    role: str
    reason: str
    example: str  # a file, with " / " between its lines
    doubt: str = ""  # what the column may be. If it would change the answer, the user is asked


_EIGHT_ROWS = " / ".join(f"{row},0.{row},5" for row in range(1, 9))
_MANY_EMAILS = " / ".join(f"p{row},{row}@example.org,0.{row}" for row in range(20))

# fmt: off
EMPTY = Rule("empty", signs.is_empty, UNUSED, "no values", "x,y,z / 1,,2 / 3,,5")
NUMBERS = Rule("numbers", lambda column: not column.is_text, NUMBER, "numbers", "x,y / 1,2 / 8,9")
TEXT = Rule("text", lambda column: column.is_text, CATEGORY, "text", "x,colour / 1,red / 2,red")
PLAIN_RULES = (NUMBERS, TEXT)
NAMES = Rule("names", signs.names_the_rows, LABEL, "text that tells the rows apart", "town,x / Oslo,1 / Rome,9")

RULES = (
    EMPTY,
    Rule("note", signs.is_note, UNUSED, "notes beside the table",
         "x,y,, / 1,2,, / 8,9,,in euros / 1,3,,"),
    Rule("class names", signs.holds_class_names, CLASSES, "named as classes",
         "x,Species / 1,setosa / 2,setosa / 8,virginica / 9,virginica"),
    Rule("class codes", signs.holds_class_codes, CLASSES, "named as classes",
         "x,Class / 1.0,1 / 1.1,3 / 2.0,1 / 2.1,3"),
    NAMES,
    Rule("free text", signs.is_free_text, UNUSED, "too many different texts",
         f"name,email,x / {_MANY_EMAILS}"),
    Rule("declared", signs.is_declared_category, CATEGORY, "declared as categories",
         "@relation r / @attribute x real / @attribute rooms {1,2} / @data / 1.5,1 / 8,2"),
    Rule("row names", signs.is_row_names, LABEL, "stands where row names do",
         ",x / 0,0.1 / 1,0.9 / 0,0.2 / 1,0.8"),
    Rule("id", signs.is_named_id, LABEL, "named as an id",
         "ID#,x / 1,1 / 2,9 / 40,2"),
    Rule("element", signs.is_named_element, LABEL, "says which one a row is",
         "Student,x / 1,1 / 40,9 / 40,2"),
    Rule("serial number", signs.is_serial_number, LABEL, "serial numbers",
         "Ticket number,x / 20231,1 / 20457,9 / 20988,2"),
    Rule("leading zeros", signs.is_zero_padded, LABEL, "codes with leading zeros",
         "tube,x / 0071,1 / 0072,9 / 0471,2"),
    Rule("row counter", signs.is_row_counter, LABEL, "counts the rows",
         f"n,a,b / {_EIGHT_ROWS}"),
    Rule("column counter", signs.counts_the_columns, UNUSED, "counts the columns after it",
         "Group,numOtus,Otu1,Otu2 / A,2,5,0 / B,2,4,1"),
    Rule("total", signs.is_total, UNUSED, "the sum of the others",
         "a,b,Total / 1,2,3 / 5,3,8"),
    Rule("year?", signs.may_be_year, NUMBER, "may be a year",
         "country,year,x / A,2001,1.0 / B,2015,1.1", doubt="a year"),
    Rule("position?", signs.may_be_position, NUMBER, "may be a position",
         "gene,Start,x / g1,100,5 / g2,90000,6", doubt="a position"),
    Rule("class code?", signs.may_be_class_code, NUMBER, "may be a class code",
         "x,Group / 1.0,1 / 1.1,3 / 2.0,1 / 2.1,3", doubt=CLASS_CODE),
    Rule("id?", signs.may_be_id, NUMBER, "may be an id",
         "731001,1.1 / 731002,9.0 / 88410003,1.2", doubt="an id"),
    *PLAIN_RULES,
)
# fmt: on

# An array has no names to go by, and whoever made it chose its columns.
ARRAY_RULES = (EMPTY, NAMES, *PLAIN_RULES)
