"""The words and signs that stand for presence and absence."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stepclust.data.table import Table

_DASHES = ("-", "−", "–", "—")
# Each way to say "present", with its ways to say "absent".
ANSWERS = {
    "yes": ("no",),
    "y": ("n",),
    "t": ("f",),
    "present": ("absent",),
    "oui": ("non",),
    "ja": ("nein",),
    "+": _DASHES,
    "x": (*_DASHES, "."),
    "*": (*_DASHES, "."),
    "✓": (*_DASHES, "✗"),
    "✔": (*_DASHES, "✘"),
}


def are_answers(cells: Sequence[str]) -> bool:
    """Whether the cells hold one pair of answers, such as yes and no, and nothing else."""
    words = {cell.lower() for cell in cells} - {""}
    return bool(words) and any(words <= {yes, *noes} for yes, noes in ANSWERS.items())


def with_answers_as_numbers(table: Table) -> Table:
    """For Jaccard's distance chosen after the table was read, when its answers are categories already."""
    answers = {name: cells for name, cells in table.categories.items() if are_answers(cells)}
    present = [[cell.lower() in ANSWERS for cell in cells] for cells in answers.values()]
    return replace(table, variables=(*table.variables, *answers), values=np.column_stack([table.values, *present]))
