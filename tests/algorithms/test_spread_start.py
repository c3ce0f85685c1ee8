"""The default start of moving centres: the best of ten greedy k-means++ starts."""

import json
import math
import random
from fractions import Fraction
from itertools import accumulate
from pathlib import Path

import numpy as np
import pytest

import stepclust
from stepclust.algorithms import parse_method
from stepclust.algorithms.moving_centres.space import Space
from stepclust.algorithms.moving_centres.start import spread_start
from stepclust.data.problem import Problem
from stepclust.document.spans import plain
from stepclust.stepping.algorithm import Setup
from stepclust.stepping.watching import Cancelled

PAIRS = [[0, 0], [0, 1], [10, 0], [10, 1]]
# KMeans(count, n_init=10, random_state=0).fit(blobs(count, seed)).inertia_ for seeds 0 to 19, by scikit-learn.
BEST_OF_TEN = Path(__file__).parents[1] / "reference" / "kmeans-answers.json"


def blobs(count, seed):
    """From Python's own generator, whose numbers do not change between versions."""
    draw = random.Random(100 * count + seed).random
    centres = [(20 * draw(), 20 * draw()) for _ in range(count)]
    return [[place + draw() + draw() for place in centres[row % count]] for row in range(300)]


def naive_spread(points, count, seed):
    """Arthur and Vassilvitskii's greedy variant, in whole numbers."""

    def squares(centres):
        return [min(sum((a - b) ** 2 for a, b in zip(x, points[c], strict=True)) for c in centres) for x in points]

    draw = random.Random(seed).random
    centres = [int(draw() * len(points))]
    while len(centres) < count:
        ends = list(accumulate(squares(centres)))
        lots = [Fraction(draw()) * ends[-1] for _ in range(2 + int(math.log(count)))]
        drawn = [next(element for element, end in enumerate(ends) if end > lot) for lot in lots]
        centres.append(min(drawn, key=lambda element: sum(squares([*centres, element]))))
    return centres


def test_two_obvious_pairs_stay_whole(command, tmp_path):
    np.save(path := tmp_path / "pairs.npy", PAIRS)
    found = command("partition", path, "--clusters", 2, "--format", "json").json()
    assert found["ratio"] == stepclust.partition(PAIRS, clusters=2).ratio == pytest.approx(100 / 101)
    command("export", path, "--clusters", 2, "--to", tmp_path)
    assert (tmp_path / "pairs.hcmc").read_text().split() == ["1", "1", "2", "2"]


@pytest.mark.parametrize("start", [{"start": "random"}, {"seed": 1}, {"start": "random", "seed": 1}])
def test_a_random_start_is_as_in_the_first_release(start):
    assert stepclust.partition(PAIRS, clusters=2, **start).ratio == pytest.approx(1 / 101)


@pytest.mark.parametrize("count", [3, 4, 8])
def test_tight_blobs_come_within_a_hundredth_of_scikit_learn(count):
    for seed, within in enumerate(json.loads(BEST_OF_TEN.read_text())[str(count)]):
        assert stepclust.partition(blobs(count, seed), clusters=count).record()["within"] <= 1.01 * within


@pytest.mark.parametrize("far", [0, 10**3, 10**5])
def test_the_centres_are_placed_as_in_exact_arithmetic(far):
    generator = np.random.default_rng(far)
    for seed in range(40):
        points = generator.integers(-4, 5, (25, 2)) + far * generator.integers(0, 2, (25, 1))
        placings = spread_start(Space(points), 1 + seed % 9, seed).placings
        assert [placing.best.element for placing in placings] == naive_spread(points.tolist(), 1 + seed % 9, seed)


def test_a_centre_never_lands_on_a_copy_of_another():
    points = np.repeat(np.random.default_rng(1).normal(size=(5, 3)) * [[1], [1], [1e-9], [1e9], [1e9]], 20, axis=0)
    assert stepclust.partition(points, clusters=5).sizes.tolist() == [20] * 5
    with pytest.raises(stepclust.InputError, match="only 5 distinct points"):
        stepclust.partition(points, clusters=6)


def test_the_best_of_ten_is_the_one_that_is_stepped_through():
    alone = [stepclust.partition("countries", clusters=5, start="spread", seed=n, restarts=1) for n in range(1, 11)]
    best = max(alone, key=lambda outcome: round(outcome.ratio, 10))
    steps = list(stepclust.moving_centres("countries", 5))
    assert len({round(outcome.ratio, 10) for outcome in alone}) > 1
    assert [step.kind for step in steps[:7]] == ["seeding"] * 5 + ["start", "centres"]
    assert steps[5].seed == best.final.initial.seed
    assert steps[-1].clusters.tolist() == best.clusters.tolist()
    assert stepclust.partition("countries", clusters=5).clusters.tolist() == best.clusters.tolist()


def test_the_report_says_how_to_repeat_the_best_start(command):
    arguments = "partition", "countries", "--clusters", 5
    best = command(*arguments, "--format", "json").json()
    again = f"--start spread --restarts 1 --seed {best['seed']}"
    assert f"{again} repeats it" in " ".join(command(*arguments).out.split())
    assert command(*arguments, *again.split(), "--format", "json").json()["initial"] == best["initial"]
    assert sum(len(optimum["seeds"]) for optimum in best["optima"]) == 10


def test_a_seeding_shows_the_centres_so_far_and_who_is_nearest_to_each():
    points = np.random.default_rng(2).normal(50, 1, (30, 2))
    run = Setup(Problem(stepclust.load(points)), parse_method("kmeans"), {"clusters": 4}).run()
    for place, step in zip(range(4), run.steps(), strict=False):
        distances = np.linalg.norm(points[:, None] - points[step.elements], axis=2)
        assert step.centres == pytest.approx(points[step.elements]) and len(step.elements) == place + 1
        assert step.clusters.tolist() == (distances.argmin(axis=1) + 1).tolist()
        assert step.placing.best.cost == pytest.approx((distances.min(axis=1) ** 2).sum())
        cells = run.matrix(run.at(place)).values(np.arange(30), np.arange(4))
        assert cells[:, : place + 1] == pytest.approx(distances) and np.isnan(cells[:, place + 1 :]).all()
        assert "goes on" in plain(run.sentence(run.at(place)))
        if place < 3:
            assert run.questions(place + 1)[0].solution[0] == distances.min(axis=1).argmax()


def test_the_search_for_a_start_can_be_cancelled():
    run = parse_method("kmeans").start(Problem(stepclust.load("countries")), {"clusters": 3})
    run.cancelled = True
    with pytest.raises(Cancelled):
        next(run.compute())
    assert run.available == 0
