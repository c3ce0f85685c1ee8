"""A widget that shows lines of roles, and repaints only those that change."""

from __future__ import annotations

import sys

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from stepclust.document.spans import Line, cropped
from stepclust.document.symbols import ascii_symbols, spelled, spelling
from stepclust.tui.theme import segments


def ascii_terminal() -> bool:
    """Whether the stream that Textual draws on lacks the box characters."""
    return not getattr(sys.__stderr__, "encoding", "utf-8").lower().startswith("utf")


def shown(text: str) -> str:
    """For Textual's own widgets, which lay text out before the stream could spell it."""
    return ascii_symbols(text) if ascii_terminal() else text


class LinesView(Widget):
    """Subclasses give `draw`, and call `redraw` when it would give something else."""

    DEFAULT_CSS = """
    LinesView { width: 1fr; height: 1fr; }
    """
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []
        self._strips: dict[int, Strip] = {}
        self._drawn_size = Size()

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._restyle())

    def _restyle(self) -> None:
        self._strips.clear()
        self.refresh()

    def _draw_lines(self) -> None:
        if self._drawn_size != self.size:
            self._drawn_size = self.size
            self._strips.clear()
        self.lines = self.draw(*self.size) if self.size else []

    def redraw(self) -> None:
        (width, height), before = self.size, self.lines
        self._draw_lines()
        changed = [row for row in range(height) if before[row : row + 1] != self.lines[row : row + 1]]
        for row in changed:
            self._strips.pop(row, None)
        if changed:
            self.refresh(*(Region(0, row, width, 1) for row in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual paints a widget before telling it of a new size, so to wait for that would show a wrong frame first.
        if self._drawn_size != self.size:
            self._draw_lines()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            line = spelled(self.lines[y], spelling(ascii_terminal())) if y < len(self.lines) else []
            line = cropped(line, 0, self._drawn_size.width)
            self._strips[y] = Strip(segments(line, self.app.current_theme.dark), self._drawn_size.width)
        return self._strips[y]
