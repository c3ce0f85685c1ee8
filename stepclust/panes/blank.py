"""The playground while it has no run to show: the points alone, where they will be when it has."""

import numpy as np

from stepclust.document.spans import Line
from stepclust.document.symbols import spelled, spelling
from stepclust.figures.map.marks import Marks
from stepclust.figures.map.plane import Plane
from stepclust.figures.map.text import Clusters
from stepclust.panes.board import SMALLEST, Area, Frame
from stepclust.panes.chrome import framed
from stepclust.panes.layout import points_slot
from stepclust.panes.pane import Window
from stepclust.panes.points import points_picture
from stepclust.results.partition import UNASSIGNED
from stepclust.stepping.replay import Desk
from stepclust.stepping.sketchpad import Sketchpad
from stepclust.text import plural

_STORY_ROWS = 2
_HOW = {
    "click": "add a point",
    "drag": "move it",
    "←↑↓→": "move the pen ┼",
    "enter": "add, pick up, put down",
    "s": "spray a blob",
    "x": "delete",
    "u": "undo",
    "d": "start from a shape",
}


def blank_frame(pad: Sketchpad, desk: Desk, words: Line, width: int, height: int, ascii_only: bool) -> Frame:
    spell = spelling(ascii_only)
    if width < SMALLEST[0] or height < SMALLEST[1]:
        return Frame(Window(width, height).wrapped([[("The window is too small.", "dim")]]), [], {})
    slot = points_slot(width, height - 1 - _STORY_ROWS)
    window = Window(slot.width - 2, slot.height - 2, spell=spell)
    plane = Plane(pad.dots.labels, pad.dots.points, pad.variables, plural(len(pad), "point"))
    picture = points_picture(plane, window, Clusters(np.full(len(pad), UNASSIGNED)), Marks(), desk)
    box = framed(picture, [(" Points ", "title")], slot.width, slot.height, 1, spell)
    how: list[Line] = [[], [], *([(f"{spell(key):>8}  ", "current"), (spell(does), "")] for key, does in _HOW.items())]
    rows = [line + (how[row] if row < len(how) else []) for row, line in enumerate(box)]
    title = spelled([(f" {pad.name}".ljust(width), "title bar")], spell)
    told = Window(width - 2, _STORY_ROWS, spell=spell).wrapped([words])[:_STORY_ROWS]
    area = Area("pane", "map", range(1, 1 + window.width), range(3, 3 + window.height))
    return Frame([title, [], *rows, *([(" ", ""), *line] for line in told)], [area], {"map": picture})
