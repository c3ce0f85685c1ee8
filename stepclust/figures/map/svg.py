"""The factor map as SVG, with one scale for both axes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from stepclust.arrays import Floats, Ints
from stepclust.figures import svg
from stepclust.figures.map.hulls import cluster_hulls
from stepclust.figures.map.marks import INVERTS, OUTSIDE, TOO_EARLY, Marks
from stepclust.figures.map.plane import Plane
from stepclust.figures.rulers import padded_range, ticks
from stepclust.results.partition import NOISE, cluster_title
from stepclust.text import clip, plural

_WIDTH, _TALLEST, _SHORTEST = 680, 620, 180
_LEFT, _BELOW = 70, 46
_STRIP = 2
_ZONE = {OUTSIDE: ("white", 0.0), TOO_EARLY: (svg.FAINT, 0.12), INVERTS: (svg.ALERT, 0.6)}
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
_CROSS = "M-.9-.9L.9 .9M-.9 .9L.9-.9"


class _Frame:
    """Turns points of the plane into places on the page."""

    def __init__(self, points: Floats) -> None:
        low, high = padded_range(points[:, 0], 0.1)
        bottom, top = points[:, 1].min(), points[:, 1].max()
        self.unit = max((high - low) / _WIDTH, 1.12 * (top - bottom) / _TALLEST)
        self.height = max(1.12 * (top - bottom) / self.unit, _SHORTEST)
        self.middle = np.array([low + high, bottom + top]) / 2

    def place(self, points: Floats) -> Floats:
        places: Floats = (points - self.middle) / self.unit * (1, -1) + (_LEFT + _WIDTH / 2, self.height / 2)
        return places

    def point(self, places: Floats) -> Floats:
        points: Floats = (places - (_LEFT + _WIDTH / 2, self.height / 2)) * (1, -1) * self.unit + self.middle
        return points

    def ticks(self, axis: int) -> Iterator[tuple[float, str]]:
        length = (_WIDTH, self.height)[axis]
        middle, reach = self.middle[axis], length / 2 * self.unit
        for value, label in ticks(middle - reach, middle + reach, round(length / 55)).items():
            yield self.place(np.array([value, value]))[axis], label


def map_svg(
    plane: Plane,
    clusters: Ints | None = None,
    title: str = "",
    marks: Marks = Marks(),  # noqa: B008
    names: Sequence[str] = (),
) -> str:
    """The map as a picture. `clusters` are numbered from 1, with 0 for noise and −1 for not assigned yet."""
    in_view = plane.points if marks.focus is None else np.vstack([plane.points, np.reshape(marks.focus, (2, 2))])
    frame, count = _Frame(in_view), len(plane.labels)
    places = frame.place(plane.points)
    body = [*_rulers(frame, plane.titles)]
    body += _areas(frame, marks)
    if clusters is not None and marks.hulls:
        hulls = cluster_hulls(plane.points, clusters)
        body += [_hull(places[corners], cluster) for cluster, corners in hulls.items() if len(corners) > 1]
    body += _links(frame, marks)
    numbers, radius = [1] * count if clusters is None else clusters.tolist(), 3.6 if count <= _MOST_LABELS else 2
    for label, (x, y), cluster in zip(plane.labels, places.tolist(), numbers, strict=True):
        body.append(_mark(x, y, cluster, radius, label))
    body += _spots(frame, places, marks)
    labels = [*_labels(plane, places, frame.height)] if count <= _MOST_LABELS else []
    names = [clip(name, _LONGEST_LABEL) for name in names]
    legend = [] if clusters is None else [*_legend(clusters, names)]
    longest_name = max((svg.text_length(name) for name in names), default=0)
    unlabelled = f"{plural(count - len(labels), 'point')} had no room for a label." if 0 < len(labels) < count else ""
    width = _LEFT + _WIDTH + (max(130, longest_name + 90) if legend else 10)
    height = max(frame.height + _BELOW, 20 * len(legend))
    return svg.page(width, height, title, [*body, *labels, *legend], [unlabelled, marks.caption])


def _colour(role: str) -> str:
    if role.startswith("cluster"):
        return svg.cluster_colour(int(role.removeprefix("cluster")) + 1)
    return svg.INK if role == "current" else svg.FAINT


def _areas(frame: _Frame, marks: Marks) -> Iterator[str]:
    """Regions, or a zone, as thin strips."""
    which = marks.zone or marks.regions
    if which is None:
        return
    across, down = np.arange(_LEFT, _LEFT + _WIDTH, _STRIP), np.arange(0, frame.height - _STRIP, _STRIP)
    places = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2) + _STRIP / 2
    for y, row in zip(down.tolist(), which(frame.point(places)).reshape(len(down), -1).tolist(), strict=True):
        x = _LEFT
        for area, run in groupby(row):
            length = _STRIP * len(list(run))
            fill, opacity = _ZONE[area] if marks.zone else (svg.cluster_colour(area + 1), 0.1)
            yield svg.tag(
                "rect", x=x, y=y, width=length, height=_STRIP, fill=fill, opacity=opacity, shape_rendering="crispEdges"
            )
            x += length


def _links(frame: _Frame, marks: Marks) -> Iterator[str]:
    for links in marks.links:
        starts, ends, colour = frame.place(links.starts), frame.place(links.ends), _colour(links.role)
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            yield svg.path([start, end], colour, stroke_width=0.5 if links.faint else 1.5)
        if links.label:
            x, y = ((starts[0] + ends[0]) / 2).tolist()
            yield svg.text(x, y - 10, links.label, "middle", font_weight="bold")


def _spots(frame: _Frame, places: Floats, marks: Marks) -> Iterator[str]:
    """Centres are written, and flagged elements are ringed."""
    for spot in marks.centres:
        x, y = frame.place(spot.point).tolist()
        yield svg.text(x, y, spot.symbol, "middle", size=16, fill=_colour(spot.role))
    for flag in marks.flags:
        if not flag.symbol:
            continue
        for x, y in places[np.asarray(flag.elements, dtype=np.int64)].tolist():
            yield svg.tag("circle", cx=x, cy=y, r=7, fill="none", stroke=_colour(flag.role))


def _hull(corners: Floats, cluster: int) -> str:
    points, colour = " ".join(f"{x:.2f},{y:.2f}" for x, y in corners), svg.cluster_colour(cluster)
    return svg.tag("polygon", points=points, fill=colour, fill_opacity=0.12, stroke=colour, stroke_linejoin="round")


def _mark(x: float, y: float, cluster: int, radius: float, label: str = "") -> str:
    tooltip = svg.tooltip(label) if label else ""
    placed = f"translate({x:.2f} {y:.2f}) scale({radius})"
    if cluster == NOISE:
        return svg.tag("path", tooltip, d=_CROSS, transform=placed, fill="none", stroke=svg.FAINT, stroke_width=0.3)
    if cluster < 0:
        return svg.tag("path", tooltip, d=_SHAPES[0], transform=placed, fill=svg.INK)
    shape = _SHAPES[(cluster - 1) % len(_SHAPES)]
    return svg.tag("path", tooltip, d=shape, transform=placed, fill=svg.cluster_colour(cluster))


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
        free = np.flatnonzero(inside & ~overlap)
        if not len(free):
            continue
        spot = free[0]
        boxes, (side, rise) = np.vstack([boxes, tried[spot]]), spots[spot]
        leader = [(x, y), (near[spot] - 2 * side, level[spot])]
        words = svg.text(near[spot], level[spot], label, "start" if side > 0 else "end", size=_LABEL_FONT)
        yield (svg.path(leader, svg.FAINT, stroke_width=0.6) if rise else "") + words


def _legend(clusters: Ints, names: Sequence[str]) -> Iterator[str]:
    noise, *sizes = np.bincount(clusters[clusters >= 0], minlength=1).tolist()
    x, y = _LEFT + _WIDTH + 20, 10
    for cluster, size in enumerate(sizes[:_MOST_IN_LEGEND], 1):
        yield _mark(x, y, cluster, 4) + svg.text(x + 10, y, f"{cluster_title(names, cluster - 1)} ({size:,})")
        y += 20
    if len(sizes) > _MOST_IN_LEGEND:
        yield svg.text(x + 10, y, f"and {len(sizes) - _MOST_IN_LEGEND:,} more")
        y += 20
    if noise:
        yield _mark(x, y, NOISE, 4) + svg.text(x + 10, y, f"Noise ({noise:,})")
