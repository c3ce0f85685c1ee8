"""Ties and cuts allow for the round-off of the coordinates. The oracle is the same data in whole numbers near zero."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

import stepclust
from stepclust.algorithms import parse_method
from stepclust.data.problem import Problem
from stepclust.figures.dendrogram.outline import outline, whole_tree
from stepclust.stepping.algorithm import Setup

TREES = ["single", "complete", "average", "ward", "centroid", "median", "moment", "divisive", "diana"]
# A tenth of a hectopascal, a thousandth of a degree of latitude, a centimetre of a grid reference, a clock.
PLACES = [(1013, 1), (48, 3), (5_400_000, 2), (1_700_000_000, 2)]


def grids(offset, decimals, sets=12):
    """Whole numbers with many ties, and the same as a file would have them far from zero."""
    generator = np.random.default_rng(offset)
    for _ in range(sets):
        whole = generator.integers(0, 7, (generator.integers(6, 20), generator.integers(1, 3)))
        yield whole.astype(float), (whole + offset * 10**decimals) / 10**decimals


def column(command, tmp_path, values, *options):
    (path := tmp_path / "data.csv").write_text("x\n" + "\n".join(values.split()))
    return command("tree", path, *options, "--format", "json").json()["clusters"]


def test_a_cut_at_the_spacing_of_latitudes_keeps_them_together(command, tmp_path):
    assert column(command, tmp_path, "48.851 48.852 48.853 48.854", "--method", "single", "--height", 0.001) == [1] * 4


@pytest.mark.parametrize("values", ["13.1 13.2 13.3", "1013.1 1013.2 1013.3"])
def test_pressures_tie_as_small_numbers_do(command, tmp_path, values):
    assert column(command, tmp_path, values, "--clusters", 2) == [1, 1, 2]


@pytest.mark.parametrize(("offset", "decimals"), PLACES)
@pytest.mark.parametrize("method", TREES)
def test_a_tree_does_not_depend_on_where_the_data_lie(method, offset, decimals):
    for whole, far in grids(offset, decimals):
        exact, run = (Setup(Problem(stepclust.load(data)), parse_method(method)).run() for data in (whole, far))
        assert run.tree.children.tolist() == exact.tree.children.tolist()
        assert (run.ties, run.notable, run.tree.inversions) == (exact.ties, exact.notable, exact.tree.inversions)
        marks = [[fork.above for fork in outline(whole_tree(each.tree), 99).forks] for each in (run, exact)]
        assert marks[0] == marks[1]
        unit = 10.0 ** -(decimals * (2 if method in ("moment", "divisive") else 1))
        for height in [] if exact.tree.inversions else exact.tree.heights:
            assert run.tree.clusters_at(height * unit) == exact.tree.clusters_at(height)


@pytest.mark.parametrize(
    "options",
    [{"distance": "manhattan"}, {"distance": "gower"}, {"standardize": True}, {"normalize": True}, {"factors": 1}],
    ids=str,
)
def test_nor_under_other_distances(options):
    for whole, far in grids(5_400_000, 2):
        trees = [stepclust.hierarchy(stepclust.distances(data[:, :1], **options)) for data in (whole, far)]
        assert trees[0].children.tolist() == trees[1].children.tolist()


def test_nor_where_a_few_points_lie_near_zero():
    assert stepclust.hierarchy([[1013.1], [1013.2], [1013.3], [0.5]]).cut(3).tolist() == [1, 1, 2, 3]


@pytest.mark.parametrize(("offset", "decimals"), PLACES)
def test_nor_does_a_partition(offset, decimals):
    def partitions(data, unit):
        yield stepclust.partition(data, "pam", clusters=3)
        yield stepclust.partition(data, "dbscan", radius=unit, min_points=3)
        yield stepclust.partition(data, clusters=3)
        yield stepclust.partition(data, clusters=3, seed=2)

    for whole, far in grids(offset, decimals, 30):
        for exact, found in zip(partitions(whole, 1), partitions(far, 10.0**-decimals), strict=True):
            assert found.clusters.tolist() == exact.clusters.tolist(), exact.method


@pytest.mark.parametrize("method", ["single", "average", "ward"])
@pytest.mark.parametrize("shape", ["far", "fine detail", "whole"])
def test_untied_data_gets_no_false_ties(method, shape):
    generator = np.random.default_rng(0)
    points = {
        "far": generator.normal(1e5, 1, (400, 3)),
        "fine detail": np.vstack([generator.normal(0, 1e-18, (30, 2)), [[0.5, 0.25]]]),
        "whole": generator.integers(0, 10**7, (60, 2)) + 1e15,
    }[shape]
    assert not any(merge.tied for merge in stepclust.agglomerate(points, method))
    np.testing.assert_allclose(stepclust.linkage(points, method), linkage(points, method))
