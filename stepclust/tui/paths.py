"""Paths as people type them, or drag them into a terminal."""

import os
import re
from contextlib import suppress
from itertools import islice
from urllib.parse import unquote

from textual.suggester import Suggester

from stepclust.text import printable

_MOST_ENTRIES = 2000


def meant_path(typed: str) -> str:
    """A dragged path arrives in quotes, with backslashes before its spaces, after PowerShell's &, or as a URL."""
    bare = typed.removeprefix("& ").replace("'\\''", "'").strip("'\"")
    readings = [typed, bare, re.sub(r"\\(.)", r"\1", typed), unquote(bare.removeprefix("file://"))]
    paths = map(os.path.expanduser, readings)
    return next((path for path in paths if os.path.isfile(path)), os.path.expanduser(bare))


def completions(typed: str) -> list[str]:
    """The files and folders whose paths start as typed."""
    folder, start = os.path.split(typed)
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder or ".")) as entries:
        fitting = (each for each in entries if each.name.startswith(start) and (start or each.name[0] != "."))
        names = (each.name + os.sep if each.is_dir() else each.name for each in islice(fitting, _MOST_ENTRIES))
        return sorted(os.path.join(folder, name) for name in names if printable(name) == name)
    return []


class PathSuggester(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return next(iter(completions(value)), None)
