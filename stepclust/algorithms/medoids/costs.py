"""The cost after every possible move, from one pass over the distances."""

from collections.abc import Callable

import numpy as np

from stepclust.algorithms.medoids.steps import Medoids, Move, Search
from stepclust.arrays import Floats, Ints, RoundOff, tie_limit
from stepclust.data.matrix import Distances
from stepclust.errors import InputError
from stepclust.limits import require_elements, require_memory
from stepclust.scans import batches

MOST_ELEMENTS = 10_000
MOST_MEDOIDS = 500
MOVES_KEPT = 5


def require_feasible(elements: int, count: int) -> None:
    instead = "use a sample of the rows, or moving centres"
    require_elements(elements, MOST_ELEMENTS, "pam", instead)
    require_memory(1.6 * elements**2, f"pam on {elements:,} elements", instead)
    if not 1 <= count <= elements:
        raise InputError(f"{elements:,} elements make from 1 to {elements:,} clusters, not {count}.")
    if count > MOST_MEDOIDS:
        raise InputError(f"pam makes at most {MOST_MEDOIDS} clusters, not {count:,}; cut a tree instead.")


class Costs:
    def __init__(self, distances: Distances) -> None:
        self._square = distances.square()

    def additions(self, medoids: Medoids) -> Search:
        """With a new medoid, each element keeps the nearer of that one and its own."""
        everyone = np.arange(len(self._square))
        (costs,) = self._capped_sums(everyone, medoids.to_nearest)
        costs[list(medoids.elements)] = np.inf
        # Backwards, since the last of tied elements wins, as in R.
        return _ranked(costs[::-1], medoids.round_off, lambda place, cost: Move(len(costs) - 1 - place, None, cost))

    def exchanges(self, medoids: Medoids) -> Search:
        """An exchange is an addition, except that the members of the medoid that leaves fall back on their second."""
        leaving = np.sort(medoids.elements)
        nearest, second = medoids.to_nearest, np.full(len(self._square), np.inf)
        if len(leaving) > 1:
            second = np.partition(medoids.distances_to(leaving), 1, axis=1)[:, 1]
        after_adding, losses = np.zeros(len(self._square)), np.empty((len(self._square), len(leaving)))
        for column, medoid in enumerate(leaving):
            without, kept = self._capped_sums(np.flatnonzero(medoids.nearest == medoid), second, nearest)
            after_adding += kept
            losses[:, column] = without - kept
        costs = after_adding[:, None] + losses
        costs[leaving] = np.inf

        def move(place: int, cost: float) -> Move:
            enters, column = divmod(place, len(leaving))
            return Move(enters, int(leaving[column]), cost)

        return _ranked(costs.ravel(), medoids.round_off, move)

    def _capped_sums(self, elements: Ints, *caps: Floats) -> Floats:
        """For each cap and each candidate, the sum over `elements` of min(d(element, candidate), cap[element]).

        The caps must come in falling order, as each is applied to what the one before has left.
        """
        sums = np.zeros((len(caps), len(self._square)))
        for batch in batches(len(elements), len(self._square)):
            rows = elements[batch]
            block = self._square.take(rows, axis=0)
            for total, cap in zip(sums, caps, strict=True):
                total += np.minimum(block, cap[rows, None], out=block).sum(axis=0)
        return sums


def _ranked(costs: Floats, round_off: RoundOff, move: Callable[[int, float], Move]) -> Search:
    """The cheapest moves, the first of tied ones first. An infinite cost stands for no move."""
    costs = costs.copy()
    weighed = int(np.isfinite(costs).sum())
    if not weighed:
        return Search((), 0, 0)
    ties = int((costs <= tie_limit(float(costs.min()), round_off)).sum()) - 1
    best = []
    for _ in range(min(MOVES_KEPT, weighed)):
        place = int((costs <= tie_limit(float(costs.min()), round_off)).argmax())
        best.append(move(place, float(costs[place])))
        costs[place] = np.inf
    return Search(tuple(best), weighed, ties)
