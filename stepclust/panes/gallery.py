"""The gallery: a row of small pictures for each method, and a column for each shape."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stepclust.arrays import Floats, Ints
from stepclust.document.spans import Line, Span, cropped
from stepclust.document.symbols import Spell, spelled
from stepclust.figures.map.text import thumbnail
from stepclust.text import clip, pad, plural

KEY = (
    "✓ finds the known classes (an adjusted Rand index of 0.9 or more), ~ nearly (0.7), ✗ fails, and ? finds clusters "
    "in noise. A method that needs the number of clusters is told the right one, and three for noise; dbscan has its "
    "suggested radius."
)
_RIGHT, _NEARLY = 0.9, 0.7  # adjusted Rand indices
_STUB = 10  # columns for a method's name
_ROOM_FOR_THE_INDEX = 5  # rows


class Trial(NamedTuple):
    method: str
    shape: str
    points: Floats
    clusters: Ints
    agreement: float | None  # the adjusted Rand index against the classes, if the shape has any

    @property
    def sign(self) -> Span:
        if self.agreement is None:
            return ("?", "dim") if self.clusters.max() > 1 else ("✓", "good")
        if self.agreement >= _RIGHT:
            return "✓", "good"
        return ("~", "cut") if self.agreement >= _NEARLY else ("✗", "bad")

    @property
    def sentence(self) -> str:
        found = f"{self.method} on {self.shape}: {plural(int(self.clusters.max()), 'cluster')}"
        if self.agreement is None:
            return f"{found}, where there are none to find."
        return f"{found}, adjusted Rand index {self.agreement:z.2f} against the classes."


class Tile(NamedTuple):
    """The size of one picture with its sign."""

    columns: int
    rows: int

    @classmethod
    def fitting(cls, width: int, height: int, methods: int, shapes: int) -> "Tile":
        return cls(max((width - _STUB) // shapes, 6), max((height - 1) // methods, 2))

    def place(self, column: int, row: int) -> tuple[int, int]:
        """The method and the shape, by their places, at this cell of the gallery."""
        return (row - 1) // self.rows, (column - _STUB) // self.columns


def gallery_lines(
    methods: Sequence[str],
    shapes: Sequence[str],
    trials: Mapping[tuple[str, str], Trial],
    size: Tile,
    cursor: tuple[int, int] | None = None,
    spell: Spell = str,
) -> list[Line]:
    """A trial that is not there yet is left blank."""
    heads = [(pad(clip(shape.center(size.columns - 2), size.columns), size.columns), "title") for shape in shapes]
    lines: list[Line] = [[(" " * _STUB, ""), *heads]]
    for down, method in enumerate(methods):
        name = method.replace("-", "-\n").split("\n") if len(method) >= _STUB else [method]
        stubs = [""] * ((size.rows - len(name)) // 2) + name + [""] * size.rows
        block: list[Line] = [[(pad(f" {stub}", _STUB), "title")] for stub in stubs[: size.rows]]
        for across, shape in enumerate(shapes):
            cell = _cell(trials.get((method, shape)), size, chosen=cursor == (down, across))
            block = [
                line + cropped(spelled(part, spell), 0, size.columns) for line, part in zip(block, cell, strict=True)
            ]
        lines += block
    return lines


def _cell(trial: Trial | None, size: Tile, chosen: bool) -> list[Line]:
    if trial is None:
        return [[]] * size.rows
    sign, role = trial.sign
    role = "cursor" if chosen else f"{role} strong"
    if size.rows >= _ROOM_FOR_THE_INDEX:
        index = "" if trial.agreement is None else f" {trial.agreement:z.2f}"
        picture = thumbnail(trial.points, trial.clusters, size.columns - 2, size.rows - 1)
        lines = [*picture, [(" " * (size.columns // 2 - 4), ""), (f"{sign}{index}", role)]]
    else:
        lines = thumbnail(trial.points, trial.clusters, size.columns - 3, size.rows)
        lines[size.rows // 2] += [(sign, role)]
    return lines
