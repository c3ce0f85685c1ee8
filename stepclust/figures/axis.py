"""A scale of heights along a number of cells, with round ticks."""

import math
from dataclasses import dataclass

_FINEST_STEP = 1e-300  # a smaller one could underflow
_ROUND_OFF = 1e-9  # so that 0.3 / 0.1 counts as 3 steps


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    cells: int

    def cell(self, value: float) -> int:
        span = self.high - self.low
        return min(max(round((value - self.low) / span * (self.cells - 1)), 0), self.cells - 1) if span else 0

    def value(self, cell: int) -> float:
        return self.low + (self.high - self.low) * cell / max(self.cells - 1, 1)

    def ticks(self, apart: int) -> list[tuple[int, str]]:
        """Cells and their labels, at least `apart` cells from each other."""
        least = (self.high - self.low) * apart / max(self.cells - 1, 1)
        if least <= _FINEST_STEP:
            return [(0, f"{self.low:g}")]
        unit = 10.0 ** math.floor(math.log10(least))
        step = next(unit * factor for factor in (1, 2, 2.5, 5, 10) if unit * factor >= least * (1 - _ROUND_OFF))
        places = range(math.ceil(self.low / step - _ROUND_OFF), math.floor(self.high / step + _ROUND_OFF) + 1)
        return [(self.cell(place * step), f"{place * step:g}") for place in places]
