"""Splits to do by hand. A seed must give the same problem in every release, so change nothing here lightly."""

from collections.abc import Iterable, Iterator

import numpy as np

from stepclust.algorithms.divisive.steps import Growth, Split
from stepclust.data.problem import Problem
from stepclust.document.blocks import Block, Paragraph
from stepclust.stepping.exercises import TreeSetter, clear, untidy
from stepclust.stepping.options import Options

_RULES = {
    "divisive": (
        "A cluster's moment is the sum of d² over its pairs, divided by its size. Split the cluster with the "
        "largest moment, which is the height of its node. Each pair of its members seeds a split, the others "
        "joining the nearer seed, or the earlier one if both are as near; keep the split whose two parts have the "
        "smallest sum of moments."
    ),
    "diana": (
        "Split the cluster with the largest diameter, which is the height of its node. The member with the "
        "largest mean distance to the others starts a splinter group. Then, one at a time, move the member "
        "whose mean distance to the rest most exceeds its mean distance to the group, until none does."
    ),
}


class SplitSetter(TreeSetter):
    def __init__(self, method: str, squares: bool) -> None:
        super().__init__(squares)
        self.method = method

    def flaws(self, steps: Iterable[Split]) -> int | None:
        results: list[float] = []
        for split in steps:
            numbers = _results(split)
            if numbers is None:
                return None
            results += numbers
        return untidy(results)

    def instructions(self, problem: Problem, options: Options) -> Iterator[Block]:
        yield Paragraph(_RULES[self.method])
        yield self.closing("split, write down the two parts and the height")


def _results(split: Split) -> list[float] | None:
    """The numbers that a learner works out. None if some choice is a tie, or near one."""
    if not clear(-cluster.height for cluster in (split.cluster, *split.rivals)):
        return None
    if split.size == 2:
        return []
    if isinstance(split.search, Growth):
        results: list[float] = []
        for moves in range(min(len(split.search.moves) + 1, split.size - 1)):
            _, to_rest, to_group = split.mean_distances(moves)
            scores = to_rest - np.nan_to_num(to_group)
            if not clear([0, *-scores]):
                return None
            results += scores.tolist()
        return results
    winner = split.search.best[0]
    to_first, to_second = split.distances.between(np.array(winner.seeds)[:, None], split.members)
    if not clear(-each.gain for each in split.search.best) or (to_first == to_second).any():
        return None
    return [split.height, winner.gain]
