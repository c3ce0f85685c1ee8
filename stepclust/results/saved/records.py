"""The JSON that `tree` and `partition` write."""

import json
from pathlib import Path
from typing import Any

from stepclust.errors import InputError

# What a record of another shape raises, as its parts are taken out.
MALFORMED = (ValueError, KeyError, TypeError, OverflowError)


def read_record(path: Path) -> dict[str, Any] | None:
    """None for a file in any other form."""
    if not _is_json(path):
        return None
    try:
        record: dict[str, Any] = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        raise InputError(f"{path.name} starts as JSON does, but is not one whole JSON object.") from None
    return record


def _is_json(path: Path) -> bool:
    """Only a plain file is peeked at, since a pipe can be read just once."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
    except OSError:
        return False
