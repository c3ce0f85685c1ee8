"""The lab's views of a strategy: the conditions beside the fields, and four panels under them."""

from __future__ import annotations

from dataclasses import replace

from textual import events

from stepclust.algorithms.agglomerative.proof_report.coefficient_map import coefficient_map, telling_plane
from stepclust.document.spans import Line, wrapped
from stepclust.document.symbols import spelled, spelling
from stepclust.panes.chrome import Tab, framed, tab_strip
from stepclust.panes.pane import Pane
from stepclust.text import first_numbers, plural
from stepclust.tui.explorer.view import RunView
from stepclust.tui.lab.findings import Findings
from stepclust.tui.lines import LinesView, ascii_terminal

PANELS = ("Verdict", "Proof", "Plane", "Tree")


class Conditions(LinesView):
    findings: Findings | None = None
    trouble = ""

    def draw(self, width: int, height: int) -> list[Line]:
        if self.trouble or self.findings is None:
            return wrapped([(self.trouble or "deciding…", "cut")], width)
        return self.findings.conditions()


class Panels(RunView, can_focus=False):
    """All four in a large window, and one at a time in a small one."""

    def __init__(self) -> None:
        super().__init__()
        self.findings: Findings | None = None
        self.active = PANELS[0]
        self.plane: int | None = None
        self._scroll = Pane()
        self._tabs: dict[str, range] = {}

    def select(self, panel: str) -> None:
        self.active, self._scroll.top = panel, 0
        self.redraw()

    def scroll_text(self, by: int) -> None:
        self._scroll.scroll(by, 0)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        for panel, columns in self._tabs.items():
            if event.y == 0 and event.x - 1 in columns:
                self.select(panel)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_text(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_text(-2)

    def draw(self, width: int, height: int) -> list[Line]:
        self._tabs = {}
        if width < 24 or height < 4:
            return []
        if width < 120 or height < 30:
            tabs = [Tab(name, "", name) for name in PANELS]
            heading, self._tabs = tab_strip(tabs, [self.active], self.active, width - 2)
            return self._panel(self.active, heading, width, height)
        left, upper = width // 2, max(height * 2 // 5, height - 26)
        sizes = [(columns, rows) for rows in (upper, height - upper) for columns in (left, width - left)]
        boxes = [self._panel(name, [(f" {name} ", "title")], *size) for name, size in zip(PANELS, sizes, strict=True)]
        return [one + other for pair in (boxes[:2], boxes[2:]) for one, other in zip(*pair, strict=True)]

    def _panel(self, name: str, heading: Line, width: int, height: int) -> list[Line]:
        room = width - 4, height - 2
        lines, caption = self._tree(*room) if name == "Tree" else self._about(name, *room)
        more = ""
        if len(lines) > room[1]:
            pane = self._scroll if name == self.active else Pane()
            pane.more = ""
            lines, more = [lines[row] for row in pane.rows_in_view(len(lines), room[1])], f"shift+{pane.more}"
        return framed(lines, heading, caption, more, width, height, 2, ascii_terminal())

    def _about(self, name: str, width: int, height: int) -> tuple[list[Line], str]:
        found = self.findings
        if found is None:
            return [], ""
        if name != "Plane":
            lines = found.proof() if name == "Proof" else [*found.report, [("…" * (not found.complete), "dim")]]
            return [
                part
                for line in lines
                for part in wrapped(spelled(line, spelling(ascii_terminal())), width, 6 * (name == "Proof"))
            ], ""
        if (here := found.coefficients) is None:
            return [], ""
        plane = telling_plane(here) if self.plane is None else self.plane
        caption = "; ".join(filter(None, [found.where and f"at {found.where}", "ctrl+g changes axes"]))
        return coefficient_map(here, plane, width, height), caption

    def _tree(self, width: int, height: int) -> tuple[list[Line], str]:
        replay = self.replay
        if self.findings and self.findings.verdict.strategy.parameters:
            return wrapped([("Give each free parameter a value to see a tree.", "dim")], width), ""
        if replay is None or (self.remark[:1] and self.remark[0][1] == "bad"):
            return wrapped(self.remark or [(self.status, "dim")], width), ""
        run = replay.run
        replay.position = run.at(run.available)
        # The whole tree is the point here, so it stands up if that is how it fits.
        replay.look = replace(replay.look, vertical=height <= len(run.problem) <= width // 3)
        steps = run.inversions(run.available)
        found = f"{plural(len(steps), 'inversion')}, at merge {first_numbers(steps, 4)}" if steps else "no inversion"
        return self.board.panes["tree"].lines(replay, width, height), f"{run.problem.name}: {self.status or found}"
