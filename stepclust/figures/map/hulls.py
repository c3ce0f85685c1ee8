"""Convex hulls in the plane."""

from collections.abc import Iterable

import numpy as np

from stepclust.arrays import Floats, Ints

_COMPASS = np.array([[1, 1, 0, -1, -1, -1, 0, 1], [0, 1, 1, 1, 0, -1, -1, -1]], dtype=np.float64)
_FEW = 40
# A turn whose two products agree this closely is round-off on a straight line.
_STRAIGHT = 1e-12


def convex_hull(points: Floats) -> Ints:
    """The rows that are corners, anticlockwise: one if all the points coincide, two if they lie on a line."""
    rows = _outer_rows(points) if len(points) > _FEW else np.arange(len(points))
    row_at = {(x, y): row for (x, y), row in zip(points[rows].tolist(), rows.tolist(), strict=True)}
    ordered = sorted(row_at)
    corners = _chain(ordered)[:-1] + _chain(reversed(ordered))[:-1] or ordered
    return np.array([row_at[corner] for corner in corners], dtype=np.int64)


def _chain(points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """Andrew's monotone chain: keep only the left turns."""
    chain: list[tuple[float, float]] = []
    for x, y in points:
        while len(chain) > 1:
            (x0, y0), (x1, y1) = chain[-2:]
            left, right = (x1 - x0) * (y - y0), (y1 - y0) * (x - x0)
            if left - right > _STRAIGHT * abs(left):
                break
            chain.pop()
        chain.append((x, y))
    return chain


def _outer_rows(points: Floats) -> Ints:
    """Akl and Toussaint: no corner lies within the polygon of the extreme points in eight directions."""
    offsets = points - points[0]
    extremes = (_COMPASS.T @ offsets.T).argmax(axis=1)
    starts = offsets[extremes]
    sides = np.roll(starts, -1, axis=0) - starts
    outwards = np.column_stack([sides[:, 1], -sides[:, 0]])
    outer = (outwards @ offsets.T > (outwards * starts).sum(axis=1, keepdims=True)).any(axis=0)
    outer[extremes] = True
    return np.flatnonzero(outer)


def cluster_hulls(points: Floats, clusters: Ints, most: int | None = None) -> dict[int, Ints]:
    """By cluster number, the rows at the corners of its hull; with `most`, for only that many of the largest.

    Rows numbered below 1 are in no cluster, and so in no hull.
    """
    clustered = np.flatnonzero(clusters > 0)
    sizes = np.bincount(clusters[clustered])
    rows, ends = clustered[np.argsort(clusters[clustered], kind="stable")], np.cumsum(sizes)
    hulls = {}
    for cluster in sorted(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)][:most].tolist()):
        members = rows[ends[cluster] - sizes[cluster] : ends[cluster]]
        hulls[cluster] = members[convex_hull(points[members])]
    return hulls
