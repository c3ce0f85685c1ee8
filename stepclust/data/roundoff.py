"""Telling real differences from the noise in a number's last digits."""

import numpy as np

from stepclust.arrays import Floats

# About ten steps of a double. 0.30000000000000004 is one step from 0.3.
ROUND_OFF = 2e-15


def spans(values: Floats, axis: int = 0) -> Floats:
    """The range of each column, or of each row for axis 1. It is 0 where the values differ only by round-off."""
    low, high = np.fmin.reduce(values, axis=axis), np.fmax.reduce(values, axis=axis)
    noise = ROUND_OFF * np.maximum(abs(low), abs(high))
    return np.where(high - low > noise, high - low, 0.0)


def clear_noise(squares: Floats, noise: Floats) -> None:
    """Set to 0 the squared distances between points that are no further apart than their `noise` together."""
    if squares.min() > (2 * noise.max()) ** 2:
        return
    end = 0
    for first in range(len(noise) - 1):
        later = noise[first + 1 :]
        start, end = end, end + len(later)
        row = squares[start:end]
        row[row <= (noise[first] + later) ** 2] = 0
