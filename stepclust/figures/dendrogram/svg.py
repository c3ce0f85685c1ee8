"""A dendrogram as SVG, to scale."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from stepclust.figures import svg
from stepclust.figures.rulers import padded_range, ticks
from stepclust.results.hierarchy import Hierarchy
from stepclust.text import clip, plural

_LONGEST_LABEL = 60
_MOST_BADGES = 40
# The leaves of a large tree are drawn closer and smaller, to fit this length. They stay sharp when enlarged.
_LONGEST_SIDE = 7200
_RULER = 44


class _Layout:
    """A node lies at a place along the leaves and at a height. `point` turns these into x and y."""

    def __init__(self, tree: Hierarchy, vertical: bool) -> None:
        self.vertical, count = vertical, len(tree)
        self.pitch = min(max(20, (360 if vertical else 160) / count), _LONGEST_SIDE / count)
        self.font = min(svg.FONT, 0.75 * self.pitch)
        self.labels = [clip(label, _LONGEST_LABEL) for label in tree.labels]
        longest = max(svg.text_length(label, self.font) for label in self.labels)
        self.upright = not vertical or longest <= 0.9 * self.pitch
        self.gutter = 8 + (self.font if vertical and self.upright else longest)
        self.breadth, self.depth = count * self.pitch, 320 if vertical else 480
        self.low, high = padded_range(np.append(tree.heights, 0), 0)
        self.high = high + 0.06 * (high - self.low)
        self.heights = [self.low] * count + tree.heights.tolist()
        self.places = ((tree.starts[:count] + 0.5) * self.pitch).tolist()
        for left, right in tree.children.tolist():
            self.places.append((self.places[left] + self.places[right]) / 2)
        self.ticks = ticks(self.low, self.high, 8)
        self.ruler = 30 + max(map(svg.text_length, self.ticks.values())) if vertical else _RULER

    def point(self, place: float, height: float) -> tuple[float, float]:
        rise = self.depth * (height - self.low) / (self.high - self.low)
        return (self.ruler + place, self.depth - rise) if self.vertical else (self.gutter + rise, place)

    @property
    def size(self) -> tuple[float, float]:
        along, across = self.breadth + self.ruler, self.depth + self.gutter
        return (along, across) if self.vertical else (across + 10, along)


def dendrogram_svg(tree: Hierarchy, vertical: bool = False, clusters: int | None = None, title: str = "") -> str:
    """The whole tree as a picture, with the clusters of a cut coloured and numbered."""
    layout = _Layout(tree, vertical)
    colours = [svg.INK] * (2 * len(tree) - 1)
    body, notes = [*_ruler(layout)], []
    if clusters is not None:
        for cluster, node in enumerate(tree.nodes_at(clusters).tolist(), 1):
            colours[node] = svg.cluster_colour(cluster)
        for merge in reversed(range(len(tree) - clusters)):
            left, right = tree.children[merge].tolist()
            colours[left] = colours[right] = colours[len(tree) + merge]
    body += [*_branches(tree, layout, colours), *_leaves(layout)]
    if clusters is not None:
        level = max(tree.cut_height(clusters), layout.low) if tree.has_cut_height(clusters) else None
        body += _cut(tree, layout, clusters, level)
        notes.append(
            f"No one height gives {plural(clusters, 'cluster')}; the colours show them after {len(tree) - clusters:,}"
            " of the merges."
            if level is None
            else f"The dashed line cuts the tree into {plural(clusters, 'cluster')}."
        )
    if tree.inversions:
        notes.append(f"◇ marks an inversion, a merge lower than the one before ({len(tree.inversions):,} in all).")
    return svg.page(*layout.size, title, body, notes)


def _ruler(layout: _Layout) -> Iterator[str]:
    edge, outwards = (0, -1) if layout.vertical else (layout.breadth, 1)
    for height, label in layout.ticks.items():
        yield svg.path([layout.point(0, height), layout.point(layout.breadth, height)], svg.GRID)
        yield svg.path([layout.point(edge, height), layout.point(edge + 4 * outwards, height)], svg.FAINT)
        x, y = layout.point(edge + (-7 if layout.vertical else 14), height)
        yield svg.text(x, y, label, "end" if layout.vertical else "middle", size=11, fill=svg.FAINT)
    yield svg.path([layout.point(edge, layout.low), layout.point(edge, layout.high)], svg.FAINT)
    x, y = layout.point(edge + outwards * (layout.ruler - 10), (layout.low + layout.high) / 2)
    yield svg.text(x, y, "Height", "middle", upwards=layout.vertical)


def _branches(tree: Hierarchy, layout: _Layout, colours: list[str]) -> Iterator[str]:
    places, heights, stroke = layout.places, layout.heights, layout.font / 8
    yield f'<g stroke-width="{stroke:.3g}" stroke-linecap="square">\n'
    for node, (left, right) in enumerate(tree.children.tolist(), len(tree)):
        left_end, right_end = (layout.point(places[child], heights[child]) for child in (left, right))
        left_corner, right_corner = (layout.point(places[child], heights[node]) for child in (left, right))
        # A stem of the node's own colour is one line with its bar.
        line = [left_corner, right_corner]
        if colours[left] == colours[node]:
            line.insert(0, left_end)
        else:
            yield svg.path([left_end, left_corner], colours[left])
        if colours[right] == colours[node]:
            line.append(right_end)
        else:
            yield svg.path([right_end, right_corner], colours[right])
        yield svg.path(line, colours[node])
    for merge in tree.inversions:
        (x, y), reach = layout.point(places[len(tree) + merge], heights[len(tree) + merge]), layout.font / 2.4
        diamond = f"M{x - reach:.2f} {y:.2f}l{reach:.2f} {-reach:.2f} {reach:.2f} {reach:.2f} {-reach:.2f} {reach:.2f}z"
        yield svg.tag("path", svg.tooltip("inversion"), d=diamond, fill="white", stroke=svg.ALERT)
    yield "</g>\n"


def _leaves(layout: _Layout) -> Iterator[str]:
    for label, place in zip(layout.labels, layout.places, strict=False):
        x, y = layout.point(place, layout.low)
        if not layout.vertical:
            yield svg.text(x - 6, y, label, "end", size=layout.font)
        elif layout.upright:
            yield svg.text(x, y + 6 + layout.font / 2, label, "middle", size=layout.font)
        else:
            yield svg.text(x, y + 6, label, "end", size=layout.font, upwards=True)


def _cut(tree: Hierarchy, layout: _Layout, clusters: int, level: float | None) -> Iterator[str]:
    if level is not None:
        yield svg.path([layout.point(0, level), layout.point(layout.breadth, level)], svg.FAINT, stroke_dasharray="5 4")
    if not 1 < clusters <= _MOST_BADGES:
        return
    parents = np.argsort(tree.children, axis=None) // 2
    for cluster, node in enumerate(tree.nodes_at(clusters).tolist(), 1):
        height = (layout.heights[node] + tree.heights[parents[node]]) / 2 if level is None else level
        yield svg.badge(*layout.point(layout.places[node], height), cluster)
