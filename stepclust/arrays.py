"""Array types and the tolerance that the whole product shares."""

from typing import TypeVar

import numpy as np

Floats = np.ndarray[tuple[int, ...], np.dtype[np.float64]]
Ints = np.ndarray[tuple[int, ...], np.dtype[np.int64]]

Number = TypeVar("Number", float, Floats)

# Values this close, relatively, are tied; so round-off neither breaks a tie nor makes an inversion.
TOLERANCE = 1e-12


def tie_limit(value: Number) -> Number:
    """The largest number that is tied with `value`."""
    return value + TOLERANCE * abs(value)


def differences(first: Floats | float, second: Floats | float) -> Floats:
    """`first` − `second`, and 0 rather than round-off where they are tied."""
    tied = np.maximum(first, second) <= tie_limit(np.minimum(first, second))
    return np.where(tied, 0.0, np.subtract(first, second))
