"""The playground's keys. They take the place of the explorer's where the two meet."""

from textual.binding import Binding, BindingType

_PEN, _STEP = Binding.Group("pen", compact=True), Binding.Group("step", compact=True)
_NUDGE = Binding.Group("nudge", compact=True)
_MOVES = "Move the pen, and whatever it holds"
_STEPS = "Step back or forward; < and > go by beats"
_NUDGES = "More, or less: of the radius, or of the clusters"

KEYS: list[BindingType] = [
    Binding("left", "pen(0, -1)", "Pen left", tooltip=_MOVES, group=_PEN),
    Binding("up", "pen(-1, 0)", "Pen up", tooltip=_MOVES, group=_PEN),
    Binding("down", "pen(1, 0)", "Pen down", tooltip=_MOVES, group=_PEN),
    Binding("right", "pen(0, 1)", "Pen right", tooltip=_MOVES, group=_PEN),
    Binding("enter", "use_pen", "add/move", tooltip="Add a point, or pick up the one under the pen, or put it down"),
    Binding("tab", "next_handle(1)", "Next point", show=False, tooltip="Take the pen to the next point or centre"),
    Binding("shift+tab", "next_handle(-1)", "Previous point", show=False),
    Binding("c", "cut", "cut", tooltip="Cut the tree; + and - or the mouse move the cut"),
    Binding("s", "spray", "spray", tooltip="Spray a blob of points around the pen"),
    Binding("x,delete,backspace", "erase", "delete", tooltip="Delete what is under the pen; so does the right button"),
    Binding("C", "centre", "Place a centre", show=False, tooltip="Place a centre for moving centres to start from"),
    Binding("u,ctrl+z", "undo", "undo", tooltip="Undo"),
    Binding("U,ctrl+y", "redo", "Redo", show=False, tooltip="Redo"),
    Binding("comma", "step(-1)", "Step back", tooltip=_STEPS, group=_STEP),
    Binding("full_stop,decimal", "step(1)", "Step forward", tooltip=_STEPS, group=_STEP),
    Binding("less_than_sign", "beat(-1)", "Beat back", show=False),
    Binding("greater_than_sign", "beat(1)", "Beat forward", show=False),
    Binding("plus,equals_sign,add", "nudge(1)", "More", tooltip=_NUDGES, group=_NUDGE),
    Binding("minus,subtract", "nudge(-1)", "Less", tooltip=_NUDGES, group=_NUDGE),
]
