"""Batagelj's proof that his conditions suffice, line by line with one strategy's numbers."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from stepclust.algorithms.agglomerative.proof.claims import Point
from stepclust.algorithms.agglomerative.proof.notation import exact
from stepclust.algorithms.agglomerative.proof.verdict import Verdict
from stepclust.algorithms.agglomerative.strategy.coefficients import Coefficients


@dataclass(frozen=True)
class ProofLine:
    """A line of the proof, which reads on from d(k, i∪j). `condition` is "i", "ii", "iii", or empty for none."""

    general: str
    numbers: str
    reason: str
    condition: str = ""
    breaks: bool = False


def proof_point(verdict: Verdict) -> Point:
    """The smallest failing sizes, or else single elements, with 0 for any free parameter."""
    point = verdict.failure.point if verdict.failure else None
    return point or Point(parameters=dict.fromkeys(sorted(verdict.strategy.parameters), Fraction(0)))


def proof_lines(verdict: Verdict, point: Point | None = None) -> list[ProofLine]:
    """The proof at `point`, by default `proof_point`. Empty if the strategy divides by zero there."""
    point = point or proof_point(verdict)
    try:
        return lines_for(verdict.strategy.substitute(point.parameters).at(*point.sizes))
    except ZeroDivisionError:
        return []


def lines_for(coefficients: Coefficients) -> list[ProofLine]:
    """The proof for these coefficients. The farther of i and j is given the smaller α; the other case follows."""
    alpha1, alpha2, beta, gamma = coefficients
    slacks = coefficients.slacks()
    sides = [("d(k,i)", "α₁", alpha1), ("d(k,j)", "α₂", alpha2)]
    (far, far_symbol, far_alpha), (near, near_symbol, near_alpha) = sorted(sides, key=lambda side: side[2])

    def step(
        general: str, numbers: str, condition: str, fact: str, value: Fraction, bound: int, also: str
    ) -> ProofLine:
        breaks = slacks[condition] < 0
        test = f"{fact} = {exact(value)} {'<' if breaks else '≥'} {bound}"
        reason = f"needs ({condition}), but {test}" if breaks else f"by ({condition}): {test}, and {also}"
        return ProofLine(f"≥ {general}", f"≥ {numbers}", reason, condition, breaks)

    total = alpha1 + alpha2
    return [
        ProofLine(
            f"= ({far_symbol}+γ)·{far} + ({near_symbol}−γ)·{near} + β·d(i,j)",
            "= " + _sum((far_alpha + gamma, far), (near_alpha - gamma, near), (beta, "d(i,j)")),
            f"if {far} ≥ {near}; the other case is {'the same' if alpha1 == alpha2 else 'easier'}",
        ),
        step(
            f"(α₁+α₂)·{near} + β·d(i,j)",
            _sum((total, near), (beta, "d(i,j)")),
            "i",
            f"{far_symbol}+γ",
            far_alpha + gamma,
            0,
            f"{far} ≥ {near}",
        ),
        step("(α₁+α₂+β)·d(i,j)", _sum((total + beta, "d(i,j)")), "ii", "α₁+α₂", total, 0, f"{near} ≥ d(i,j)"),
        step("d(i,j)", "d(i,j)", "iii", "α₁+α₂+β", total + beta, 1, "d(i,j) ≥ 0"),
    ]


def _sum(*terms: tuple[Fraction, str]) -> str:
    text = " + ".join(f"{exact(weight)}·{distance}" for weight, distance in terms if weight)
    return text.replace("+ −", "− ") or "0"
