"""What the lab says about a strategy. The quick part comes first; the rest follows when it is ready."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from stepclust.algorithms.agglomerative.proof.counterexample import Counterexample
from stepclust.algorithms.agglomerative.proof.notation import exact
from stepclust.algorithms.agglomerative.proof.verdict import Verdict, check
from stepclust.algorithms.agglomerative.proof_report.proof_lines import proof_lines, proof_point
from stepclust.algorithms.agglomerative.proof_report.runs import omission_sentence
from stepclust.algorithms.agglomerative.proof_report.verdict import property_sentences, summary
from stepclust.algorithms.agglomerative.strategy.coefficients import Coefficients
from stepclust.algorithms.agglomerative.strategy.strategy import Strategy
from stepclust.document.spans import Line

_MARKS = {True: ("✓", "good"), False: ("✗", "bad"), None: ("?", "cut")}


@dataclass(frozen=True)
class Findings:
    verdict: Verdict
    report: tuple[Line, ...] = ()
    counterexample: Counterexample | None = None
    monotone_for: str = ""  # a family's range
    complete: bool = False

    @property
    def where(self) -> str:
        """The sizes and parameters at which the proof and the map take their numbers."""
        return proof_point(self.verdict).describe(self.verdict.strategy.names)

    @property
    def coefficients(self) -> Coefficients | None:
        point = proof_point(self.verdict)
        try:
            return self.verdict.strategy.substitute(point.parameters).at(*point.sizes)
        except ZeroDivisionError:
            return None

    def conditions(self) -> list[Line]:
        verdict = self.verdict
        mark, role = _MARKS[{"monotone": True, "not monotone": False}.get(verdict.verdict)]
        only = " (by Batagelj alone)" if verdict.verdict == "monotone" and verdict.milligan is False else ""
        lines: list[Line] = [[(f"{mark} {verdict.verdict}", f"{role} strong"), (only, "dim")]]
        if self.monotone_for and verdict.verdict != "monotone":
            lines = [[(f"monotone for {self.monotone_for}", "current")]]
        for condition in verdict.conditions:
            mark, role = _MARKS[condition.holds]
            slack = "" if condition.slack is None else f"slack {exact(condition.slack)}"
            if condition.point and verdict.strategy.parameters:  # each fails at a value of its own
                slack = f"at {condition.point.describe(verdict.strategy.parameters)}"
            statement = f" {f'({condition.name})':<6}{condition.statement:<17}"
            lines.append([(mark, role), (statement, "" if condition.holds else role), (slack, "dim")])
        return lines

    def proof(self) -> list[Line]:
        where = f" At {self.where}:" if self.where else ""
        lines: list[Line] = [
            [(f"The aim: d(k, i∪j) ≥ d(i,j), when i and j are closest.{where}", "dim")],
            [("d(k, i∪j)", "")],
        ]
        for line in proof_lines(self.verdict):
            mark = [("    ", ""), _MARKS[not line.breaks], (" ", "")] if line.condition else [("    ", "")]
            breaks = [("   ◀ this line breaks", "bad")] if line.breaks else []
            lines.append([(f"  {line.numbers}", "bad" if line.breaks else "strong"), *breaks])
            lines.append([*mark, (line.reason, "bad" if line.breaks else "dim")])
        return lines


def investigate(strategy: Strategy) -> Iterator[Findings]:
    """Each result says more than the one before."""
    verdict = check(strategy)
    found = Findings(verdict)
    yield found
    report: list[Line] = [[(sentence, "")] for sentence in summary(verdict)]
    if example := verdict.counterexample:
        heights = f"from {example.deciding.height:.6g} to {example.merge.height:.6g}"
        report.append(
            [(f"On {len(example.matrix)} elements it falls {heights}: ", ""), ("ctrl+r replays it.", "current")]
        )
    elif omission := omission_sentence(verdict):
        report.append([(omission, "")])
    found = replace(found, report=tuple(report), counterexample=example, monotone_for=str(verdict.range or ""))
    yield found
    if strategy.names:
        report += [[(f"Slack of ({name}): ", "dim"), (slack, "")] for name, slack in verdict.simplified.items()]
    report += [[], *([(sentence, "dim")] for sentence in property_sentences(strategy, verdict.properties))]
    yield replace(found, report=tuple(report), complete=True)
