"""What the panes have in common: a window that scrolls, and that follows the action until it is scrolled."""

from __future__ import annotations

from collections.abc import Hashable

from stepclust.document.spans import Line, wrapped
from stepclust.document.symbols import spelled, spelling
from stepclust.errors import InputError
from stepclust.stepping.replay import Replay


class Pane:
    def __init__(self) -> None:
        self.top = self.left = 0
        self.following = True
        self.caption = ""
        self.more = ""  # arrows towards what is out of view
        self._ascii_only = False
        self._drawn: tuple[Hashable, list[Line]] = (None, [])

    def draw(self, replay: Replay, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def depends_on(self, replay: Replay) -> Hashable:
        """What else, besides the run and the position, changes the picture."""
        return None

    def click(self, replay: Replay, column: int, row: int, dragged: bool) -> None:
        """A press of the mouse inside the pane. Most panes have no use for it."""

    def lines(self, replay: Replay, width: int, height: int) -> list[Line]:
        def key() -> Hashable:
            state = replay.run, replay.run.done, replay.position, replay.look, replay.revealed
            return state, width, height, self.top, self.left, self.following, self.depends_on(replay)

        if key() != self._drawn[0]:
            self.caption, self.more, self._ascii_only = "", "", replay.look.ascii_only
            try:
                lines = self.draw(replay, width, height)
            except InputError as error:
                lines = self.wrapped([(str(error), "dim")], width)
            self._drawn = key(), lines[:height]
        return self._drawn[1]

    def scroll(self, down: int, right: int) -> None:
        self.top, self.left, self.following = self.top + down, self.left + right, False

    def rows_in_view(self, count: int, room: int, focus: int | None = None) -> range:
        self.top = self._window(self.top, count, room, focus, "↑↓")
        return range(self.top, min(self.top + room, count))

    def columns_in_view(self, count: int, room: int, focus: int | None = None) -> range:
        self.left = self._window(self.left, count, room, focus, "←→")
        return range(self.left, min(self.left + room, count))

    def _window(self, start: int, count: int, room: int, focus: int | None, arrows: str) -> int:
        if self.following and focus is not None and not start <= focus < start + room:
            nearby = start - 1 <= focus <= start + room
            start = min(focus, start + 1) if nearby else focus - room // 2
        start = max(min(start, count - room), 0)
        self.more += arrows[0] * (start > 0) + arrows[1] * (start + room < count)
        return start

    def wrapped(self, line: Line, width: int, indent: int = 0) -> list[Line]:
        return wrapped(spelled(line, spelling(self._ascii_only)), width, indent)

    def flowing(self, lines: list[Line], width: int, height: int, indent: int = 0) -> list[Line]:
        """Wrapped to the width, and scrolled."""
        flowed = [part for line in lines for part in self.wrapped(line, width, indent)]
        return [flowed[row] for row in self.rows_in_view(len(flowed), height)]
