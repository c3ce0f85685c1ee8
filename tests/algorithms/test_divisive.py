import json
import tracemalloc
from dataclasses import FrozenInstanceError
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import is_valid_linkage
from scipy.spatial.distance import pdist, squareform

import stepclust
from stepclust.algorithms import parse_method
from stepclust.algorithms.divisive import explaining as split_story
from stepclust.algorithms.divisive import worksheet as split_sheet
from stepclust.algorithms.divisive.algorithm import divide
from stepclust.algorithms.divisive.steps import hierarchy_of, partition_after
from stepclust.data.matrix import Distances
from stepclust.document.delimited import json_line
from stepclust.document.formats import render
from stepclust.document.screen import as_lines
from stepclust.document.spans import line_width, plain
from stepclust.errors import InputError
from stepclust.text import width

METHODS = ["divisive", "diana"]


def exact_moment(d, members):
    return Fraction(sum(d[a][b] ** 2 for a, b in combinations(members, 2)), len(members))


def exact_diameter(d, members):
    return max(d[a][b] for a, b in combinations(members, 2))


def seeded_splits(d, members):
    """Each distinct split, as its right part, with its first seeds."""
    splits = {}
    for a, b in combinations(members, 2):
        with_b = {x for x in members if x == b or d[x][b] < d[x][a]}
        splits.setdefault(tuple(x for x in members if (x in with_b) != (members[0] in with_b)), (a, b))
    return splits


def exact_best_side(d, members):
    def within(side):
        return exact_moment(d, side) + exact_moment(d, [x for x in members if x not in side])

    return min(seeded_splits(d, members), key=within)


def exact_splinter(d, members):
    def mean(x, others):
        return Fraction(sum(d[x][y] for y in others), len(others) - (x in others))

    group = [max(members, key=lambda x: mean(x, members))]
    while len(rest := [x for x in members if x not in group]) > 1:
        differences = {x: mean(x, rest) - mean(x, group) for x in rest}
        if max(differences.values()) <= 0:
            break
        group.append(max(rest, key=differences.get))
    return group


def naive_divide(d, method):
    """The rules, slowly, on whole numbers. It shares no code with the engine."""
    height, search = (exact_moment, exact_best_side) if method == "divisive" else (exact_diameter, exact_splinter)
    waiting = {tuple(range(len(d))): height(d, range(len(d)))}
    while waiting:
        members = max(sorted(waiting), key=waiting.get)
        side = search(d, members)
        parts = sorted([sorted(side), [x for x in members if x not in side]])
        yield *parts, waiting.pop(members)
        waiting |= {tuple(part): height(d, part) for part in parts if len(part) > 1}


def assert_matches_oracle(whole_numbers, method, scale=1.0):
    distances = Distances.from_condensed(np.array(whole_numbers, dtype=float) * scale)
    square = [[int(value) for value in row] for row in squareform(np.array(whole_numbers, dtype=float))]
    power = 2 if method == "divisive" else 1
    # The steps are read after the run has ended, when later splits have reordered the elements.
    for split, (left, right, height) in zip(list(divide(distances, method)), naive_divide(square, method), strict=True):
        assert (split.left.tolist(), split.right.tolist()) == (left, right)
        assert split.height == pytest.approx(float(height) * scale**power, rel=1e-12)


@pytest.fixture(scope="module")
def countries():
    return stepclust.distances("countries", factors=3)


def test_the_first_split_of_the_countries(countries):
    split = next(divide(countries))
    assert (split.left + 1).tolist() == [1, 2, 3, 4, 9, 14]
    assert split.search.best[0].gain == pytest.approx(1.2666, abs=5e-5)
    assert split.moment_before - split.moment_after == pytest.approx(1.2666, abs=5e-5)
    assert (split.node, split.height) == (36, pytest.approx(3.557, abs=5e-4))


def test_the_splinter_example():
    splits = list(divide(stepclust.distances("splinter"), "diana"))
    assert [repr(split) for split in splits] == [
        "<Split 1: a and b | c, d and e at 10>",
        "<Split 2: c | d and e at 5>",
        "<Split 3: d | e at 3>",
        "<Split 4: a | b at 2>",
    ]
    assert splits[0].search == (((0, 6.75, None), (1, pytest.approx(22 / 3), 2)), (2, 4.5, 5.5))
    assert [(rival.members.tolist(), rival.height) for rival in splits[1].rivals] == [([0, 1], 2)]
    assert [each.tolist() for each in splits[0].mean_distances(2)] == [[2, 3, 4], [4.5, 3.5, 4], [5.5, 9.5, 8.5]]
    with pytest.raises(FrozenInstanceError):
        splits[0].index = 1


def test_diana_agrees_with_r(usarrests, r_answers):
    tree, expected = stepclust.hierarchy(usarrests, "diana"), r_answers["trees"]["diana"]
    assert tree.heights == pytest.approx(expected["heights"])
    assert tree.cut(4).tolist() == expected["clusters4"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", [1, 0.1, 7e-90])
def test_ties_fall_as_in_exact_arithmetic(method, scale):
    random = np.random.default_rng(4)
    for count in [*range(2, 12)] * 2:
        assert_matches_oracle(random.integers(0, 4, count * (count - 1) // 2), method, scale)
        assert_matches_oracle(pdist(random.integers(0, 3, (count, 2)), "cityblock"), method, scale)
    assert_matches_oracle([7] * 66, method, scale)
    assert_matches_oracle([0] * 10, method, scale)


@pytest.mark.parametrize("shape", ["grid", "squares", "equal", "steep"])
def test_diana_stays_exact_as_it_carries_sums_and_diameters(shape):
    elements = np.random.default_rng(1).permutation(80)
    condensed = {
        "grid": pdist(np.column_stack([elements % 4, elements % 7]), "cityblock"),
        "squares": pdist(elements[:, None] ** 2),
        "equal": [7] * 3160,
        "steep": [3.0 ** max(pair) for pair in combinations(elements, 2)],
    }[shape]
    assert_matches_oracle(condensed, "diana", 0.1)


@pytest.mark.parametrize("dimensions", [3, 40])
def test_pruning_keeps_the_best_candidates(dimensions):
    points = np.random.default_rng(dimensions).normal(size=(70, dimensions))
    split = next(divide(Distances.from_condensed(pdist(points))))
    candidates = seeded_splits(squareform(pdist(points)).tolist(), range(70))

    def gain(side):
        difference = points[list(side)].mean(axis=0) - np.delete(points, side, axis=0).mean(axis=0)
        return difference @ difference * len(side) * (70 - len(side)) / 70

    best = sorted(candidates, key=gain, reverse=True)[:5]
    assert split.search.distinct == len(candidates) > 16 * 70
    assert list(split.search.best) == [(candidates[side], pytest.approx(gain(side))) for side in best]
    for candidate, side in zip(split.search.best, best, strict=True):
        assert list(side) in [part.tolist() for part in split.sides(candidate)]


@pytest.mark.parametrize("method", METHODS)
def test_the_splits_make_an_ordinary_hierarchy(countries, method):
    splits = list(divide(countries, method))
    tree = hierarchy_of(splits)
    assert is_valid_linkage(tree.linkage)
    assert [tree.members(split.node) for split in splits] == [split.members.tolist() for split in splits]
    for done, level in enumerate(tree.levels()):
        assert partition_after(splits[:done], 19).tolist() == level.tolist()
    with pytest.raises(InputError, match="all the splits"):
        hierarchy_of(splits[:-1])


@pytest.mark.parametrize("method", METHODS)
def test_huygens_identity_at_every_split(method):
    points = np.random.default_rng(2).normal(size=(30, 3))
    for split in divide(Distances.from_condensed(pdist(points)), method):
        centre = points[split.members].mean(axis=0)
        between = sum(
            len(part) * ((points[part].mean(axis=0) - centre) ** 2).sum() for part in (split.left, split.right)
        )
        assert split.moment_before == pytest.approx(split.moment_after + between)


@pytest.mark.parametrize("method", METHODS)
def test_round_off_between_tied_clusters_is_no_inversion(method):
    splits = list(divide(Distances.from_condensed(pdist(0.1 * np.arange(32)[:, None])), method))
    assert splits[1].tied
    assert not any(split.inversion for split in splits)
    assert hierarchy_of(splits).inversions == []


@pytest.mark.parametrize("method", METHODS)
def test_a_run_is_lazy_and_a_tick_can_cancel_it(countries, method):
    fractions = []
    splits = divide(countries, method, fractions.append)
    assert not fractions
    next(splits)
    assert 0 <= min(fractions) < max(fractions) <= 1

    def cancel(fraction):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        next(divide(countries, method, cancel))


def test_too_many_elements_are_refused_at_once():
    count = parse_method("divisive").most_elements + 1
    with pytest.raises(InputError, match="divisive takes at most 1,000 elements"):
        stepclust.divide(Distances.from_condensed(np.ones(count * (count - 1) // 2)))
    with pytest.raises(InputError, match="use divisive or diana"):
        stepclust.divide(Distances.from_condensed([1]), "ward")


def test_kept_steps_of_a_chain_hold_no_copies_of_their_members():
    count = 600
    distances = Distances.from_condensed(np.ones(count * (count - 1) // 2))
    tracemalloc.start()
    splits = list(divide(distances, "diana"))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 8 * sum(split.size for split in splits) / 2


@pytest.mark.parametrize("method", METHODS)
def test_the_story_fits_its_pane(method):
    points = np.random.default_rng(3).normal(size=(60, 2)) * 1e-7
    labels = tuple(f"東京 and a very long label, number {place}" for place in range(60))
    for split in divide(Distances.from_condensed(pdist(points), labels), method):
        assert max(width(split_story.sentence(split, labels, beat)) for beat in split_story.BEATS) <= 150
        lines = whole_working(split, labels)
        assert len(lines) <= 30
        # Remarks are whole sentences, which the pane wraps; tables and sums must fit as they are.
        assert max(line_width(line) for line in lines if not plain(line).endswith(".")) <= 74


def test_the_worked_splinter_example():
    distances = stepclust.distances("splinter")
    first, labels = next(divide(distances, "diana")), distances.labels
    assert split_story.sentence(first, labels) == "#9 splits into {a, b} and {c, d, e} at height 10, its diameter."
    assert ["b", "moves", "7.333", "2", "5.333"] in [plain(line).split() for line in whole_working(first, labels)]
    text = "".join(render(split_sheet.worksheet(divide(distances, "diana"), labels), "text"))
    rows = [line.split() for line in text.splitlines()]
    assert ["B", "e", "9", "8", "[5]", "[3]", "[0]"] in rows
    assert ["d", "6.5", "−4.667", "−6"] in rows
    assert "Split 4 of 4" in text


def test_records_number_from_zero():
    distances = stepclust.distances("splinter")
    seeded, grown = (json.loads(json_line(split_sheet.record(next(divide(distances, each))))) for each in METHODS)
    for record in seeded, grown:
        assert [record[key] for key in ("kind", "node", "left", "right")] == ["split", 8, [0, 1], [2, 3, 4]]
        assert record["moment_before"] == pytest.approx(88.2)
    assert seeded["candidates"][0] == {"seeds": [0, 2], "gain": pytest.approx(88.2 - 2 - 50 / 3)}
    assert grown["refused"] == {"element": 2, "to_rest": 4.5, "to_splinter": 5.5}


def whole_working(split, labels):
    return as_lines(block for beat in split_story.BEATS for block in split_story.working(split, labels, beat))
