import numpy as np
import pytest
from scipy.cluster import hierarchy as scipy
from scipy.spatial.distance import pdist, squareform

from stepclust.data.matrix import Distances
from stepclust.errors import InputError
from stepclust.results import ordering


def cost(order, condensed):
    return squareform(condensed)[order[:-1], order[1:]].sum()


def every_order(linkage):
    orders = [[[element]] for element in range(len(linkage) + 1)]
    for left, right in linkage[:, :2].astype(int):
        orders.append([both for a in orders[left] for b in orders[right] for both in (a + b, b + a)])
    return orders[-1]


def ordered_cost(linkage, condensed):
    ordered = ordering.optimal_ordering(linkage, Distances.from_condensed(condensed))
    assert np.array_equal(np.sort(ordered[:, :2]), np.sort(linkage[:, :2]))
    assert np.array_equal(ordered[:, 2:], linkage[:, 2:])
    return cost(scipy.leaves_list(ordered), condensed)


@pytest.mark.parametrize("method", ["single", "complete", "centroid"])
def test_no_flipping_does_better(method):
    random = np.random.default_rng(8)
    for count in [*range(2, 10)] * 3:
        condensed = random.integers(0, 9, count * (count - 1) // 2).astype(float)
        linkage = scipy.linkage(condensed, method)
        assert ordered_cost(linkage, condensed) == min(cost(order, condensed) for order in every_order(linkage))


def test_scipy_does_no_better():
    condensed = pdist(np.random.default_rng(9).normal(size=(120, 3)))
    linkage = scipy.linkage(condensed, "average")
    theirs = cost(scipy.leaves_list(scipy.optimal_leaf_ordering(linkage, condensed)), condensed)
    assert ordered_cost(linkage, condensed) <= theirs + 1e-9


def test_a_deep_chain_is_put_in_line():
    condensed = pdist(np.random.default_rng(10).permutation(1100)[:, None] ** 2)
    assert ordered_cost(scipy.linkage(condensed), condensed) == 1099**2


def test_the_limit():
    with pytest.raises(InputError, match="at most 3,000 elements"):
        ordering.require_orderable(3001)
