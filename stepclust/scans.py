"""Passes over arrays that the divisive methods and moving centres share."""

from collections.abc import Iterator

import numpy as np

from stepclust.arrays import EXACT, Floats, RoundOff, tie_floor

Mask = np.ndarray[tuple[int, ...], np.dtype[np.bool_]]

_CELLS_AT_ONCE = 1 << 17


def tied_with_largest(values: Floats, round_off: RoundOff = EXACT) -> Mask:
    return values >= tie_floor(float(values.max()), round_off)


def first_largest(values: Floats, round_off: RoundOff = EXACT) -> int:
    return int(tied_with_largest(values, round_off).argmax())


def batches(rows: int, width: int) -> Iterator[slice]:
    """Slices of `rows`, each small enough to stay in the processor's cache."""
    step = max(_CELLS_AT_ONCE // width, 1)
    return (slice(start, start + step) for start in range(0, rows, step))
