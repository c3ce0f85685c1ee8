"""Asking where to save, and asking again before a file is replaced."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.app import App

from stepclust.errors import InputError
from stepclust.text import printable
from stepclust.tui.dialogs import Ask, Choose


def typed_path(typed: str, suffix: str) -> Path:
    if not typed or typed != printable(typed):
        raise InputError("Type the name of a file.")
    return Path(os.path.expanduser(typed if typed.lower().endswith(suffix) else typed + suffix))


def ask_where_to_save(
    app: App[Any], suggestion: str, save: Callable[[Path, bool], object], untouchable: Path | None = None
) -> None:
    """`save` is told the path, which has the suggestion's suffix, and whether it may replace a file."""

    def read(typed: str) -> Path:
        path = typed_path(typed, Path(suggestion).suffix)
        if untouchable and path.exists() and untouchable.exists() and path.samefile(untouchable):
            raise InputError("That is the file that was opened, and it is never changed; choose another name.")
        return path

    def named(path: Path | None) -> None:
        if path is None:
            return
        if not os.path.exists(path):
            save(path, False)
            return
        choices = [("keep", "leave that file as it is"), ("replace", "overwrite it")]
        dialog = Choose(f"{printable(path.name)} already exists", choices)

        def chosen(choice: str | None) -> None:
            if choice == "replace":
                save(path, True)

        app.push_screen(dialog, chosen)

    app.push_screen(Ask("Save as which file?", read, suggestion), named)
