"""The range and the ticks of a plot's axis."""

from stepclust.arrays import TOLERANCE, Floats
from stepclust.figures.axis import Axis

_NARROWEST = 1e-290  # dividing by a smaller span could overflow


def padded_range(values: Floats, margin: float) -> tuple[float, float]:
    """From the least to the greatest, and this share of the span beyond each. Never empty."""
    low, high = float(values.min()), float(values.max())
    if high - low <= max(TOLERANCE * abs(high), _NARROWEST):
        if margin:
            low -= abs(low) or 1
        return low, high + (abs(high) or 1)
    return low - margin * (high - low), high + margin * (high - low)


def ticks(low: float, high: float, most: int, *, whole: bool = False) -> dict[float, str]:
    """Round values within the range, at most `most` steps apart, with their labels."""
    labels = [label for _, label in Axis(low, high, most + 1).ticks(1)]
    return {float(label): label for label in labels if not whole or float(label).is_integer()}
