"""A dendrogram in characters, to scale. It is laid out lying down, and turned if it is to stand."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import zip_longest

from stepclust.document.names import abbreviations
from stepclust.document.spans import Line
from stepclust.figures.axis import Axis
from stepclust.figures.dendrogram.outline import Sketch
from stepclust.figures.dendrogram.strokes import Canvas
from stepclust.text import clip_name, number, pad, width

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


def _annotate(canvas: Canvas, sketch: Sketch) -> list[tuple[int, int, list[str], str]]:
    """Mark the current node, and return the notes that go just above some joints: lane, level, texts, role."""
    notes, forest = [], sketch.forest
    roots = set(forest.roots)
    arrow = ("▼v" if canvas.vertical else "◀<")[canvas.ascii_only]
    for fork in sketch.forks:
        lane, level = canvas.joints[fork.node]
        if fork.above is not None:
            at_lane, at_level = canvas.joints[fork.above]
            notes.append((at_lane, at_level + 1, [f"{arrow} inversion", arrow], "bad"))
        name = fork.name if fork.name.startswith("#") else ""
        if fork.node in forest.current:
            canvas.mark(lane, level, "●o", "current")
            height = number(fork.height)
            texts = [f" {name} at {height}" if name else f" {height}", f" {name or height}"]
            # Where a stem leaves the joint, the note goes beside it.
            beside = canvas.has_stem(lane, level) and fork.above is None
            notes.append((min(lane + beside, canvas.lanes - 1), canvas.reach[fork.node] + 1, texts, "current"))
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
    canvas = Canvas(sketch, axis, 2 if 2 * len(labels) <= rows else 1, False, ascii_only)
    notes = _annotate(canvas, sketch)
    cells = canvas.rows(margin)
    if forest.cut is not None:
        for row in cells:
            canvas.write(row, axis.cell(forest.cut), ["┊:"[ascii_only]], "cut")
    for lane, level, texts, role in notes:
        canvas.write(cells[lane], level, texts, role)
    lines = []
    for lane, row in enumerate(cells):
        label, role = canvas.labels.get(lane, ("", ""))
        lines.append([(pad(clip_name(label, gutter - 1, "…~"[ascii_only]), gutter), role), *canvas.line(row)])

    rule, tick = "-+" if ascii_only else "─┴"
    scale = rule * axis.cells
    for cell, text in axis.ticks(max(len(f"{forest.high:.3g}") + 1, 6 if axis.cells < 40 else 8)):
        text *= gutter + cell + len(text) < columns  # a label cut short would be another number
        scale = scale[:cell] + tick + text + scale[cell + 1 + len(text) :]
    joints = {node: (gutter + level, lane) for node, (lane, level) in canvas.joints.items()}
    return _drawing(sketch, lines, [[(" " * gutter + scale[: columns - gutter], "dim")]], 0, axis, gutter, joints)


def _standing(sketch: Sketch, labels: list[str], columns: int, rows: int, ascii_only: bool) -> Drawing:
    forest, widest = sketch.forest, max(map(width, labels))
    gutter = 2 + max(len(text) for apart in (2, 5) for _, text in Axis(forest.low, forest.high, rows).ticks(apart))
    spacing = max(min((columns - gutter - 2) // len(labels), max(widest + 2, 8)), 2)
    label_rows = 1 if widest < spacing else min(widest, max(rows // 3, 1), _MOST_LABEL_ROWS)
    axis = Axis(forest.low, forest.high, max(rows - label_rows - 1, 3))
    ticks = dict(axis.ticks(3))
    gutter = max(gutter, 2 + max(map(len, ticks.values()), default=0))
    canvas = Canvas(sketch, axis, spacing, True, ascii_only)
    notes = _annotate(canvas, sketch)
    cells = canvas.rows(8)
    for lane, level, texts, role in notes:
        canvas.write(cells[level], lane, [text.strip() for text in texts], role)
    if forest.cut is not None:
        for lane in range(canvas.lanes + 2):
            canvas.write(cells[axis.cell(forest.cut)], lane, ["┄."[ascii_only]], "cut")
    rule, tick = "|+" if ascii_only else "│┤"
    lines = [
        [(f"{ticks.get(level, '') + (tick if level in ticks else rule):>{gutter - 1}} ", "dim"), *canvas.line(row)]
        for level, row in reversed(list(enumerate(cells)))
    ]
    names = list(canvas.labels.values())
    # Labels too wide to lie side by side are written downwards.
    letters = [[label] for label in labels]
    if widest >= spacing:
        letters = [[letter for letter in label if width(letter)] for label in abbreviations(labels, label_rows)]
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
