"""The one rule that tells distances from a table, for a square of numbers with NaN where it has none."""

from collections.abc import Callable, Sequence

import numpy as np

from stepclust.arrays import Floats
from stepclust.data.reading.grid import Cells
from stepclust.data.reading.options import CURRENT_RULES, ReadOptions
from stepclust.errors import InputError
from stepclust.limits import require_matrix

# Wide enough for distances worked out in single precision.
_ROUND_OFF = 5e-7
# The shape is judged on this many elements, and then checked on all of them, this many at a time.
_CORNER = 200
# When four pairs in five mirror each other, the fifth is a slip in a matrix, and no sign of a table.
_MOST = 0.8
_AS_TABLE = "or add --distance euclidean if it is a table of variables"


def _agree(first: Floats, second: Floats, floor: float) -> Cells:
    with np.errstate(invalid="ignore", over="ignore"):
        return np.asarray((first == second) | (abs(first - second) <= _ROUND_OFF * abs(first) + floor))


def perfect_scores(options: ReadOptions) -> tuple[int, ...]:
    """What a diagonal of similarities is known by: a correlation of 1, or an identity of 100%."""
    return (1, 100) if options.rules == CURRENT_RULES else (1,)


class Square:
    def __init__(self, values: Cells, options: ReadOptions) -> None:
        self.values, self.options = values, options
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
        zeroed = len(half) > 1 and not self.binary and not half.any() and np.mean(other > 0) > _MOST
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
        for top in perfect_scores(self.options):
            if _agree(self.diagonal, np.full(1, top), 0).all() and (top == 1 or len(self.values) > 2):
                return bool(self._agreement == 1 and (abs(self.known) <= top * (1 + _ROUND_OFF)).all())
        return False

    @property
    def notes(self) -> list[str]:
        return [f"each is {self.diagonal[0]:g} minus the similarity"] if self.options.similarity else []

    def is_meant_as_matrix(self, same_names: bool) -> bool:
        """Also true of a faulty matrix, which must be refused rather than clustered as a table."""
        if len(self.known) < len(self.upper) / 2:
            return False
        if same_names:
            return self._hollow or self._agreement > _MOST
        if self._hollow:
            nearly = self._agreement > _MOST or (self.known > 0).all()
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

        self._require_diagonal(name, at)
        similar = self.options.similarity
        allowed = f"at most {self.diagonal[0]:g}, as on the diagonal" if similar else "0 or more"
        flipped = self.shape == "lower triangle"
        values = self.values.T if flipped else self.values
        condensed = np.empty(count * (count - 1) // 2)
        filled = 0
        for top in range(0, count, _CORNER):
            band = np.asarray(values[top : top + _CORNER, top:], dtype=np.float64)
            mirror = np.ascontiguousarray(values[top:, top : top + _CORNER], dtype=np.float64).T
            sound = band == mirror if self.shape == "square" else ~(abs(mirror) > 0)
            if self.shape == "square" and not sound.all():
                sound = _agree(band, mirror, self.zero)
            if similar:
                band = self.diagonal[0] - band
            faults = np.triu(~(sound & (band >= -self.zero)), 1)
            if faults.any():
                row, offset = np.argwhere(faults)[0].tolist()
                cell = (top + offset, top + row) if flipped else (top + row, top + offset)
                if not band[row, offset] >= -self.zero:
                    noun = "similarity" if similar else "distance"
                    raise InputError(f"In {name}, {at(*cell)}, but every {noun} must be a number, {allowed}.")
                raise InputError(
                    f"In {name}, {at(*cell)} but {at(cell[1], cell[0])}; make the matrix symmetric, {_AS_TABLE}."
                )
            for row, distances in enumerate(band):
                np.maximum(distances[row + 1 :], 0, out=condensed[filled : filled + count - top - row - 1])
                filled += count - top - row - 1
        return condensed

    def _require_diagonal(self, name: str, at: Callable[[int, int], str]) -> None:
        if self.options.similarity:
            odd = ~(_agree(self.diagonal, self.diagonal[:1], 0) & np.isfinite(self.diagonal))
            fault = "but --similarity needs each element's similarity to itself, the same all down the diagonal"
        elif self._similarities:
            top = f"{self.diagonal[0]:g}"
            raise InputError(
                f"{name} has {top} all down its diagonal, so it is probably a similarity matrix; add --similarity to "
                f"turn each similarity s into the distance {top} − s, {_AS_TABLE}."
            )
        else:
            odd = abs(self.diagonal) > self.zero
            fault = f"but an element's distance to itself is 0; correct it, add --similarity, {_AS_TABLE}"
        if odd.any():
            row = int(odd.argmax())
            raise InputError(f"In {name}, {at(row, row)}, {fault}.")
