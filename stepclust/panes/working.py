"""The panes of text: a step worked out, and the checks on it."""

from collections.abc import Hashable

from stepclust.document.blocks import Listing
from stepclust.document.screen import as_lines
from stepclust.document.spans import Line
from stepclust.panes.pane import Pane, Picture, Window
from stepclust.stepping.replay import Replay

_INDENT = 2
_MOST_SCREENS = 3  # a longer listing is made only as it comes into view


class WorkingPane(Pane):
    """A listing that ends the working scrolls under what comes before it."""

    def depends_on(self, replay: Replay) -> Hashable:
        return replay.marked

    def draw(self, replay: Replay, window: Window) -> Picture:
        picture = self._working(replay, window)
        labels = {replay.run.problem.labels[element] for element in replay.marked}
        return picture._replace(lines=[_pointed_at(line, labels) for line in picture.lines]) if labels else picture

    def _working(self, replay: Replay, window: Window) -> Picture:
        blocks, height = list(replay.run.explain(replay.position)), window.height
        listing = blocks[-1]
        if not isinstance(listing, Listing):
            return window.flowing(as_lines(blocks), indent=_INDENT)
        head = window.wrapped(as_lines(blocks[:-1]), _INDENT)
        if listing.length > _MOST_SCREENS * height:
            head = head[: height // 2]
            room = height - len(head)
            # Rows may wrap, so the last one must be able to rise well clear of the foot.
            down = window.rows(listing.length + room // 2, room, listing.focus)
            rows = listing.rows(down.start, min(down.stop, listing.length))
            return Picture([*head, *window.wrapped(rows, _INDENT)], down=down)
        lines = listing.lines
        body = window.wrapped(lines, _INDENT)
        focus = None if listing.focus is None else len(window.wrapped(lines[: listing.focus], _INDENT))
        if len(head) > height // 2:
            head, body, focus = [], head + body, None
        down = window.rows(len(body), height - len(head), focus)
        return Picture([*head, *body[down.start : down.stop]], down=down)


def _pointed_at(line: Line, labels: set[str]) -> Line:
    """A line that starts with one of the labels, as a table's row or a cluster's update does, has it marked."""
    if not line:
        return line
    text, role = line[0]
    for label in labels:
        if text.startswith(f"{label} "):
            return [(label, "cursor"), (text.removeprefix(label), role), *line[1:]]
    return line


class ChecksPane(Pane):
    def depends_on(self, replay: Replay) -> Hashable:
        return replay.shown_verdict

    def draw(self, replay: Replay, window: Window) -> Picture:
        caption, lines = replay.run.checks(replay.position, replay.shown_verdict)
        if len(window.wrapped(lines, _INDENT)) > window.height:
            lines = [line for line in lines if line]
        return window.flowing(lines, caption, _INDENT)
