"""The search of the divisive 2nd order moment method: every pair of members seeds a split."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from stepclust.algorithms.divisive.steps import Candidate, Weighing, nearer_second
from stepclust.arrays import Floats, Ints
from stepclust.data.matrix import Distances, inner_products
from stepclust.scans import Mask, batches, first_largest, tied_with_largest
from stepclust.stepping.watching import Tick

Bits = np.ndarray[tuple[int, ...], np.dtype[np.uint8]]

CANDIDATES_KEPT = 5
_BOUNDING_AXES = 24


class SeedSearch:
    def __init__(self, distances: Distances, tick: Tick) -> None:
        square = distances.square()
        self.squares, self.tick = square**2, tick
        self.seedings = {0: _Seedings.of(square, tick)}  # by each cluster's lowest-numbered element

    def height(self, members: Ints) -> float:
        """The moment M(C)."""
        return float(self._block(members).sum()) / (2 * len(members))

    def split(self, members: Ints) -> tuple[Ints, Ints, Weighing]:
        """Of the splits that the pairs of seeds give, take the one that gains most."""
        seedings = self.seedings.pop(int(members[0]))
        gains = _gains(seedings, members, inner_products(self._block(members)), self.tick)
        ties = int(tied_with_largest(gains).sum()) - 1

        ranked, best = [], []
        for _ in range(min(CANDIDATES_KEPT, len(gains))):
            ranked.append(first_largest(gains))
            best.append(Candidate(seedings.seeds(ranked[-1]), float(gains[ranked[-1]])))
            gains[ranked[-1]] = -np.inf

        goes_right = seedings.sides(np.array(ranked[:1]))[0, members]
        left, right = members[~goes_right], members[goes_right]
        self.seedings |= {int(part[0]): seedings.within(part) for part in (left, right) if len(part) > 1}
        return left, right, Weighing(tuple(best), len(gains), ties)

    def _block(self, members: Ints) -> Floats:
        return self.squares.take(members, axis=0).take(members, axis=1)


class _Seedings(NamedTuple):
    """A cluster's pairs of seeds, and the distinct splits that they give, in order of their first pairs.

    Which seed an element is nearer to never changes, so a part inherits these instead of comparing again.
    Where clusters lose one element at a time, as on a chain, very few of the splits are distinct.
    """

    first: Ints
    second: Ints
    split_of_pair: Ints
    splits: Bits  # a bit for each of the run's elements, set for those of the right part

    @classmethod
    def of(cls, square: Floats, tick: Tick) -> _Seedings:
        count, rows = len(square), []
        for first in range(count - 1):
            tick(1 - (1 - first / count) ** 2)
            joins_second = nearer_second(square[first], square[first + 1 :])
            np.fill_diagonal(joins_second[:, first + 1 :], True)
            rows.append(np.packbits(joins_second, axis=1))
        splits = np.concatenate(rows)
        return cls(*np.triu_indices(count, 1), np.arange(len(splits)), splits).within(np.arange(count))

    def within(self, members: Ints) -> _Seedings:
        inside = np.zeros(8 * self.splits.shape[1], dtype=np.bool_)
        inside[members] = True
        pairs = np.flatnonzero(inside.take(self.first) & inside.take(self.second))
        inherited = self.split_of_pair.take(pairs)
        first_pair = np.full(len(self.splits), len(pairs))
        np.minimum.at(first_pair, inherited, np.arange(len(pairs)))
        used = inherited[np.sort(first_pair[first_pair < len(pairs)])]

        splits = self.splits.take(used, axis=0)
        byte, bit = divmod(int(members[0]), 8)
        splits[splits[:, byte] & (128 >> bit) > 0] ^= 255  # the lowest-numbered member goes on the left
        splits &= np.packbits(inside)
        _, earliest, same = np.unique(splits.view(f"V{splits.shape[1]}").ravel(), True, True)
        renumbered = np.empty(len(self.splits), dtype=np.int64)
        renumbered[used] = earliest.argsort().argsort()[same]
        first, second = self.first.take(pairs), self.second.take(pairs)
        return _Seedings(first, second, renumbered.take(inherited), splits[np.sort(earliest)])

    def seeds(self, split: int) -> tuple[int, int]:
        pair = (self.split_of_pair == split).argmax()
        return int(self.first[pair]), int(self.second[pair])

    def sides(self, splits: Ints | slice) -> Mask:
        return np.unpackbits(self.splits[splits], axis=1).view(np.bool_)


def _gains(seedings: _Seedings, members: Ints, products: Floats, tick: Tick) -> Floats:
    """M(C) − M(A) − M(B) for each split, or −∞ where it is proved not to be among the best few.

    With u the indicator of B less its mean, and G the members' inner products, the gain is u·Gu / u·u.
    That form subtracts no large moments, so equal gains stay tied.
    """
    count, size = len(seedings.splits), len(members)
    gains = np.full(count, -np.inf)
    bounds = _bounds(seedings, members, products, tick) if count > 16 * size else np.full(count, np.inf)
    hopeful, bar = np.argsort(-bounds), -np.inf
    for batch in batches(count, size):
        splits = hopeful[batch]
        if bounds[splits[0]] < bar:
            break
        tick(0.5 + 0.5 * batch.start / count)
        contrasts = seedings.sides(splits).take(members, axis=1).astype(np.float64)
        shares = contrasts.mean(axis=1)
        contrasts -= shares[:, None]
        gains[splits] = np.vecdot(contrasts @ products, contrasts) / np.vecdot(contrasts, contrasts)
        if len(splits) >= CANDIDATES_KEPT:
            bar = max(bar, np.sort(gains[splits])[-CANDIDATES_KEPT])
    return gains


def _bounds(seedings: _Seedings, members: Ints, products: Floats, tick: Tick) -> Floats:
    """Upper bounds on the gains: exact along the leading principal axes, and generous along the others."""
    values, vectors = np.linalg.eigh(products)
    leading, axes = values[-_BOUNDING_AXES:], vectors[:, -_BOUNDING_AXES:]
    columns = np.zeros((8 * seedings.splits.shape[1], 1 + len(leading)))
    columns[members] = np.column_stack([np.ones(len(members)), axes - axes.mean(axis=0)])
    bounds = np.empty(len(seedings.splits))
    for batch in batches(len(bounds), len(columns)):
        tick(0.5 * batch.start / len(bounds))
        sums = seedings.sides(batch).astype(np.float64) @ columns
        sizes = sums[:, 0]
        bounds[batch] = sums[:, 1:] ** 2 @ (leading - leading[0]) / (sizes * (1 - sizes / len(members)))
    bounds += leading[0] + 1e-9 * np.abs(values).max()
    return bounds
