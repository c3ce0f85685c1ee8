"""Help and the command palette, both built from the key bindings in force."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from stepclust.tui.dialogs import Dialog
from stepclust.tui.lines import shown


def explained_bindings(screen: Screen[Any]) -> Iterator[ActiveBinding]:
    """Ours are the ones with a tooltip, which says what they do."""
    seen = set()
    # A screen's own keys, such as a lesson's, come before those of the widget in focus.
    for active in sorted(screen.active_bindings.values(), key=lambda active: active.node is not screen):
        if active.enabled and active.binding.tooltip and active.binding.action not in seen:
            seen.add(active.binding.action)
            yield active


class Help(Dialog[None]):
    DEFAULT_CSS = """
    Help .box, Help .box:focus { width: 96; }
    """
    BINDINGS = [Binding("question_mark,q", "answer_nothing", "Close")]

    def __init__(self, screen: Screen[Any]) -> None:
        super().__init__()
        self._about: str = getattr(screen, "ABOUT", "")
        self._keys: dict[str, list[str]] = {}
        for active in explained_bindings(screen):
            self._keys.setdefault(active.binding.tooltip, []).append(screen.app.get_key_display(active.binding))

    def compose(self) -> ComposeResult:
        table = Table.grid(padding=(0, 2))
        table.add_column(justify="right", no_wrap=True)
        for explanation, keys in self._keys.items():
            named = " ".join(keys) if len(keys) < 5 else f"{keys[0]}…{keys[-1]}"
            table.add_row(Text(named, f"bold {self.app.current_theme.accent}"), Text(explanation))
        with VerticalScroll(classes="box") as page:
            page.border_title, page.border_subtitle = "Help", "↑ ↓ scroll · esc closes"
            yield Static(table)
            yield Static(Text(shown("\n" + self._about)))
