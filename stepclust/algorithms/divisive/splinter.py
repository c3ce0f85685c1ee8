"""The search of diana, Kaufman and Rousseeuw's method: a splinter group grows one element at a time."""

from __future__ import annotations

import numpy as np

from stepclust.algorithms.divisive.splinter_caches import Diameters, Sums
from stepclust.algorithms.divisive.steps import Growth, Move
from stepclust.arrays import Floats, Ints, RoundOff, tie_limit
from stepclust.data.matrix import Distances
from stepclust.scans import Mask, first_largest
from stepclust.stepping.watching import Tick


class SplinterSearch:
    def __init__(self, distances: Distances, tick: Tick) -> None:
        self.distances, self.tick = distances, tick
        self.diameters = Diameters(distances, tick)
        self.sums = {0: Sums(distances, np.arange(len(distances)))}  # by each cluster's lowest-numbered element

    def height(self, members: Ints) -> float:
        return self.diameters.of(members)

    def split(self, members: Ints) -> tuple[Ints, Ints, Growth]:
        """The most distant member leaves. Then, while some are nearer on average to the splinter group than
        to the rest, the one with the largest difference follows."""
        rest = self.sums.pop(int(members[0]))
        round_off = self.distances.round_off
        founder = first_largest(rest.sums, round_off.times(rest.size))
        moves = [Move(int(members[founder]), float(rest.sums[founder]) / (rest.size - 1), None)]
        splinter_sums, refused = rest.remove(founder), None

        while rest.size > 1 and refused is None:
            self.tick(len(moves) / len(members))
            to_rest, to_splinter = rest.sums / (rest.size - 1), splinter_sums / len(moves)
            keenest = _keenest(to_rest, to_splinter, rest.inside, round_off)
            move = Move(int(members[keenest]), float(to_rest[keenest]), float(to_splinter[keenest]))
            if move.to_rest > tie_limit(to_splinter[keenest], round_off):
                moves.append(move)
                splinter_sums += rest.remove(keenest)
            else:
                refused = move

        parts = sorted([members[rest.inside], members[~rest.inside]], key=lambda part: part[0])
        for part in rest.remaining(), Sums(self.distances, members[~rest.inside], splinter_sums[~rest.inside]):
            self.sums[int(part.members[0])] = part
        return parts[0], parts[1], Growth(tuple(moves), refused)


def _keenest(to_rest: Floats, to_splinter: Floats, inside: Mask, round_off: RoundOff) -> int:
    """The first of the members inside that have the largest difference between their two mean distances."""
    leanings = np.where(inside, to_rest - to_splinter, -np.inf)
    best = leanings.argmax()
    # The tolerance comes from the two means, since a difference near zero has no scale of its own.
    mean = max(to_rest.item(best), to_splinter.item(best))
    tolerance = 2 * (tie_limit(mean, round_off) - mean)
    return int((leanings >= leanings[best] - tolerance).argmax())
