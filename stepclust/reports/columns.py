"""What was clustered: each column's role, the reason and its share."""

from collections.abc import Iterator
from typing import Any

from stepclust.data import roles
from stepclust.data.description import DescribedColumn, Description
from stepclust.document.blocks import Block, Grid, Note, Paragraph
from stepclust.text import clip_name

_WIDEST_NAME = 24


def share_text(column: DescribedColumn) -> str:
    """Blank for a column that is not in the distances."""
    if column.share == 0 and column.role not in roles.NUMERIC_ROLES:
        return ""
    return "<0.1%" if 0 < column.share < 0.001 else f"{column.share:.1%}"


def column_report(found: Description) -> Iterator[Block]:
    yield Paragraph(f"{found.name}: {found.summary}")
    if not found.columns:
        yield Note("A distance matrix has no variables, and so no roles.")
        return
    rows = [[clip_name(each.name, _WIDEST_NAME), each.role, each.reason, share_text(each)] for each in found.columns]
    yield Grid(["Column", "Role", "Why", "Share"], rows, text_columns=3)
    yield Note(f"A share is a column's part of the distances between all pairs ({found.distance}).")
    if found.question:
        yield Paragraph(found.question)
    elif found.imbalance:
        yield Paragraph(found.imbalance)


def column_record(found: Description) -> dict[str, Any]:
    return {
        "columns": [column._asdict() for column in found.columns],
        "distance": found.distance,
        "summary": found.summary,
        "question": found.question or None,
    }
