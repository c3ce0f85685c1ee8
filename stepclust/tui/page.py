"""A full screen of the app, with its footer."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer

_WIDE = 156


class _Footer(Footer):
    """In a narrow window, the keys that a page names in SPARE_KEYS give way."""

    def compose(self) -> ComposeResult:
        self._wide = self.app.size.width >= _WIDE
        spare = () if self._wide else getattr(self.screen, "SPARE_KEYS", ())
        yield from (widget for widget in super().compose() if getattr(widget, "key", None) not in spare)

    def on_resize(self) -> None:
        if self._wide != (self.app.size.width >= _WIDE):
            self.refresh(recompose=True)


class Page(Screen[None]):
    ABOUT = ""  # shown in help, under the keys
    SPARE_KEYS: tuple[str, ...] = ()
    BINDINGS = [Binding("escape", "app.back", "Back", show=False)]

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield _Footer(show_command_palette=False)
