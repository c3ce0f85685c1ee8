import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet
from sklearn.metrics import adjusted_rand_score

import stepclust
from stepclust.results.comparison import adjusted_rand, compare


@pytest.mark.parametrize("seed", range(3))
def test_against_scipy_and_scikit_learn(seed):
    distances = stepclust.distances(np.random.default_rng(seed).normal(size=(40, 3)))
    trees = [stepclust.hierarchy(distances, method) for method in ("single", "centroid", "ward", "diana")]
    found = compare(distances, trees)
    assert found.cophenetic == pytest.approx([cophenet(tree.linkage, distances.condensed)[0] for tree in trees])
    for pair in found.pairs:
        both = trees[pair.first], trees[pair.second]
        assert pair.cophenetic == pytest.approx(np.corrcoef([cophenet(tree.linkage) for tree in both])[0, 1])
        first, second = ([tuple(tree.members(node)) for node in range(40, 79)] for tree in both)
        assert pair.shared == len(set(first) & set(second)) - 1
        assert first[: pair.parting] == second[: pair.parting] and first[pair.parting] != second[pair.parting]
        for level, index in pair.adjusted_rand.items():
            assert index == pytest.approx(adjusted_rand_score(*(tree.cut(level) for tree in both)))


def test_trivial_partitions():
    one, each = np.ones(5, dtype=int), np.arange(1, 6)
    assert (adjusted_rand(one, one), adjusted_rand(each, each), adjusted_rand(one, each)) == (1, 1, 0)


def test_equal_distances_have_no_correlation():
    distances = stepclust.distances([0.7] * 6)
    found = compare(distances, [stepclust.hierarchy(distances, method) for method in ("single", "average")])
    assert found.cophenetic == (None, None) and found.parting is None and "same merges" in repr(found)


def test_the_command(command):
    arguments = "compare", "countries", "single", "centroid"
    assert "part at merge 4 of 18" in command(*arguments).out
    found = command(*arguments, "--clusters", 3, "--format", "json").json()
    assert found["parting"] == 3 and list(map(len, found["inversions"])) == [0, 1]
    assert list(found["pairs"][0]["adjusted_rand"]) == ["3"]
    assert command("compare", "countries", "single").code == 2
