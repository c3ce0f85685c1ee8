"""The factor map as text."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from stepclust.arrays import Floats, Ints
from stepclust.document.spans import CLUSTER_COLOURS, Line, cluster_role, line_width
from stepclust.figures.map.hulls import cluster_hulls
from stepclust.figures.map.plane import Plane
from stepclust.figures.plots import SMALLEST, FramedPlot, too_small
from stepclust.figures.rulers import padded_range
from stepclust.results.partition import NOISE
from stepclust.text import clip, clip_name, printable
from stepclust.text import width as text_width

MOST_HULLS = 16
# Eleven shapes and eight colours: the pair repeats only after 88 clusters.
SHAPES = "●■▲◆▼○□△◇▽★"
DOT, CROSS, CENTRE, HIGHLIGHT = "•", "✕", "✚", "◉"
_PAIRS = CLUSTER_COLOURS * len(SHAPES)
# A style is a mark with its role. They go by their places here: those of the clusters, then a plain dot and noise.
_STYLES = [*((SHAPES[tint % len(SHAPES)], cluster_role(tint)) for tint in range(_PAIRS)), (DOT, ""), (CROSS, "dim")]
_PLAIN_STYLE, _NOISE_STYLE = _PAIRS, _PAIRS + 1
_ROWS_FOR_ONE_AXIS = 8
_MOST_HIGHLIGHTS_NAMED = 4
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
    centre_name: Callable[[int], str] = lambda place: f"c{place + 1}",
    highlighted: Sequence[int] = (),
    key: list[int] | None = None,
) -> list[Line]:
    """The elements and their clusters on a plane, in at most `height` lines of at most `width` cells.

    `clusters` numbers each element's cluster from 1, with 0 for noise and −1 for not assigned yet. `name(k)`,
    `centre_name(k)`, and entry k of `colours` and `centres` (points of the plane, NaN for none), are for cluster
    k + 1. A negative colour shows a cluster as plain dots, with no legend; an empty name leaves a centre unlabelled.
    The elements that get their row number in place of their label are appended to `key`.
    """
    if (refusal := too_small(width, height)) is not None:
        return refusal
    # Without clusters the elements are plain dots, unless there is a centre for them to belong to.
    default = -1 if centres is None else 1
    numbers: Ints = np.full(len(plane.points), default) if clusters is None else clusters
    if centres is None:
        centres = np.empty((0, 2))
    style_of = _cluster_styles(max(int(numbers.max()), len(centres)), colours)

    title = "   ".join(f"{way} {text}" for way, text in zip(("across", "up"), plane.titles, strict=False))
    captions: list[Line] = [[(clip(title, width, "~"), "strong")]]
    if clusters is not None:
        captions.append(_legend(style_of, name, bool((clusters == NOISE).any()), width))
    captions = captions[: height - SMALLEST[1]]

    centred = np.flatnonzero(np.isfinite(centres).all(axis=1))
    plot = _framed(plane, centres[centred], width, height - len(captions))
    hulls = {} if clusters is None else cluster_hulls(plane.points, clusters, MOST_HULLS)
    plot.draw(
        (plane.points[np.append(corners, corners[0])], _STYLES[style_of[cluster - 1]][1])
        for cluster, corners in hulls.items()
        if len(corners) > 1
    )
    cells, centre_cells = plot.cells(plane.points), plot.cells(centres[centred])
    # Later marks cover earlier ones, so noise hides no member of a cluster.
    inside = numbers > 0
    plot.mark(cells[~inside], np.where(numbers[~inside] == NOISE, _NOISE_STYLE, _PLAIN_STYLE), _STYLES)
    plot.mark(cells[inside], style_of[numbers[inside] - 1], _STYLES)
    plot.mark(centre_cells, style_of[centred], [(CENTRE, role) for _, role in _STYLES])
    lit = np.asarray(highlighted, dtype=np.int64)
    plot.mark(cells[lit], np.zeros_like(lit), [(HIGHLIGHT, "current")])

    named = [at for at in highlighted[:_MOST_HIGHLIGHTS_NAMED] if _name(plot, plane, cells, at, "current")]
    for place, cell in zip(centred[:MOST_HULLS].tolist(), centre_cells, strict=False):
        named += _name_centre(plot, plane, cells, cell, centre_name(place), named)
    renamed = [at for at in _label(plot, plane, cells, named) if plane.labels[at] != str(at + 1)]
    if key is not None:
        key += renamed
    elif captions and renamed:
        captions[0].append((_key(plane, renamed, width - line_width(captions[0])), "dim"))
    return [*captions[:1], *plot.lines(), *captions[1:]]


def _cluster_styles(count: int, colours: Sequence[int] | Ints | None) -> Ints:
    tints = np.arange(count) if colours is None else np.asarray(colours, dtype=np.int64)
    return np.where(tints < 0, _PLAIN_STYLE, tints % _PAIRS)


def _framed(plane: Plane, centres: Floats, width: int, height: int) -> FramedPlot:
    """An empty plot with room for the elements and the centres."""
    across, up = np.vstack([plane.points, centres]).T
    if len(plane.titles) == 1:
        return FramedPlot(padded_range(across, 0.06), None, width, min(height, _ROWS_FOR_ONE_AXIS))
    return FramedPlot(padded_range(across, 0.06), padded_range(up, 0.04), width, height)


def _short(label: str) -> str:
    return clip_name(printable(label), _LONGEST_LABEL)


def _name(plot: FramedPlot, plane: Plane, cells: Ints, element: int, role: str) -> bool:
    column, row = cells[element].tolist()
    return plot.label(column, row, _short(plane.labels[element]), role)


def _name_centre(plot: FramedPlot, plane: Plane, cells: Ints, cell: Ints, name: str, named: list[int]) -> list[int]:
    """Label a centre. A medoid may go by its element's label, which is written once: that element is returned."""
    column, row = cell.tolist()
    beneath = np.flatnonzero((cells[:, 0] == column) & (cells[:, 1] == row)).tolist()
    namesakes = [element for element in beneath if plane.labels[element] == name]
    if any(element in named for element in namesakes):
        return []
    return namesakes if plot.label(column, row, _short(name), "strong") else []


def _label(plot: FramedPlot, plane: Plane, cells: Ints, done: Sequence[int]) -> list[int]:
    """Label what there is room for. Returns the elements that have a row number instead of a name."""
    count, room = len(cells), _LABEL_SHARE * plot.rows * plot.columns
    if count * (len(str(count)) + 1) > room:
        return []
    waiting = [element for element in range(count) if element not in done]
    if sum(min(text_width(label), _LONGEST_LABEL) + 1 for label in plane.labels) <= room:
        # The most hemmed-in points choose first.
        neighbours = (np.abs(cells[:, None] - cells) <= (8, 1)).all(axis=2).sum(axis=1)
        waiting.sort(key=lambda element: -neighbours[element])
        waiting = [element for element in waiting if not _name(plot, plane, cells, element, "")]
    columns, rows = cells.T.tolist()
    return [at for at in sorted(waiting) if plot.label(columns[at], rows[at], str(at + 1), "dim")]


def _key(plane: Plane, numbered: list[int], cells: int) -> str:
    """What the numbers on the map stand for, as fully as there is room."""
    full = ", ".join(f"{element + 1} {_short(plane.labels[element])}" for element in numbered)
    return next((f"   {text}" for text in (full, "numbers are rows") if text_width(text) + 3 <= cells), "")


def _legend(style_of: Ints, name: Callable[[int], str], has_noise: bool, width: int) -> Line:
    """As many clusters as fit, and then noise, which keeps its room."""
    noise: Line = [(f"{CROSS} Noise", "dim")] if has_noise else []
    room = width - line_width(noise)
    listed = np.flatnonzero(style_of != _PLAIN_STYLE).tolist()
    line: Line = []
    for done, place in enumerate(listed):
        shape, role = _STYLES[style_of[place]]
        entry, rest = f"{shape} {_short(name(place))}  ", f"+{len(listed) - done:,} more"
        if has_noise:
            rest += "  "
        needed = text_width(entry) if place == listed[-1] else text_width(entry) + len(rest)
        if line_width(line) + needed > room:
            if line_width(line) + len(rest) <= room:
                line.append((rest, "dim"))
            break
        line.append((entry, role))
    return line + noise
