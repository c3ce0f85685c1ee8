"""CSV and JSON, a row at a time."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return str(value)
    # A spreadsheet would run text that starts like a formula; after an apostrophe it stays text.
    formula = re.match(r"\s*[=+\-@]", value) and not re.fullmatch(r"[-+]?\d*\.?\d*", value)
    text = f"'{value}" if formula else value
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\n]', text) else text


def csv_lines(rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    """Numbers are unrounded."""
    for row in rows:
        yield ",".join(map(_cell, row)) + "\n"


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else float(value)


def json_line(record: Any) -> str:
    """Arrays become lists, and fractions floats."""
    return json.dumps(record, default=_plain, allow_nan=False) + "\n"


def json_with_rows(record: Mapping[str, Any], key: str, rows: Iterable[Any]) -> Iterator[str]:
    """One object whose last value, a long list, is never held whole."""
    yield json_line({**record, key: []})[:-3]
    for place, row in enumerate(rows):
        yield ("," if place else "") + "\n" + json_line(row)[:-1]
    yield "]}\n"
