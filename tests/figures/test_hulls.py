import numpy as np
import pytest
from scipy.spatial import ConvexHull

from stepclust.figures.map.hulls import cluster_hulls, convex_hull


@pytest.mark.parametrize("count", [8, 40, 41, 3000])
@pytest.mark.parametrize("lattice", [False, True])
def test_against_scipy(count, lattice):
    for seed in range(5):
        points = np.random.default_rng(seed).normal(0, 3, (count, 2))
        points = points.round() if lattice else points
        ours, theirs = points[convex_hull(points)].tolist(), points[ConvexHull(points).vertices].tolist()
        start = theirs.index(ours[0])
        assert ours == theirs[start:] + theirs[:start]


@pytest.mark.parametrize(
    "points, corners",
    [
        ([[1, 2]], [[1, 2]]),
        ([[1, 2]] * 50, [[1, 2]]),
        ([[3, 0], [1, 2]], [[1, 2], [3, 0]]),
        ([[0, y] for y in range(60)], [[0, 0], [0, 59]]),
        ([[0.1 * x, 0.3 * x] for x in range(11)], [[0, 0], [1, 3]]),
    ],
)
def test_flat_hulls(points, corners):
    points = np.array(points, dtype=float)
    assert points[convex_hull(points)].tolist() == corners


def test_hulls_by_cluster():
    points, clusters = np.array([[0.0, 0], [5, 5], [1, 0], [2, 0]]), np.array([3, 1, 3, 3])
    assert {cluster: rows.tolist() for cluster, rows in cluster_hulls(points, clusters).items()} == {1: [1], 3: [0, 3]}
    assert list(cluster_hulls(points, clusters, most=1)) == [3]
