"""What can be asked about a strategy at all sizes, and what comes back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from stepclust.algorithms.agglomerative.proof.notation import exact, rounded, typeset
from stepclust.algorithms.agglomerative.strategy.strategy import Strategy
from stepclust.formula import EXACT, SIZES, Algebra

# Given values for a strategy's names, the quantities that are claimed never to be negative.
Slacks = Callable[[Mapping[str, Any], Algebra], Iterable[Any]]


@dataclass(frozen=True)
class Point:
    """Cluster sizes, and values for any free parameters. `rounded` says that the true values are irrational."""

    sizes: tuple[int, ...] = (1, 1, 1)
    parameters: Mapping[str, Fraction] = field(default_factory=dict, hash=False)
    rounded: bool = False

    @property
    def values(self) -> dict[str, Fraction]:
        return {**dict(zip(SIZES, map(Fraction, self.sizes), strict=True)), **self.parameters}

    def describe(self, names: Iterable[str] | None = None) -> str:
        """'nᵢ = 1, nₖ = 3', for these names or for all."""
        return ", ".join(
            f"{typeset(name)} ≈ {rounded(value)}"
            if self.rounded and name not in SIZES
            else f"{typeset(name)} = {exact(value)}"
            for name, value in self.values.items()
            if names is None or name in names
        )


@dataclass(frozen=True)
class Claim:
    """That no slack is negative wherever it is defined; with `defined`, also that nothing divides by zero."""

    slacks: Slacks
    defined: bool = False

    def slack_at(self, point: Point) -> Fraction:
        """The smallest slack at this point. Raises ZeroDivisionError."""
        return Fraction(min(self.slacks(point.values, EXACT), default=0))

    def fails_at(self, point: Point) -> bool:
        try:
            return self.slack_at(point) < 0
        except ZeroDivisionError:
            return self.defined


def monotonicity(strategy: Strategy, *, defined: bool = False) -> Claim:
    """That all three of Batagelj's conditions hold."""
    return Claim(lambda values, algebra: strategy.evaluate(values, algebra).slacks(algebra).values(), defined)


@dataclass(frozen=True)
class Finding:
    """The answer to a claim. `holds` is None if it was neither proved nor refuted. `how` says what was done."""

    holds: bool | None
    how: str
    point: Point | None = None  # where it fails
    smallest: bool = False  # whether no smaller sizes fail, by their total and then in the order nᵢ, nⱼ, nₖ


def all_hold(answers: Iterable[bool | None]) -> bool | None:
    """Three-valued `all`: one False settles it, and otherwise one None leaves it open."""
    found = set(answers)
    if False in found:
        return False
    return None if None in found else True
