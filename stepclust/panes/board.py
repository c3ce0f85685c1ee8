"""The explorer's picture: a title bar, the panes and a sentence, and what is under the mouse."""

from __future__ import annotations

from typing import NamedTuple

from stepclust.document.spans import Line, wrapped
from stepclust.document.symbols import spelled, spelling
from stepclust.panes.chrome import Tab, framed, tab_strip, title_bar
from stepclust.panes.layout import Slot, arrange
from stepclust.panes.matrix import wanted_size
from stepclust.panes.panes import all_panes
from stepclust.stepping.replay import Replay

SMALLEST = (24, 7)


class Area(NamedTuple):
    """`kind` is timeline, tab or pane."""

    kind: str
    name: str
    columns: range
    rows: range


class Board:
    def __init__(self) -> None:
        self.panes = all_panes()
        self.recent = list(self.panes)  # the active pane first
        self.zoom = False
        self.areas: list[Area] = []

    @property
    def active(self) -> str:
        return self.recent[0]

    @property
    def shown(self) -> list[str]:
        return [area.name for area in self.areas if area.kind == "pane"]

    def select(self, name: str) -> None:
        self.recent.remove(name)
        self.recent.insert(0, name)

    def follow(self) -> None:
        for pane in self.panes.values():
            pane.following = True

    def tabs(self, replay: Replay) -> list[Tab]:
        titles = {**replay.run.panes, **({"compare": "Compare"} if replay.rival else {})}
        return [Tab(name, str(key), titles[name]) for key, name in enumerate(self.panes, 1) if name in titles]

    def settle(self, replay: Replay) -> None:
        """Make the active pane one that this run has."""
        names = [tab.name for tab in self.tabs(replay)]
        self.select(next(name for name in self.recent if name in names))
        replay.comparing = self.active == "compare"

    def area_at(self, column: int, row: int) -> Area | None:
        return next((area for area in self.areas if column in area.columns and row in area.rows), None)

    def draw(self, replay: Replay, width: int, height: int, story: list[Line], status: str) -> list[Line]:
        self.areas = []
        if width < SMALLEST[0] or height < SMALLEST[1]:
            return wrapped([("The window is too small.", "dim")], width)
        tabs, ascii_only = self.tabs(replay), replay.look.ascii_only
        story_rows = min(1 if height < 11 else 2, 2 * len(story))
        title, timeline = title_bar(replay, width, status)
        self.areas.append(Area("timeline", "", timeline, range(1)))
        room = height - 1 - story_rows
        layout = arrange(width, room, list(replay.run.panes), self.active, wanted_size(replay), self.zoom)
        rows: list[Line] = [[] for _ in range(room)]
        for slot in sorted(layout.slots):
            own_tabs = [tab for tab in tabs if tab.name in slot.panes]
            boxed = len(layout.slots) > 1
            for row, line in enumerate(self._slot(replay, slot, own_tabs, boxed, not layout.tabs), slot.top):
                rows[row] += line
        if layout.tabs:  # over the first row, which the slots leave free
            rows[0] = self._tab_strip(tabs, self.shown, width, 0, 1)
        told = [part for line in story for part in wrapped(spelled(line, spelling(ascii_only)), width - 2)]
        if len(told) > story_rows:
            # A long sentence covers the foot of the panes, rather than lose its end.
            told = told[: story_rows + room // 3]
            rows = rows[: room + story_rows - len(told)]
        return [spelled(title, spelling(ascii_only)), *rows, *([(" ", ""), *line] for line in told)]

    def _tab_strip(self, tabs: list[Tab], shown: list[str], cells: int, left: int, row: int) -> Line:
        line, places = tab_strip(tabs, shown, self.active, cells)
        for name, columns in places.items():
            self.areas.append(Area("tab", name, range(left + columns.start, left + columns.stop), range(row, row + 1)))
        return line

    def _slot(self, replay: Replay, slot: Slot, tabs: list[Tab], boxed: bool, list_tabs: bool) -> list[Line]:
        name = next(name for name in self.recent if name in slot.panes)
        pane, ascii_only = self.panes[name], replay.look.ascii_only
        margin = boxed + (name != "matrix")
        width, height = slot.width - 2 * margin, slot.height - 1 - boxed
        left, top = slot.left + margin, slot.top + 1 + boxed
        self.areas.append(Area("pane", name, range(left, left + width), range(top, top + height)))
        content = pane.lines(replay, width, height) if width > 0 and height > 0 else []
        heading: Line | None = None
        if replay.comparing and replay.rival and boxed:
            heading = [(f" {(replay.rival if name == 'compare' else replay.run).setup.method} ", "title")]
        elif boxed:
            listed = tabs if list_tabs else [tab for tab in tabs if tab.name == name]
            heading = self._tab_strip(listed, [name], slot.width - 2, slot.left + 1, slot.top + 1)
        return framed(content, heading, pane.caption, pane.more, slot.width, slot.height, margin, ascii_only)
