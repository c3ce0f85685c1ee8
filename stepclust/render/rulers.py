"""The range and the ticks of a plot's axis."""

import math

from stepclust.arrays import TOLERANCE, Floats


def padded_range(values: Floats, margin: float) -> tuple[float, float]:
    """From the least to the greatest, and this share of the span beyond each. Never empty."""
    low, high = float(values.min()), float(values.max())
    if high - low <= max(TOLERANCE * abs(high), 1e-300):
        return (low - (abs(low) or 1), high + (abs(high) or 1)) if margin else (low, high + (abs(high) or 1))
    return low - margin * (high - low), high + margin * (high - low)


def ticks(low: float, high: float, most: int, *, whole: bool = False) -> dict[float, str]:
    """Round values within the range, at most `most` steps apart, with their labels."""
    least = max((high - low) / most, 1 if whole else 0)
    power = math.floor(math.log10(least))
    step = next(factor * 10.0**power for factor in (1, 2, 5, 10) if factor * 10.0**power >= least * (1 - 1e-9))
    places = math.floor(math.log10(step) + 1e-9)
    values = [step * place for place in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    style = f".{max(-places, 0)}f" if -5 <= places <= 5 else ".6g"
    return {value: format(value, style) if value else "0" for value in values}
