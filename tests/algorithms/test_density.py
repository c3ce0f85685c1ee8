"""DBSCAN against scikit-learn, and its noise wherever clusters are used."""

import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

import stepclust
from stepclust.algorithms.density.neighbours import neighbour_distances
from stepclust.results.saved.partitions import read_partition

COUNTRIES = "countries", "--method", "dbscan", "--radius", 0.3, "--min-points", 3


@pytest.mark.parametrize("seed", range(30))
def test_it_equals_scikit_learn(seed):
    """On a grid, many distances equal the radius and many border points are reached by two clusters."""
    chance = np.random.default_rng(seed)
    size, min_points = int(chance.integers(3, 300)), int(chance.integers(1, 8))
    if seed % 2:
        points, metric, radius = chance.integers(0, 20, (size, 2)), "manhattan", int(chance.integers(1, 4))
    else:
        points, metric, radius = chance.normal(size=(size, 2)), "euclidean", chance.uniform(0.1, 0.6)
    ours = stepclust.partition(points, "dbscan", distance=metric, radius=radius, min_points=min_points)
    theirs = DBSCAN(radius, min_samples=min_points, metric=metric).fit(points)
    assert ours.clusters.tolist() == (theirs.labels_ + 1).tolist()
    assert ours.core.tolist() == theirs.core_sample_indices_.tolist()


def test_the_curve_is_the_distance_to_the_mth_neighbour_counting_itself():
    points = np.random.default_rng(0).integers(0, 9, (60, 2))
    theirs = NearestNeighbors(n_neighbors=4).fit(points).kneighbors(points)[0][:, -1]
    assert neighbour_distances(stepclust.distances(points), 4) == pytest.approx(theirs)


def test_a_distance_equal_to_the_radius_counts_in_spite_of_round_off():
    assert stepclust.partition([[0.1], [0.4], [0.7]], "dbscan", radius=0.3, min_points=3).clusters.tolist() == [1, 1, 1]


def test_the_steps_test_each_element_once_and_rescue_noise():
    steps = list(stepclust.steps([[0], [1], [2], [9]], "dbscan", radius=1, min_points=3))
    assert [step.kind for step in steps] == ["test", "test", "growth", "test", "test", "end"]
    assert [(step.element, step.count, step.core) for step in steps if step.kind == "test"] == [
        (0, 2, False),
        (1, 3, True),
        (2, 2, False),
        (3, 1, False),
    ]
    assert (steps[1].clusters.tolist(), steps[2].newcomers.tolist()) == ([0, 0, 0, 0], [0, 1, 2])
    assert steps[-1].noise.tolist() == [3]


@pytest.mark.parametrize("name", ["saved.csv", "saved.json"])
@pytest.mark.parametrize("radius", [0.3, 0.01, 9])
def test_a_saved_partition_reads_back_with_its_noise(command, tmp_path, name, radius):
    arguments = "partition", "countries", "--method", "dbscan", "--radius", radius, "--min-points", 3
    command(*arguments, "--output", tmp_path / name)
    clusters = command(*arguments, "--format", "json").json()["clusters"]
    assert read_partition(tmp_path / name, stepclust.load("countries").labels).clusters.tolist() == clusters


def test_noise_is_shown_as_noise_and_left_out_of_the_inertia(command, tmp_path):
    found = stepclust.partition("countries", "dbscan", radius=0.3, min_points=3, distance="chi2")
    inside = found.clusters > 0
    assert 0 < inside.sum() < 19
    assert "✕ Noise" in command("map", *COUNTRIES).out
    assert f"Noise ({len(found.noise)} elements)" in command("inertia", *COUNTRIES).out

    points = np.array([[0.0], [1], [2], [50], [20], [21], [22]])
    analysis = stepclust.inertia(points, stepclust.partition(points, "dbscan", radius=1, min_points=2))
    assert analysis.moments == pytest.approx((604, 4, 600))

    command("partition", *COUNTRIES, "--output", tmp_path / "saved.csv")
    assert (
        command("inertia", "countries", "--partition", tmp_path / "saved.csv").out == command("inertia", *COUNTRIES).out
    )
    assert "in no cluster" in command("partition", "countries", "--initial", tmp_path / "saved.csv").err


def test_comparing_with_a_tree_cuts_it_into_as_many_clusters(command):
    found = command("compare", "countries", "ward", "dbscan", *COUNTRIES[3:], "--format", "json").json()
    cut, dense = found["clusters"]
    assert cut == stepclust.hierarchy("countries", "ward").cut(max(dense)).tolist()
    (pair,) = found["pairs"]
    assert pair["adjusted_rand"] == {str(max(dense)): pytest.approx(adjusted_rand_score(cut, dense))}
    assert np.sum(pair["table"], axis=0).tolist() == np.bincount(dense).tolist()


def test_the_suggested_radius_finds_two_blobs_among_strays(command, tmp_path):
    chance = np.random.default_rng(1)
    points = np.vstack([chance.normal(0, 1, (80, 2)), chance.normal(15, 1, (80, 2)), [[-20, 30], [40, -9], [50, 50]]])
    np.save(tmp_path / "blobs.npy", points)
    refusal = command("partition", tmp_path / "blobs.npy", "--method", "dbscan")
    radius = float(refusal.err.split("Try ")[1].split(",")[0])
    found = stepclust.partition(points, "dbscan", radius=radius)
    assert (refusal.code, found.sizes.tolist(), found.noise.tolist()) == (2, [80, 80], [160, 161, 162])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--radius 0", "above 0"),
        ("--radius nan", "above 0"),
        ("--radius 1 --min-points 0", "at least 1"),
        ("--radius 1 --clusters 2", "only with --method moving-centres or pam"),
    ],
)
def test_refusals(command, arguments, words):
    result = command("partition", "bacteria", "--method", "dbscan", *arguments.split())
    assert (result.code, result.out) == (2, "")
    assert words in result.err
