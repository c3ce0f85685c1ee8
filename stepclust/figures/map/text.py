"""The factor map as text."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from stepclust.arrays import Floats, Ints
from stepclust.document.spans import CLUSTER_COLOURS, Line, ascii_symbols, cluster_role, line_width
from stepclust.figures.map.hulls import cluster_hulls
from stepclust.figures.map.plane import Plane
from stepclust.figures.plots import SMALLEST, Canvas, too_small
from stepclust.figures.rulers import padded_range
from stepclust.text import clip, clip_name, printable
from stepclust.text import width as text_width

MOST_HULLS = 16
# Eleven shapes and eight colours: the pair repeats only after 88 clusters.
_SHAPES = "●■▲◆▼○□△◇▽★", "*#%&=$^~ox!"
_CENTRE, _HIGHLIGHT = "✚+", "◉@"
_PAIRS = CLUSTER_COLOURS * len(_SHAPES[0])
_LONGEST_LABEL = 18
# Labels that would cover more of the map than this give way to row numbers, and those to nothing.
_LABEL_SHARE = 0.3


def factor_map(
    plane: Plane,
    width: int,
    height: int,
    *,
    clusters: Ints | None = None,
    colours: Sequence[int] | Ints | None = None,
    name: Callable[[int], str] = lambda place: str(place + 1),
    centres: Floats | None = None,
    highlighted: Sequence[int] = (),
    ascii_only: bool = False,
    key: list[int] | None = None,
) -> list[Line]:
    """At most `height` lines of at most `width` cells.

    `clusters` numbers each element's cluster from 1. `name(k)`, and entry k of `colours` and `centres` (points of
    the plane, NaN for none), are for cluster k + 1. A negative colour shows a cluster as plain dots, with no legend.
    The elements that get their row number in place of their label are appended to `key`.
    """
    if (refusal := too_small(width, height)) is not None:
        return refusal
    count = 1 if clusters is None else int(clusters.max())
    count = max(count, 0 if centres is None else len(centres))
    tints = np.arange(count) if colours is None else np.asarray(colours)
    kinds = np.zeros(len(plane.points), dtype=np.int64) if clusters is None else clusters - 1
    shapes = _SHAPES[ascii_only]
    styles = [(shapes[tint % len(shapes)], cluster_role(tint)) for tint in range(_PAIRS)] + [("•o"[ascii_only], "")]
    style_of = np.where((tints < 0) | (clusters is None and centres is None), _PAIRS, tints % _PAIRS)

    arrows = ("across", "up") if ascii_only else ("→", "↑")
    title = "   ".join(f"{arrow} {text}" for arrow, text in zip(arrows, plane.titles, strict=False))
    captions: list[Line] = [[(clip(title, width, "~"), "strong")]]
    if clusters is not None:
        listed = np.flatnonzero(style_of < _PAIRS)
        entries = ((styles[style_of[place]], _short(name(int(place)), ascii_only)) for place in listed)
        captions.append(_legend(entries, len(listed), width))
    captions = captions[: height - SMALLEST[1]]

    centred = np.empty(0, dtype=np.int64) if centres is None else np.flatnonzero(np.isfinite(centres).all(axis=1))
    everything = plane.points if centres is None else np.vstack([plane.points, centres[centred]])
    flat = len(plane.titles) == 1
    x_range, y_range = padded_range(everything[:, 0], 0.06), None if flat else padded_range(everything[:, 1], 0.04)
    rows = min(height - len(captions), 8 if flat else height)
    canvas = Canvas(x_range, y_range, width, rows, ascii_only=ascii_only)
    hulls = {} if clusters is None else cluster_hulls(plane.points, clusters, MOST_HULLS)
    canvas.draw(
        (plane.points[np.append(corners, corners[0])], styles[style_of[cluster - 1]][1])
        for cluster, corners in hulls.items()
        if len(corners) > 1
    )
    cells = canvas.cells(everything)
    elements, centre_cells = cells[: len(kinds)], cells[len(kinds) :]
    canvas.mark(elements, style_of[kinds], styles)
    canvas.mark(centre_cells, style_of[centred], [(_CENTRE[ascii_only], role) for _, role in styles])
    lit = np.asarray(highlighted, dtype=np.int64)
    canvas.mark(elements[lit], np.zeros_like(lit), [(_HIGHLIGHT[ascii_only], "current")])

    labelled = [element for element in highlighted[:4] if _name(canvas, plane, elements, element, "current")]
    for cluster, (column, row) in zip(centred[:MOST_HULLS].tolist(), centre_cells.tolist(), strict=False):
        canvas.label(column, row, f"c{cluster + 1}", "strong")
    renamed = [at for at in _label(canvas, plane, elements, labelled) if plane.labels[at] != str(at + 1)]
    if key is not None:
        key += renamed
    elif captions and renamed:
        captions[0].append((_key(plane, renamed, width - line_width(captions[0]), ascii_only), "dim"))
    return [*captions[:1], *canvas.lines(), *captions[1:]]


def shown_label(label: str, ascii_only: bool) -> str:
    if not ascii_only:
        return printable(label)
    letters = unicodedata.normalize("NFKD", ascii_symbols(printable(label)))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.encode("ascii", "backslashreplace").decode()


def _short(label: str, ascii_only: bool) -> str:
    return clip_name(shown_label(label, ascii_only), _LONGEST_LABEL, "…~"[ascii_only])


def _name(canvas: Canvas, plane: Plane, cells: Ints, element: int, role: str) -> bool:
    column, row = cells[element].tolist()
    return canvas.label(column, row, _short(plane.labels[element], canvas.ascii_only), role)


def _label(canvas: Canvas, plane: Plane, cells: Ints, done: Sequence[int]) -> list[int]:
    """Label what there is room for. Returns the elements that have a row number instead of a name."""
    count, room = len(cells), _LABEL_SHARE * canvas.rows * canvas.columns
    if count * (len(str(count)) + 1) > room:
        return []
    waiting = [element for element in range(count) if element not in done]
    if sum(min(text_width(label), _LONGEST_LABEL) + 1 for label in plane.labels) <= room:
        # The most hemmed-in points choose first.
        neighbours = (np.abs(cells[:, None] - cells) <= (8, 1)).all(axis=2).sum(axis=1)
        waiting.sort(key=lambda element: -neighbours[element])
        waiting = [element for element in waiting if not _name(canvas, plane, cells, element, "")]
    columns, rows = cells.T.tolist()
    return [at for at in sorted(waiting) if canvas.label(columns[at], rows[at], str(at + 1), "dim")]


def _key(plane: Plane, numbered: list[int], cells: int, ascii_only: bool) -> str:
    """What the numbers on the map stand for, as fully as there is room."""
    full = ", ".join(f"{element + 1} {_short(plane.labels[element], ascii_only)}" for element in numbered)
    return next((f"   {text}" for text in (full, "numbers are rows") if text_width(text) + 3 <= cells), "")


def _legend(entries: Iterable[tuple[tuple[str, str], str]], count: int, width: int) -> Line:
    """Each entry is a shape with its role, and a name."""
    line: Line = []
    for place, ((shape, role), name) in enumerate(entries):
        entry, rest = f"{shape} {name}  ", f"+{count - place:,} more"
        if line_width(line) + text_width(entry) + (len(rest) if place + 1 < count else 0) > width:
            return [*line, (rest, "dim")]
        line.append((entry, role))
    return line
