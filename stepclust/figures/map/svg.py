"""The factor map as SVG, with one scale for both axes."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from stepclust.arrays import Floats, Ints
from stepclust.figures import svg
from stepclust.figures.map.hulls import cluster_hulls
from stepclust.figures.map.plane import Plane
from stepclust.figures.rulers import padded_range, ticks
from stepclust.text import clip, plural

_WIDTH, _TALLEST, _SHORTEST = 680, 620, 180
_LEFT, _BELOW = 70, 46
_LABEL_FONT, _LONGEST_LABEL, _MOST_LABELS, _MOST_IN_LEGEND = 11, 30, 300, 24
# About the point, in units of its radius. Seven shapes and eight colours: the pair repeats after 56 clusters.
_SHAPES = (
    "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    "M-.9-.9h1.8v1.8h-1.8z",
    "M0-1.3L1.2 .9H-1.2z",
    "M0-1.3L1.3 0 0 1.3-1.3 0z",
    "M0 1.3L1.2-.9H-1.2z",
    "M-.4-1.2h.8v.8h.8v.8h-.8v.8h-.8v-.8h-.8v-.8h.8z",
    "M1.3 0L-.9 1.2V-1.2z",
)


class _Frame:
    def __init__(self, plane: Plane) -> None:
        low, high = padded_range(plane.points[:, 0], 0.1)
        bottom, top = plane.points[:, 1].min(), plane.points[:, 1].max()
        self.unit = max((high - low) / _WIDTH, 1.12 * (top - bottom) / _TALLEST)
        self.height = max(1.12 * (top - bottom) / self.unit, _SHORTEST)
        self.middle = np.array([low + high, bottom + top]) / 2

    def place(self, points: Floats) -> Floats:
        places: Floats = (points - self.middle) / self.unit * (1, -1) + (_LEFT + _WIDTH / 2, self.height / 2)
        return places

    def ticks(self, axis: int) -> Iterator[tuple[float, str]]:
        length = (_WIDTH, self.height)[axis]
        middle, reach = self.middle[axis], length / 2 * self.unit
        for value, label in ticks(middle - reach, middle + reach, round(length / 55)).items():
            yield self.place(np.array([value, value]))[axis], label


def map_svg(plane: Plane, clusters: Ints | None = None, title: str = "") -> str:
    frame, count = _Frame(plane), len(plane.labels)
    places = frame.place(plane.points)
    body = [*_rulers(frame, plane.titles)]
    for cluster, corners in ({} if clusters is None else cluster_hulls(plane.points, clusters)).items():
        if len(corners) > 1:
            outline, colour = " ".join(f"{x:.2f},{y:.2f}" for x, y in places[corners]), svg.cluster_colour(cluster)
            body.append(
                svg.tag(
                    "polygon", points=outline, fill=colour, fill_opacity=0.12, stroke=colour, stroke_linejoin="round"
                )
            )
    numbers, radius = [1] * count if clusters is None else clusters.tolist(), 3.6 if count <= _MOST_LABELS else 2
    for label, (x, y), cluster in zip(plane.labels, places.tolist(), numbers, strict=True):
        body.append(_mark(x, y, cluster, radius, label))
    labels = [*_labels(plane, places, frame.height)] if count <= _MOST_LABELS else []
    legend = [] if clusters is None else [*_legend(clusters)]
    unlabelled = f"{plural(count - len(labels), 'point')} had no room for a label." if 0 < len(labels) < count else ""
    width = _LEFT + _WIDTH + (130 if legend else 10)
    height = max(frame.height + _BELOW, 20 * len(legend))
    return svg.page(width, height, title, [*body, *labels, *legend], [unlabelled])


def _mark(x: float, y: float, cluster: int, radius: float, label: str = "") -> str:
    shape, placed = _SHAPES[(cluster - 1) % len(_SHAPES)], f"translate({x:.2f} {y:.2f}) scale({radius})"
    return svg.tag("path", label and svg.tooltip(label), d=shape, transform=placed, fill=svg.cluster_colour(cluster))


def _rulers(frame: _Frame, titles: tuple[str, ...]) -> Iterator[str]:
    for x, label in frame.ticks(0):
        yield svg.path([(x, 0), (x, frame.height)], "#aaaaaa" if label == "0" else svg.GRID)
        yield svg.text(x, frame.height + 12, label, "middle", size=11, fill=svg.FAINT)
    yield svg.text(_LEFT + _WIDTH / 2, frame.height + 34, titles[0], "middle")
    if len(titles) > 1:
        for y, label in frame.ticks(1):
            yield svg.path([(_LEFT, y), (_LEFT + _WIDTH, y)], "#aaaaaa" if label == "0" else svg.GRID)
            yield svg.text(_LEFT - 6, y, label, "end", size=11, fill=svg.FAINT)
        yield svg.text(8, frame.height / 2, titles[1], "middle", upwards=True)
    yield svg.tag("rect", x=_LEFT, y=0, width=_WIDTH, height=frame.height, fill="none", stroke=svg.FAINT)


def _labels(plane: Plane, places: Floats, height: float) -> Iterator[str]:
    """Each label takes the nearest free spot. One that is not right beside its point has a line to it."""
    boxes = np.hstack([places - 4, places + 4])
    crowding = (np.abs(places[:, None] - places) < (60, 14)).all(axis=2).sum(axis=1)
    spots = np.array([(side, rise) for rise in (0, -9, 9, -20, 20, -32, 32, -44, 44) for side in (1, -1)])
    for element in np.argsort(-crowding, kind="stable").tolist():
        label, (x, y) = clip(plane.labels[element], _LONGEST_LABEL), places[element]
        near, level = x + spots[:, 0] * np.where(abs(spots[:, 1]) > 9, 12, 7), y + spots[:, 1]
        far = near + spots[:, 0] * svg.text_length(label, _LABEL_FONT)
        tried = np.column_stack([np.minimum(near, far), level - 6, np.maximum(near, far), level + 6])
        overlap = np.any(np.all((tried[:, None, :2] < boxes[:, 2:]) & (tried[:, None, 2:] > boxes[:, :2]), 2), 1)
        inside = ((tried[:, :2] > (_LEFT, 0)) & (tried[:, 2:] < (_LEFT + _WIDTH, height))).all(axis=1)
        for spot in np.flatnonzero(inside & ~overlap)[:1]:
            boxes, (side, rise) = np.vstack([boxes, tried[spot]]), spots[spot]
            leader = [(x, y), (near[spot] - 2 * side, level[spot])]
            words = svg.text(near[spot], level[spot], label, "start" if side > 0 else "end", size=_LABEL_FONT)
            yield (svg.path(leader, svg.FAINT, stroke_width=0.6) if rise else "") + words


def _legend(clusters: Ints) -> Iterator[str]:
    sizes, x = np.bincount(clusters)[1:].tolist(), _LEFT + _WIDTH + 20
    for cluster, size in enumerate(sizes[:_MOST_IN_LEGEND], 1):
        y = 20 * cluster - 10
        yield _mark(x, y, cluster, 4) + svg.text(x + 10, y, f"Cluster {cluster} ({size:,})")
    if len(sizes) > _MOST_IN_LEGEND:
        yield svg.text(x + 10, 20 * _MOST_IN_LEGEND + 10, f"and {len(sizes) - _MOST_IN_LEGEND:,} more")
