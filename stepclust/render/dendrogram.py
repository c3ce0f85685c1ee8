"""A dendrogram in characters, to scale. It is laid out lying down, and turned if it is to stand."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby, zip_longest

from stepclust.render.axis import Axis
from stepclust.render.sketch import Fork, Sketch
from stepclust.render.spans import Line
from stepclust.text import clip, number, pad, width

# A cell's strokes: towards the leaves, towards the root, and to the previous and the next leaf.
LOWER, HIGHER, BEFORE, AFTER, INVERTED = 1, 2, 4, 8, 16
_LYING = " ───│┘└┴│┐┌┬│┤├┼" + " ───║╜╙╨║╖╓╥║╢╟╫"
_STANDING = " │││─┐┘┤─┌└├─┬┴┼" + " │││═╕╛╡═╒╘╞═╤╧╪"
_LYING_ASCII = " ---|+++|+++|+++" + " ---" + "!" * 12
_STANDING_ASCII = " |||-+++-+++-+++" + " |||" + "!" * 12
_MARKS = {"current": "●o", "folded": "▸>", "lying inversion": "◀<", "standing inversion": "▼v", "ellipsis": "…~"}
_MARKS |= {"lying cut": "┊:", "standing cut": "┄.", "alone": "·.", "unsplit": "┆:", "standing unsplit": "╌~"}
_MOST_LABEL_ROWS = 6


@dataclass(frozen=True)
class Drawing:
    """`rows` scroll. `foot`, and the first `gutter` cells of each row, stay in place."""

    rows: list[Line]
    foot: list[Line]
    gutter: int
    focus: tuple[int, int] | None  # the current node's column and row
    axis: Axis
    origin: int  # the column (or, standing, the row) of the axis's first cell
    nodes: dict[tuple[int, int], int]  # by column and row: the joints and the folded tips

    def height_at(self, column: int, row: int, vertical: bool) -> float:
        return self.axis.value(self.origin - row if vertical else column - self.origin)


class _Canvas:
    """Cells by lane (across the leaves) and level (along the heights)."""

    def __init__(self, sketch: Sketch, axis: Axis, spacing: int, vertical: bool, ascii_only: bool) -> None:
        self.axis, self.vertical, self.ascii_only = axis, vertical, ascii_only
        self.lanes = (sum(len(tip.labels) for tip in sketch.tips) - 1) * spacing + 1
        self.strokes = [[0] * axis.cells for _ in range(self.lanes)]
        self.roles = [[""] * axis.cells for _ in range(self.lanes)]
        self.glyphs: dict[tuple[int, int], str] = {}
        self.joints: dict[int, tuple[int, int]] = {}
        self.node_roles: dict[int, str] = {}
        self.reach: dict[int, int] = {}  # the highest level under a node
        self.labels: dict[int, tuple[str, str]] = {}
        lane, roots = 0, set(sketch.forest.roots)
        for tip in sketch.tips:
            first = lane
            role = tip.role + (" current" if tip.node in sketch.forest.current else "")
            for label in tip.labels:
                self.labels[lane], lane = (label, role), lane + spacing
            middle, base = (first + lane - spacing) // 2, axis.cell(0)
            self.joints[tip.node], self.node_roles[tip.node], self.reach[tip.node] = (middle, base), tip.role, base
            if tip.folded:
                self.mark(middle, base, "folded", tip.role)
            elif tip.node in roots:
                self.mark(middle, base, "alone", role or "dim")
            for unsplit in range(first, lane - spacing + 1) if len(tip.labels) > 1 else ():
                self.mark(unsplit, base, "standing unsplit" if vertical else "unsplit", tip.role)
        for fork in sketch.forks:
            self._join(fork, sketch.forest.cut)

    def symbol(self, name: str) -> str:
        return _MARKS[name][self.ascii_only]

    def mark(self, lane: int, level: int, name: str, role: str) -> None:
        self.glyphs[lane, level], self.roles[lane][level] = self.symbol(name), role

    def _join(self, fork: Fork, cut: float | None) -> None:
        level = self.axis.cell(fork.height)
        if cut is not None and level == self.axis.cell(cut):
            # Keep the cut's cell clear, so that it is plain on which side each node lies.
            level = max(level - 1, 0) if fork.role else min(level + 1, self.axis.cells - 1)
        if fork.above is not None:
            # However slight, an inversion is drawn as one.
            level = max(min(level, self.joints[fork.above][1] - 1), 0)
        for child in fork.left, fork.right:
            lane, start = self.joints[child]
            low, high = sorted((start, level))
            strokes = self.strokes[lane]
            for cell in range(low, high):
                strokes[cell] |= HIGHER
                strokes[cell + 1] |= LOWER
            role = "bad" if child == fork.above else self.node_roles[child]
            own = start == low and strokes[start] >= BEFORE  # the child's own joint keeps its colour
            self.roles[lane][low + own : high] = [role] * (high - low - own)
        first, last = self.joints[fork.left][0], self.joints[fork.right][0]
        bar, role = (0, fork.role) if fork.above is None else (INVERTED, "bad")
        for lane in range(first, last + 1):
            self.strokes[lane][level] |= bar | (BEFORE if lane > first else 0) | (AFTER if lane < last else 0)
            self.roles[lane][level] = role
            self.glyphs.pop((lane, level), None)
        self.joints[fork.node], self.node_roles[fork.node] = ((first + last) // 2, level), fork.role
        self.reach[fork.node] = max(level, self.reach[fork.left], self.reach[fork.right])

    def cells(self) -> list[list[tuple[str, str]]]:
        shapes = [[_LYING, _LYING_ASCII], [_STANDING, _STANDING_ASCII]][self.vertical][self.ascii_only]
        cells = [
            list(zip(map(shapes.__getitem__, strokes), roles, strict=True))
            for strokes, roles in zip(self.strokes, self.roles, strict=True)
        ]
        for (lane, level), glyph in self.glyphs.items():
            cells[lane][level] = glyph, self.roles[lane][level]
        return cells


def _write(row: list[tuple[str, str]], start: int, texts: list[str], role: str) -> None:
    """Write the first of `texts` that has blank cells enough. All are one cell a character."""
    for text in texts:
        if start >= 0 and [glyph for glyph, _ in row[start : start + len(text)]] == [" "] * len(text):
            row[start : start + len(text)] = [(letter, role) for letter in text]
            return


def _line(cells: list[tuple[str, str]]) -> Line:
    return [("".join([glyph for glyph, _ in run]), role) for role, run in groupby(cells, lambda cell: cell[1])]


def _annotate(canvas: _Canvas, sketch: Sketch) -> list[tuple[int, int, list[str], str]]:
    """Mark the current node, and return the notes that go just above some joints: lane, level, texts, role."""
    notes, forest = [], sketch.forest
    roots = set(forest.roots)
    arrow = canvas.symbol("standing inversion" if canvas.vertical else "lying inversion")
    for fork in sketch.forks:
        lane, level = canvas.joints[fork.node]
        if fork.above is not None:
            at_lane, at_level = canvas.joints[fork.above]
            notes.append((at_lane, at_level + 1, [f"{arrow} inversion", arrow], "bad"))
        name = fork.name if fork.name.startswith("#") else ""
        if fork.node in forest.current:
            canvas.mark(lane, level, "current", "current")
            height = number(fork.height)
            texts = [f" {name} at {height}" if name else f" {height}", f" {name or height}"]
            notes.append((lane, canvas.reach[fork.node] + 1, texts, "current"))
        elif fork.node in roots and len(roots) > 1:
            notes.append((lane, canvas.reach[fork.node] + 1, [f" {name}"], fork.role))
    return notes


def draw(sketch: Sketch, columns: int, rows: int, *, vertical: bool = False, ascii_only: bool = False) -> Drawing:
    """Fit the heights to the room. The leaves take what they need, and are spread out if there is more."""
    labels = [label for tip in sketch.tips for label in tip.labels]
    return (_standing if vertical else _lying)(sketch, labels, columns, rows, ascii_only)


def _lying(sketch: Sketch, labels: list[str], columns: int, rows: int, ascii_only: bool) -> Drawing:
    forest = sketch.forest
    gutter = min(max(map(width, labels)), max(columns * 3 // 8, 4)) + 1
    margin = 7 if forest.current or len(forest.roots) > 1 else 2
    axis = Axis(forest.low, forest.high, max(columns - gutter - margin, 4))
    canvas = _Canvas(sketch, axis, 2 if 2 * len(labels) <= rows else 1, False, ascii_only)
    notes = _annotate(canvas, sketch)
    cells = [row + [(" ", "")] * margin for row in canvas.cells()]
    if forest.cut is not None:
        for row in cells:
            _write(row, axis.cell(forest.cut), [canvas.symbol("lying cut")], "cut")
    for lane, level, texts, role in notes:
        _write(cells[lane], level, texts, role)
    lines = []
    for lane, row in enumerate(cells):
        label, role = canvas.labels.get(lane, ("", ""))
        lines.append([(pad(clip(label, gutter - 1, canvas.symbol("ellipsis")), gutter), role), *_line(row)])

    rule, tick = "-+" if ascii_only else "─┴"
    scale = rule * axis.cells
    for cell, text in axis.ticks(max(len(f"{forest.high:.3g}") + 1, 6 if axis.cells < 40 else 8)):
        scale = scale[:cell] + tick + text + scale[cell + 1 + len(text) :]
    joints = {node: (gutter + level, lane) for node, (lane, level) in canvas.joints.items()}
    return _drawing(sketch, lines, [[(" " * gutter + scale[: columns - gutter], "dim")]], 0, axis, gutter, joints)


def _standing(sketch: Sketch, labels: list[str], columns: int, rows: int, ascii_only: bool) -> Drawing:
    forest, widest = sketch.forest, max(map(width, labels))
    gutter = 2 + max(len(text) for apart in (2, 5) for _, text in Axis(forest.low, forest.high, rows).ticks(apart))
    spacing = max(min((columns - gutter - 2) // len(labels), max(widest + 2, 8)), 2)
    label_rows = 1 if widest < spacing else min(max(map(len, labels)), max(rows // 3, 1), _MOST_LABEL_ROWS)
    axis = Axis(forest.low, forest.high, max(rows - label_rows - 1, 3))
    ticks = dict(axis.ticks(3))
    gutter = max(gutter, 2 + max(map(len, ticks.values()), default=0))
    canvas = _Canvas(sketch, axis, spacing, True, ascii_only)
    notes = _annotate(canvas, sketch)
    cells = [[*level, *[(" ", "")] * 8] for level in zip(*canvas.cells(), strict=True)]
    cells.append([(" ", "")] * len(cells[0]))
    for lane, level, texts, role in notes:
        _write(cells[level], lane, [text.strip() for text in texts], role)
    if forest.cut is not None:
        for lane in range(canvas.lanes + 2):
            _write(cells[axis.cell(forest.cut)], lane, [canvas.symbol("standing cut")], "cut")
    rule, tick = "|+" if ascii_only else "│┤"
    lines = [
        [(f"{ticks.get(level, '') + (tick if level in ticks else rule):>{gutter - 1}} ", "dim"), *_line(row)]
        for level, row in reversed(list(enumerate(cells)))
    ]
    ellipsis, names = canvas.symbol("ellipsis"), list(canvas.labels.values())
    # Labels too wide to lie side by side are written downwards.
    letters = [[label] if widest < spacing else [c for c in label if width(c)] for label, _ in names]
    letters = [each if len(each) <= label_rows else [*each[: label_rows - 1], ellipsis] for each in letters]
    for parts in zip_longest(*letters, fillvalue=""):
        spans = [(pad(part, spacing), role) for part, (_, role) in zip(parts, names, strict=True)]
        lines.append([(" " * gutter, ""), *spans])
    joints = {node: (gutter + lane, axis.cells - level) for node, (lane, level) in canvas.joints.items()}
    return _drawing(sketch, lines, [], gutter, axis, axis.cells, joints)


def _drawing(
    sketch: Sketch,
    rows: list[Line],
    foot: list[Line],
    gutter: int,
    axis: Axis,
    origin: int,
    joints: dict[int, tuple[int, int]],
) -> Drawing:
    focus = next((joints[node] for node in sketch.forest.current if node in joints), None)
    foldable = [*(fork.node for fork in sketch.forks), *(tip.node for tip in sketch.tips if tip.folded)]
    return Drawing(rows, foot, gutter, focus, axis, origin, {joints[node]: node for node in foldable})
