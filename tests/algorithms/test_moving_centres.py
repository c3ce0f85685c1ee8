import json
from fractions import Fraction

import numpy as np
import pytest

import stepclust
from stepclust.algorithms.moving_centres import explaining as centres_story
from stepclust.algorithms.moving_centres import worksheet as centres_sheet
from stepclust.algorithms.moving_centres.algorithm import iterate, moving_centres
from stepclust.algorithms.moving_centres.restarts import local_optima, restarts
from stepclust.algorithms.moving_centres.space import Space
from stepclust.algorithms.moving_centres.start import given_start, random_start
from stepclust.algorithms.moving_centres.steps import Steps
from stepclust.data.problem import Problem
from stepclust.document.delimited import json_line
from stepclust.document.formats import render
from stepclust.document.screen import as_lines
from stepclust.document.spans import line_width, plain
from stepclust.errors import InputError
from stepclust.results.moments import cluster_means, moments

EMPTYING = [[0], [1], [9], [10]], [1, 2, 2, 3]


def naive_partitions(points, clusters):
    """Each iteration's partition, in fractions. It shares no code with the engine."""
    numbers = range(1, max(clusters) + 1)
    while True:
        yield clusters
        groups = [[point for point, own in zip(points, clusters, strict=True) if own == k] for k in numbers]
        centres = [[Fraction(sum(column), len(group)) for column in zip(*group, strict=True)] for group in groups]
        squares = [[sum((x - c) ** 2 for x, c in zip(p, centre, strict=True)) for centre in centres] for p in points]
        nearest = [
            own if row[own - 1] == min(row) else row.index(min(row)) + 1
            for row, own in zip(squares, clusters, strict=True)
        ]
        if nearest == clusters:
            return
        for k in numbers:
            if k not in nearest:
                spare = [place for place, own in enumerate(nearest) if nearest.count(own) > 1]
                nearest[max(spare, key=lambda place: min(squares[place]))] = k
        clusters = nearest


@pytest.fixture(scope="module")
def countries():
    return Problem(stepclust.load("countries"), factors=3).points


def test_table_5(countries, manual):
    printed = manual["moving_centres"]
    iterations = list(iterate(countries, printed["initial"]))
    assert [each.moments.between for each in iterations] == pytest.approx(printed["moments"], abs=6e-4)
    assert [each.ratio for each in iterations] == pytest.approx(printed["ratios"], abs=6e-4)
    assert iterations[0].clusters.tolist() == printed["initial"]
    assert iterations[-1].clusters.tolist() == printed["final"]


def test_lloyd_agrees_with_r(usarrests, r_answers):
    expected = r_answers["moving_centres"]
    *_, end = moving_centres(stepclust.load(usarrests).values, expected["initial"])
    assert (end.kind, end.clusters.tolist()) == ("end", expected["clusters"])
    assert (end.moments.between, end.moments.total) == pytest.approx((expected["between"], expected["total"]))


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (0.1, 0), (1, 1e15), (3e-120, 0), (3e120, 0)])
def test_ties_fall_as_in_exact_arithmetic(scale, offset):
    random, emptied = np.random.default_rng(5), 0
    for seed in range(60):
        points = random.integers(-3, 4, (random.integers(6, 16), random.integers(1, 4)))
        start = random_start(len(points), min(2 + seed % 5, len(np.unique(points, axis=0))), seed)
        iterations = list(iterate(points * scale + offset, start))
        expected = naive_partitions(points.tolist(), start.clusters.tolist())
        assert [each.clusters.tolist() for each in iterations] == list(expected)
        emptied += any(len(each.refills) > 1 for each in iterations)
    assert emptied


@pytest.mark.parametrize("far", [10**3, 10**6, 10**10])
def test_groups_far_from_each_other_stay_exact(far):
    random = np.random.default_rng(far)
    for seed in range(20):
        groups = np.arange(24) % 2
        points = random.integers(0, 5, (24, 2)) + far * groups[:, None]
        start = given_start(random_start(24, 3, seed).clusters + 3 * groups)
        found = [each.clusters.tolist() for each in iterate(points, start)]
        assert found == list(naive_partitions(points.tolist(), start.clusters.tolist()))


@pytest.mark.parametrize(("count", "k"), [(20_000, 7), (700, 255), (700, 300)])
def test_large_runs_send_everyone_to_the_nearest_centre(count, k):
    points = np.random.default_rng(k).standard_t(3, (count, 3))
    for _, iteration in zip(range(4), iterate(points, random_start(count, k)), strict=False):
        distances = np.linalg.norm(points[:, None] - iteration.centres, axis=2)
        assert np.array_equal(iteration.nearest, distances.argmin(axis=1) + 1)


def test_an_emptied_cluster_is_a_visible_step():
    steps = list(moving_centres(*EMPTYING, "abcd"))
    assert [(step.kind, step.clusters.tolist()) for step in steps] == [
        ("start", [1, 2, 2, 3]),
        ("centres", [1, 2, 2, 3]),
        ("reassignment", [1, 1, 2, 3]),
        ("reassignment", [1, 1, 3, 3]),
        ("emptied", [1, 2, 3, 3]),
        ("centres", [1, 2, 3, 3]),
        ("end", [1, 2, 3, 3]),
    ]
    assert (steps[3].sizes.tolist(), steps[3].distances.tolist()) == ([2, 0, 2], [9, 4, 1])
    assert [step.centres.ravel().tolist() for step in steps[4:6]] == [[0, 5, 10], [0, 1, 9.5]]
    assert repr(steps[4]) == "<Emptied: b from cluster 1 to 2>"


def test_every_step_follows_from_the_last_and_keeps_huygens_identity():
    points = np.random.default_rng(6).normal(size=(60, 3)) + 100
    start = random_start(60, 9, 2)
    clusters, ratio = start.clusters.copy(), 0
    for step in moving_centres(points, start):
        if step.kind in ("reassignment", "emptied"):
            assert clusters[step.element] == step.source
            clusters[step.element] = step.target
            assert step.distances == pytest.approx(np.linalg.norm(points[step.element] - step.centres, axis=1))
        assert np.array_equal(step.clusters, clusters)
        total, within, between = moments(points, clusters)
        assert total == pytest.approx(within + between)
        if step.kind == "centres":
            assert step.moments == pytest.approx((total, within, between))
            assert step.ratio > ratio
            ratio = step.ratio


def test_steps_by_position_are_the_steps_in_order(countries):
    steps = Steps(iterate(countries, random_start(19, 4)))
    assert [steps[position] for position in range(len(steps))] == list(steps)
    assert list(map(repr, steps)) == list(map(repr, moving_centres(countries, random_start(19, 4))))
    assert steps[-1].kind == "end"
    with pytest.raises(IndexError):
        steps[len(steps)]


def test_a_seed_always_gives_the_same_partition_and_no_empty_cluster():
    assert random_start(10, 3, 1).clusters.tolist() == [1, 3, 3, 1, 2, 2, 3, 3, 1, 2]
    assert all(sorted(random_start(6, 6, seed).clusters) == [1, 2, 3, 4, 5, 6] for seed in range(20))


def test_any_names_can_give_the_start():
    assert given_start(["b", "a", "b"]).clusters.tolist() == given_start([4, 0, 4]).clusters.tolist() == [2, 1, 2]


def test_restarts_group_the_same_partition_under_other_numbers():
    optima = local_optima(restarts(Space([[0, 0], [0, 2], [3, 0], [3, 2]]), 2, "random", 30))
    assert [optimum.moments.within for optimum in optima[:2]] == [4, 9]
    assert sorted(seed for optimum in optima for seed in optimum.seeds) == list(range(1, 31))


def test_means_of_equal_points_are_exact_and_an_empty_cluster_has_none():
    means, sizes = cluster_means(np.full((7, 1), 0.1), np.array([1] * 6 + [3]), 3)
    assert np.array_equal(means.ravel(), [0.1, np.nan, 0.1], equal_nan=True)
    assert sizes.tolist() == [6, 0, 1]


@pytest.mark.parametrize(
    ("points", "initial", "message"),
    [
        ([[0], [0], [5], [5]], [1, 2, 3, 3], "only 2 distinct points"),
        ([[0.0], [-0.0], [-1]], [1, 2, 3], "only 2 distinct points"),
        ([[0], [1]], [1, 2, 2], "has 3 elements and the data has 2"),
        ([[0], [np.nan]], [1, 2], "coordinates that are numbers"),
        ([0, 1], [1, 2], "a row for each element"),
        ([[0], [1]], [1, 1.5], "whole numbers"),
        ([[0], [1]], [1, None], "names each element's cluster"),
    ],
)
def test_bad_input_is_refused_at_once(points, initial, message):
    with pytest.raises(InputError, match=message):
        moving_centres(points, initial)


def test_the_worked_example():
    steps = list(moving_centres(*EMPTYING))
    assert centres_story.sentence(steps[2], "abcd").startswith("b moves from cluster 2 to cluster 1")
    assert centres_story.sentence(steps[5], "abcd").endswith("R rises from 0.6098 to 0.9939.")
    assert "total = within + between: 82 = 32 + 50" in map(plain, as_lines(centres_story.working(steps[1], "abcd")))
    text = " ".join("".join(render(centres_sheet.worksheet(moving_centres(*EMPTYING), "abcd"), "text")).split())
    assert "c 2 → 3 9 4 [1]" in text
    assert all(centres_story.sentence(step, "abcd") in text for step in steps)
    records = [json.loads(json_line(centres_sheet.record(step))) for step in steps]
    assert records[3] == {
        "kind": "reassignment",
        "iteration": 1,
        "element": 2,
        "from": 2,
        "to": 3,
        "distances": [9, 4, 1],
    }
    assert (records[-1]["clusters"], records[-1]["between"]) == ([1, 2, 3, 3], 81.5)


@pytest.mark.parametrize("scale", [1, 1e-7])
def test_the_story_fits_its_pane(scale):
    points = np.random.default_rng(7).normal(size=(90, 12)) * scale
    labels = [f"東京 and a very long label, number {place}" for place in range(90)]
    for step in moving_centres(points, random_start(90, 20)):
        assert len(centres_story.sentence(step, labels)) <= 150
        lines = as_lines(centres_story.working(step, labels))
        assert len(lines) <= 14
        assert max(map(line_width, lines)) <= 74


def test_centres_stay_true_means_through_a_long_run_of_few_moves():
    points = np.random.default_rng(8).random((6000, 3)) + 1e3
    iterations = list(iterate(points, random_start(len(points), 5)))
    assert sum(0 < iteration.moved < 30 for iteration in iterations) > 10
    for iteration in iterations:
        members = [points[iteration.clusters == cluster] - 1e3 for cluster in range(1, 6)]
        assert iteration.means.sizes.tolist() == list(map(len, members))
        np.testing.assert_allclose(iteration.centres - 1e3, [each.mean(axis=0) for each in members], atol=2e-13, rtol=0)
