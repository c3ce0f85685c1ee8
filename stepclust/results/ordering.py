"""Bar-Joseph's optimal leaf ordering: flip the nodes so that neighbouring leaves are as close as possible."""

from itertools import product

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.matrix import Distances
from stepclust.limits import require_elements
from stepclust.results.hierarchy import Hierarchy

MOST_ELEMENTS = 3_000


def require_orderable(count: int) -> None:
    require_elements(count, MOST_ELEMENTS, "Optimal ordering", "leave optimal_ordering out")


def optimal_ordering(linkage: Floats, distances: Distances) -> Floats:
    """SciPy's Z with the children in each row placed so that the distances between neighbouring leaves have
    the least sum."""
    count = len(distances)
    require_orderable(count)
    tree = Hierarchy.from_linkage(linkage, distances.labels)
    # Leaves are counted by their place in the tree as it stands, where every node is a slice.
    spans = [slice(start, start + size) for start, size in zip(tree.starts.tolist(), tree.sizes.tolist(), strict=True)]
    children, d = tree.children.tolist(), distances.square()[np.ix_(tree.order, tree.order)]

    def ends(node: int) -> list[tuple[slice, slice]]:
        """Where an ordering of `node` can begin, each with where it must then end."""
        if node < count:
            return [(spans[node], spans[node])]
        left, right = children[node - count]
        return [(spans[left], spans[right]), (spans[right], spans[left])]

    # cost[u, w] is the least cost of an ordering from u to w of the lowest node that holds both.
    cost = np.zeros((count, count))
    for left, right in children:
        for (first, before), (last, after) in product(ends(left), ends(right)):
            cost[first, last] = _min_plus(_min_plus(cost[first, before], d[before, after]), cost[after, last])
            cost[last, first] = cost[first, last].T

    ordered = np.array(linkage, dtype=np.float64)
    left, right = (spans[child] for child in children[-1])
    pending = [(2 * count - 2, *_cheapest(cost[left, right], left, right))]
    while pending:
        node, u, w = pending.pop()
        if node >= count:
            leading, trailing = children[node - count]
            if u >= w:
                leading, trailing = trailing, leading
            ordered[node - count, :2] = leading, trailing
            before, after = (
                next(end for begin, end in ends(child) if begin.start <= leaf < begin.stop)
                for child, leaf in ((leading, u), (trailing, w))
            )
            m, k = _cheapest(cost[u, before, None] + d[before, after] + cost[w, after], before, after)
            pending += [(leading, u, m), (trailing, k, w)]
    return ordered


def _min_plus(first: Floats, second: Floats) -> Floats:
    """The matrix product with min for sum and + for times. It loops over the shorter outer side."""
    if len(first) > second.shape[1]:
        return _min_plus(second.T, first.T).T
    second = np.ascontiguousarray(second)
    return np.array([(row[:, None] + second).min(axis=0) for row in first])


def _cheapest(block: Floats, rows: slice, columns: slice) -> tuple[int, int]:
    row, column = divmod(int(block.argmin()), block.shape[1])
    return rows.start + row, columns.start + column
