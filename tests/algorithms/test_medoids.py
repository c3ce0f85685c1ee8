"""PAM against R's answers and a naive search."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import squareform

import stepclust
from stepclust.algorithms.medoids.ledger import ledger_of

R_CASES = json.loads((Path(__file__).parents[1] / "reference" / "pam-answers.json").read_text())["cases"]


@pytest.mark.parametrize("case", R_CASES, ids=lambda case: f"{case['distance']}-{len(case['points'])}")
def test_it_equals_r(case):
    count, distances = len(case["medoids"]), stepclust.distances(np.array(case["points"]), case["distance"])
    steps = list(stepclust.steps(distances, "pam", clusters=count))
    assert (steps[count - 1].cost, steps[-1].cost) == pytest.approx((case["build"], case["cost"]))
    assert steps[-1].clusters.tolist() == case["clusters"]
    # Either member of a pair is its medoid at the same cost, and R leaves that choice to round-off.
    exact = case["distance"] == "manhattan"
    for cluster, (ours, theirs) in enumerate(zip(steps[-1].medoids, case["medoids"], strict=True), 1):
        assert ours == theirs or (not exact and case["clusters"].count(cluster) == 2)


def naive(square, count):
    """Each step's medoids and cost, in whole numbers."""

    def cost(medoids):
        return sum(min(row[medoid] for medoid in medoids) for row in square)

    medoids, steps = set(), []
    while len(medoids) < count:
        others = [each for each in reversed(range(len(square))) if each not in medoids]
        medoids = min((medoids | {each} for each in others), key=cost)
        steps.append(medoids)
    while len(medoids) < len(square):
        others = [each for each in range(len(square)) if each not in medoids]
        best = min((medoids - {out} | {new} for new, out in product(others, sorted(medoids))), key=cost)
        if cost(best) >= cost(medoids):
            break
        medoids = best
        steps.append(medoids)
    return [(each, cost(each)) for each in [*steps, medoids]]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("unit", [1, 0.1])
def test_every_step_is_the_naive_one_with_ties_and_in_any_unit(seed, unit):
    chance = np.random.default_rng(seed)
    size = int(chance.integers(2, 14))
    condensed, count = chance.integers(0, 9, size * (size - 1) // 2), int(chance.integers(1, size + 1))
    steps = list(stepclust.steps(condensed * unit, "pam", clusters=count))
    found = [(set(step.medoids), round(step.cost / unit)) for step in steps]
    assert found == naive(squareform(condensed).tolist(), count)
    assert [steps[-1].clusters[medoid] for medoid in steps[-1].medoids] == list(range(1, count + 1))


def test_the_gain_on_the_matrix_adds_up():
    square = stepclust.distances("countries").square()
    swaps = [step for step in stepclust.steps("countries", "pam", clusters=3) if step.kind == "swap"]
    assert len(swaps) == 2
    for swap in swaps:
        was, now = (square[:, list(medoids.elements)].min(axis=1) for medoids in (swap.before, swap.after))
        ledger = ledger_of(swap)
        assert ledger.gains == pytest.approx(was - now)
        assert ledger.cells[-1, -3:] == pytest.approx([was.sum(), now.sum(), swap.gain])


def test_the_command_on_a_bare_matrix(command):
    found = command("partition", "bacteria", "--method", "pam", "--clusters", 2, "--format", "json").json()
    assert [(set(found["medoids"]), found["cost"])] == naive(stepclust.load("bacteria").square().tolist(), 2)[-1:]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "needs --clusters K"),
        ("--clusters 0", "from 1 to 5 clusters"),
        ("--clusters 6", "from 1 to 5 clusters"),
        ("--clusters 2 --seed 3", "only with --method moving-centres"),
    ],
)
def test_refusals(command, arguments, words):
    result = command("partition", "bacteria", "--method", "pam", *arguments.split())
    assert (result.code, result.out) == (2, "")
    assert words in result.err


def test_too_much_is_refused_before_any_distance_is_worked_out():
    with pytest.raises(stepclust.InputError, match="pam takes at most 10,000 elements"):
        stepclust.partition(np.arange(10_001.0)[:, None], "pam", clusters=2)
