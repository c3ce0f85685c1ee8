"""Opening a file, with a preview of how it is read."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import islice

import numpy as np
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Vertical
from textual.suggester import Suggester
from textual.widgets import Input, Label, Static
from textual.worker import get_current_worker

from stepclust.data.matrix import Distances
from stepclust.data.problem import Problem
from stepclust.data.reading.options import ReadOptions
from stepclust.data.reading.sources import load
from stepclust.data.table import Table
from stepclust.document.tables import aligned
from stepclust.errors import InputError
from stepclust.text import clip, number, printable
from stepclust.tui.dialogs import Dialog

# Named as on the command line, so that a message about an option points at its field.
_OPTIONS = {
    "labels": "name, number or none",
    "columns": "names, numbers, 2-5",
    "header": "yes or no",
    "decimal": "point or comma",
    "distance": "euclidean, precomputed…",
    "drop-missing": "yes or no",
    "separator": "comma, tab, space…",
    "sheet": "name or number",
    "encoding": "utf-8, cp1252…",
}
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _MOST_ENTRIES = 4, 6, 2000


def completions(typed: str) -> list[str]:
    """The files and folders whose paths start as typed."""
    folder, start = os.path.split(typed)
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder or ".")) as entries:
        fitting = (each for each in entries if each.name.startswith(start) and (start or each.name[0] != "."))
        names = (each.name + os.sep * each.is_dir() for each in islice(fitting, _MOST_ENTRIES))
        return sorted(os.path.join(folder, name) for name in names if printable(name) == name)
    return []


class _PathSuggester(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return next(iter(completions(value)), None)


def preview(source: Table | Distances) -> list[str]:
    rows = range(min(len(source), _PREVIEW_ROWS))
    if isinstance(source, Distances):
        columns = np.arange(min(len(source), _PREVIEW_COLUMNS))
        names = [source.labels[column] for column in columns]
        cells = [list(map(number, source.between(np.array(row), columns))) for row in rows]
    else:
        names = [*source.variables, *source.discrete]
        numbers = source.values[:, :_PREVIEW_COLUMNS]
        cells = [[*map(number, numbers[row]), *(text[row] for text in source.discrete.values())] for row in rows]
    table = [["", *names], *([source.labels[row], *cells[row]] for row in rows)]
    more = ["…"] * ((len(source) if isinstance(source, Distances) else len(names)) > _PREVIEW_COLUMNS)
    return aligned([[*(clip(cell, 8) for cell in row[: _PREVIEW_COLUMNS + 1]), *more] for row in table])


class OpenFile(Dialog[Problem]):
    DEFAULT_CSS = """
    OpenFile #path { margin: 1 0; background: $panel; }
    OpenFile #preview { height: 10; }
    OpenFile Grid { height: 5; grid-size: 4; grid-columns: 11 1fr 15 1fr; grid-rows: 1; grid-gutter: 0 1; }
    OpenFile Grid Input { background: $panel; }
    """
    BINDINGS = [Binding("down", "app.focus_next"), Binding("up", "app.focus_previous")]

    def __init__(self) -> None:
        super().__init__()
        self._read: tuple[dict[str, str], Problem] | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title, box.border_subtitle = "Open a file", "→ completes · ↓ options · enter opens · esc cancels"
            suggester = _PathSuggester(use_cache=False, case_sensitive=True)
            yield Input(
                placeholder="the path of a table or a distance matrix", suggester=suggester, id="path", compact=True
            )
            yield Static(id="preview")
            with Grid():
                for name, hint in _OPTIONS.items():
                    yield Label(f"--{name}")
                    yield Input(placeholder=hint, id=name, compact=True)

    def on_mount(self) -> None:
        self._try(self._fields(), False)

    def on_input_changed(self) -> None:
        self._try(self._fields(), False)

    def on_input_submitted(self) -> None:
        if self._read and self._read[0] == self._fields():
            self.answer(self._read[1])
        else:
            self._try(self._fields(), True)

    def _fields(self) -> dict[str, str]:
        return {field.id or "": field.value.strip() for field in self.query(Input)}

    @work(thread=True, exclusive=True)
    def _try(self, fields: dict[str, str], opening: bool) -> None:
        # A path dragged into a terminal arrives in quotes.
        typed, problem = fields["path"].strip("'\""), None
        path = os.path.expanduser(typed)
        try:
            if os.path.isfile(path) or opening:
                problem = _problem(os.path.abspath(path), fields)
                message = Text("\n".join([f"✓ {problem.source.summary}", "", *preview(problem.source)]))
            else:
                names = [
                    each.removeprefix(os.path.join(os.path.dirname(typed), "")) for each in completions(typed)[:60]
                ]
                message = Text("   ".join(names) or "No file starts like that.", "dim")
        except InputError as error:
            message = Text(f"✗ {printable(str(error))}", self.app.current_theme.error or "")
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._show, fields, problem, message, opening)

    def _show(self, fields: dict[str, str], problem: Problem | None, message: Text, opening: bool) -> None:
        for pane in self.query("#preview").results(Static):
            pane.update(message)
        self._read = None if problem is None else (fields, problem)
        if problem and opening:
            self.answer(problem)


def _problem(path: str, fields: dict[str, str]) -> Problem:
    drop = fields["drop-missing"].lower()
    if drop not in ("", "yes", "no"):
        raise InputError("--drop-missing is yes or no.")
    options = ReadOptions.from_typed({**fields, "drop_missing": drop == "yes"})
    return Problem(load(path, options), options.distance)
