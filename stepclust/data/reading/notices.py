"""What a program that calls the reader is warned of, since it may never look at the summary."""

from typing import Any

from stepclust.data import roles
from stepclust.data.matrix import Distances
from stepclust.data.reading import rules, telling
from stepclust.data.table import Table


def omissions(source: Any, data: Table | Distances, distance: str | None) -> str:
    """The remarks on rows; and for data handed over in memory, the columns that a rule kept out of the distances."""
    if data is source:
        return ""
    notes = list(data.row_remarks)
    if isinstance(data, Table) and not (isinstance(source, str) or hasattr(source, "__fspath__")):
        by_rule = [column for column in data.columns if column.rule or column.role in roles.NUMERIC_ROLES]
        notes += telling.left_out(by_rule, distance)
        notes += [
            f"{column.name} is the labels, not a variable ({column.reason})"
            for column in by_rule
            if column.role == roles.LABEL and column.rule != rules.NAMES.name
        ]
    return f"{data.name}: {'; '.join(notes)}." if notes else ""
