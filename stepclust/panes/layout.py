"""Which panes go where, for a size of window and a size of data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

_SIDE = 42  # columns for the monotonicity panel


class Slot(NamedTuple):
    """A rectangle that shows one of its panes, the one chosen last."""

    left: int
    top: int
    width: int
    height: int
    panes: tuple[str, ...]


class Layout(NamedTuple):
    slots: list[Slot]
    tabs: bool  # a bar lists every pane, because the slots do not


def arrange(width: int, height: int, panes: Sequence[str], active: str, matrix: tuple[int, int], zoom: bool) -> Layout:
    """`matrix` is the room that the whole matrix would like, frame included."""

    def having(*names: str) -> tuple[str, ...]:
        return tuple(name for name in names if name in panes)

    if active == "compare":
        half = width // 2
        return Layout(
            [Slot(0, 1, half, height - 1, ("tree",)), Slot(half, 1, width - half, height - 1, (active,))], True
        )
    picture = having("tree") or having("map")
    wide, tall = width >= 104, height >= 34
    if zoom:
        return Layout([Slot(0, 0, width, height, (active,))], False)
    if not (wide or tall):
        slots = _few_elements(width, height - 1, picture, having("monotonicity", "heights")[:1], matrix)
        together = any(active in slot.panes for slot in slots)
        return Layout(slots if together else [Slot(0, 1, width, height - 1, (active,))], True)

    def rest(*placed: str) -> tuple[str, ...]:
        return tuple(name for name in panes if name not in ("matrix", *placed))

    if not tall:
        left = min(max(matrix[0], width // 3), width // 2)
        others = Slot(left, 1, width - left, height - 1, rest())
        return Layout([Slot(0, 1, left, height - 1, ("matrix",)), others], True)
    upper = max(min(matrix[1], (height + 1) // 2), height * 2 // 5)
    lower = height - upper
    if not wide:
        return Layout([Slot(0, 1, width, upper, ("matrix",)), Slot(0, 1 + upper, width, lower - 1, rest())], True)

    side = having("monotonicity", "heights") if width - _SIDE >= min(matrix[0], 116) else ()
    left = min(max(matrix[0], width // 2), width - _SIDE) if side else width
    slots = [Slot(0, 0, left, upper, ("matrix",))]
    if len(side) == 2 and upper >= 18:
        first = max(upper - 11, min(10, upper - 7))
        slots += [
            Slot(left, 0, width - left, first, side[:1]),
            Slot(left, first, width - left, upper - first, side[1:]),
        ]
    elif side:
        slots.append(Slot(left, 0, width - left, upper, side))
    split = width // 2 if side else width * 9 // 20
    slots += [Slot(0, upper, split, lower, picture), Slot(split, upper, width - split, lower, rest(*picture, *side))]
    return Layout(slots, False)


def _few_elements(
    width: int, height: int, picture: tuple[str, ...], corner: tuple[str, ...], matrix: tuple[int, int]
) -> list[Slot]:
    """In a small window, a small matrix still leaves room for its companions."""
    left, upper = width // 2, max(matrix[1], height // 2)
    lower = height - upper
    if lower < 6 or matrix[0] > left:
        return []
    top = [Slot(0, 1, left, upper, ("matrix",)), Slot(left, 1, width - left, upper, picture)]
    if width < 60 + _SIDE:
        return [*top, Slot(0, 1 + upper, width, lower, ("working", *corner))]
    return [
        *top,
        Slot(0, 1 + upper, width - _SIDE, lower, ("working",)),
        Slot(width - _SIDE, 1 + upper, _SIDE, lower, corner),
    ]
