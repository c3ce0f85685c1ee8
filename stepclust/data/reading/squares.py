"""The one rule that tells distances from a table, for a square of numbers with NaN where it has none."""

from collections.abc import Callable, Sequence

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.reading.grid import Cells
from stepclust.errors import InputError
from stepclust.limits import require_matrix

# Wide enough for distances worked out in single precision.
_ROUND_OFF = 5e-7
# The shape is judged on this many elements, and then checked on all of them, this many at a time.
_CORNER = 200
_AS_TABLE = "or add --distance euclidean if it is a table of variables"


def _agree(first: Floats, second: Floats, floor: float) -> Cells:
    with np.errstate(invalid="ignore", over="ignore"):
        return np.asarray((first == second) | (abs(first - second) <= _ROUND_OFF * abs(first) + floor))


class Square:
    def __init__(self, values: Cells) -> None:
        self.values = values
        corner = np.asarray(values[:_CORNER, :_CORNER], dtype=np.float64)
        pairs = np.triu_indices(len(corner), 1)
        self.upper, self.lower = corner[pairs], corner.T[pairs]
        both = np.concatenate([self.upper, self.lower])
        self.known = both[~np.isnan(both)]
        sizes = np.sort(abs(self.known[(self.known != 0) & np.isfinite(self.known)]))
        self.zero = _ROUND_OFF * float(sizes[(len(sizes) - 1) // 2]) if len(sizes) else 0.0
        self.diagonal = np.asarray(values.diagonal(), dtype=np.float64)
        self.binary = bool(((self.known == 0) | (self.known == 1)).all())
        self.shape = "square"
        if self._is_unused(self.upper, self.lower):
            self.shape = "lower triangle"
        elif self._is_unused(self.lower, self.upper):
            self.shape = "upper triangle"

    def _is_unused(self, half: Floats, other: Floats) -> bool:
        zeroed = len(half) > 1 and not self.binary and not half.any() and np.mean(other > 0) > 0.8
        return bool(zeroed or np.isnan(half).all())

    @property
    def zero_filled(self) -> bool:
        """Whether it is a triangle only because the other half is zeros, as a table's may be."""
        return self.shape != "square" and len(self.known) == 2 * len(self.upper)

    @property
    def _agreement(self) -> float:
        """The share of pairs of cells that mirror each other."""
        if self.shape != "square":
            return 1.0
        same = _agree(self.upper, self.lower, self.zero) | np.isnan(self.upper) | np.isnan(self.lower)
        return float(same.mean())

    @property
    def _hollow(self) -> bool:
        return not (abs(self.diagonal) > self.zero).any()

    @property
    def _similarities(self) -> bool:
        ones = _agree(self.diagonal, np.ones(1), 0).all()
        return bool(ones and self._agreement == 1 and (abs(self.known) <= 1 + _ROUND_OFF).all())

    def is_meant_as_matrix(self, same_names: bool) -> bool:
        """Also true of a faulty matrix, which must be refused rather than clustered as a table."""
        if len(self.known) < len(self.upper) / 2:
            return False
        if same_names:
            return self._hollow or self._agreement > 0.8
        if self._hollow:
            nearly = self._agreement > 0.8 or (self.known > 0).all()
            return bool(self._agreement == 1 or (nearly and not self.binary))
        # One mistake on the diagonal, among distances that mirror each other.
        slip = len(self.values) > 2 and np.count_nonzero(self.diagonal) == 1 and self._agreement == 1
        return not self.binary and (self._similarities or (slip and self.shape == "square"))

    def condensed(self, name: str, labels: Sequence[str], spell: Callable[[int, int], str]) -> Floats:
        """The distances, read a band at a time so that a mapped file is never copied whole."""
        count = len(self.values)
        require_matrix(count)

        def at(row: int, column: int) -> str:
            return f"row {labels[row]}, column {labels[column]} has {spell(row, column)}"

        if self._similarities:
            raise InputError(
                f"{name} has ones on its diagonal, so it is probably a similarity matrix; turn each "
                f"similarity s into the distance 1 − s, {_AS_TABLE}."
            )
        for row in np.flatnonzero(abs(self.diagonal) > self.zero).tolist():
            raise InputError(
                f"In {name}, {at(row, row)}, but an element's distance to itself is 0; correct it, {_AS_TABLE}."
            )
        flipped = self.shape == "lower triangle"
        values = self.values.T if flipped else self.values
        condensed = np.empty(count * (count - 1) // 2)
        filled = 0
        for top in range(0, count, _CORNER):
            band = np.asarray(values[top : top + _CORNER, top:], dtype=np.float64)
            mirror = np.ascontiguousarray(values[top:, top : top + _CORNER], dtype=np.float64).T
            sound = band == mirror if self.shape == "square" else ~(abs(mirror) > 0)
            if np.triu(~(sound & (band >= 0)), 1).any():
                if self.shape == "square":
                    sound = _agree(band, mirror, self.zero)
                faults = np.argwhere(np.triu(~(sound & (band >= -self.zero)), 1))
                for row, offset in faults[:1].tolist():
                    cell = (top + offset, top + row) if flipped else (top + row, top + offset)
                    if not band[row, offset] >= -self.zero:
                        raise InputError(f"In {name}, {at(*cell)}, but every distance must be a number, 0 or more.")
                    raise InputError(
                        f"In {name}, {at(*cell)} but {at(*cell[::-1])}; make the matrix symmetric, {_AS_TABLE}."
                    )
            for row, distances in enumerate(band):
                np.maximum(distances[row + 1 :], 0, out=condensed[filled : filled + count - top - row - 1])
                filled += count - top - row - 1
        return condensed
