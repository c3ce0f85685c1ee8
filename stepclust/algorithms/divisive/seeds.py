"""The search of the divisive 2nd order moment method: every pair of members seeds a split."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from stepclust.algorithms.divisive.steps import Candidate, Weighing, nearer_second
from stepclust.arrays import Floats, Ints, RoundOff, tie_floor
from stepclust.data.matrix import Distances, inner_products
from stepclust.scans import Mask, batches, first_largest, tied_with_largest
from stepclust.stepping.watching import Tick

Bits = np.ndarray[tuple[int, ...], np.dtype[np.uint8]]

CANDIDATES_KEPT = 5
# Bounds use each axis with this share of the first one's inertia. With fewer, they rule out too few splits.
_LEADING_SHARE = 0.1
# Bounds pay for themselves from this many splits for each member.
_SPLITS_PER_MEMBER = 16
_SPLITS_AT_ONCE = 512
_EIGENVALUE_ROUND_OFF = 1e-9


class SeedSearch:
    def __init__(self, distances: Distances, tick: Tick) -> None:
        square = distances.square()
        self.squares, self.round_off, self.tick = square**2, distances.round_off, tick
        self.seedings = {0: _Seedings.of(square, self.round_off, tick)}  # by each cluster's lowest-numbered element

    def height(self, members: Ints) -> float:
        """The moment M(C)."""
        return float(self._block(members).sum()) / (2 * len(members))

    def split(self, members: Ints) -> tuple[Ints, Ints, Weighing]:
        """Of the splits that the pairs of seeds give, take the one that gains most."""
        seedings = self.seedings.pop(int(members[0]))
        round_off = self.round_off.of_squares(len(members))
        gains = _gains(seedings, members, inner_products(self._block(members)), round_off, self.tick)
        ties = int(tied_with_largest(gains, round_off).sum()) - 1

        ranked, best = [], []
        for _ in range(min(CANDIDATES_KEPT, len(gains))):
            ranked.append(first_largest(gains, round_off))
            best.append(Candidate(seedings.seeds(ranked[-1]), float(gains[ranked[-1]])))
            gains[ranked[-1]] = -np.inf

        goes_right = seedings.sides(np.array(ranked[:1]), members)[0]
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
    def of(cls, square: Floats, round_off: RoundOff, tick: Tick) -> _Seedings:
        count, rows = len(square), []
        for first in range(count - 1):
            tick(1 - (1 - first / count) ** 2)
            joins_second = nearer_second(square[first], square[first + 1 :], round_off)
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

    def sides(self, splits: Ints | slice, members: Ints) -> Mask:
        """A row for each split: which of the members go right."""
        sides: Mask = np.unpackbits(self.splits[splits], axis=1).view(np.bool_)
        if members[-1] == len(members) - 1:  # as in the first and dearest split, where there is nobody to leave out
            return sides[:, : len(members)]
        return sides.take(members, axis=1)


def _gains(seedings: _Seedings, members: Ints, products: Floats, round_off: RoundOff, tick: Tick) -> Floats:
    """M(C) − M(A) − M(B) for each split, or −∞ where it is proved not to be among the best few.

    With u the indicator of B less its mean, and G the members' inner products, the gain is u·Gu / u·u.
    That form subtracts no large moments, so equal gains stay tied.
    """
    count, size = len(seedings.splits), len(members)
    gains = np.full(count, -np.inf)
    bounds = _bounds(seedings, members, products, tick) if count > _SPLITS_PER_MEMBER * size else np.full(count, np.inf)
    hopeful, bar = np.argsort(-bounds), -np.inf
    for batch in batches(count, size):
        splits = hopeful[batch]
        if bounds[splits[0]] < bar:
            break
        tick(0.5 + 0.5 * batch.start / count)
        contrasts = seedings.sides(splits, members).astype(np.float64)
        shares = contrasts.mean(axis=1)
        contrasts -= shares[:, None]
        gains[splits] = np.vecdot(contrasts @ products, contrasts) / np.vecdot(contrasts, contrasts)
        if len(splits) >= CANDIDATES_KEPT:
            bar = max(bar, tie_floor(np.sort(gains[splits])[-CANDIDATES_KEPT], round_off))
    return gains


def _bounds(seedings: _Seedings, members: Ints, products: Floats, tick: Tick) -> Floats:
    """Upper bounds on the gains: nearly exact along the leading principal axes, and generous along the others.

    The sums are in single precision, which is twice as quick, and the bounds allow for its round-off.
    """
    values, vectors = np.linalg.eigh(products)
    scale, size = float(np.abs(values).max()) or 1.0, len(members)
    leading = values > _LEADING_SHARE * scale
    others = float(values[~leading].max(initial=0))  # no direction gains more than this, apart from those axes
    axes = (vectors - vectors.mean(axis=0))[:, leading] * np.sqrt((values[leading] - others) / scale)
    error = 2 * size * np.finfo(np.float32).eps * np.linalg.norm(axes)
    columns = np.column_stack([np.ones(size), axes]).astype(np.float32)

    bounds = np.empty(len(seedings.splits))
    for start in range(0, len(bounds), _SPLITS_AT_ONCE):
        tick(0.5 * start / len(bounds))
        batch = slice(start, start + _SPLITS_AT_ONCE)
        sums = seedings.sides(batch, members).astype(np.float32) @ columns
        counts = sums[:, 0].astype(np.float64)
        along_axes = np.sqrt(np.vecdot(sums[:, 1:], sums[:, 1:]) / counts) + error
        bounds[batch] = along_axes**2 / (1 - counts / size)
    return scale * (bounds + _EIGENVALUE_ROUND_OFF) + others
