"""A dendrogram as SVG, to scale."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from stepclust.arrays import tie_limit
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
        level = _cut_height(tree, layout, clusters)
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
        corners = [layout.point(places[child], heights[node]) for child in (left, right)]
        ends = [layout.point(places[child], heights[child]) for child in (left, right)]
        for child, end, corner in zip((left, right), ends, corners, strict=True):
            if colours[child] != colours[node]:
                yield svg.path([end, corner], colours[child])
        stems = [
            [end] if colours[child] == colours[node] else [] for child, end in zip((left, right), ends, strict=True)
        ]
        yield svg.path([*stems[0], *corners, *stems[1]], colours[node])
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


def _cut_height(tree: Hierarchy, layout: _Layout, clusters: int) -> float | None:
    """Halfway between the merges kept and those undone; None where a tie or an inversion leaves no gap."""
    kept = float(tree.heights[: len(tree) - clusters].max(initial=layout.low))
    undone = float(tree.heights[len(tree) - clusters :].min(initial=layout.high))
    return (kept + undone) / 2 if tie_limit(kept) < undone else None


def _cut(tree: Hierarchy, layout: _Layout, clusters: int, level: float | None) -> Iterator[str]:
    if level is not None:
        yield svg.path([layout.point(0, level), layout.point(layout.breadth, level)], svg.FAINT, stroke_dasharray="5 4")
    parents = np.argsort(tree.children, axis=None) // 2
    for cluster, node in enumerate(tree.nodes_at(clusters).tolist() if 1 < clusters <= _MOST_BADGES else (), 1):
        height = (layout.heights[node] + tree.heights[parents[node]]) / 2 if level is None else level
        yield svg.badge(*layout.point(layout.places[node], height), cluster)
