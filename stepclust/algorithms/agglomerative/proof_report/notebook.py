"""A verdict that gives its whole report when printed, and in a notebook."""

from dataclasses import dataclass

from stepclust.algorithms.agglomerative.proof import verdict
from stepclust.algorithms.agglomerative.proof.observed import Observed
from stepclust.algorithms.agglomerative.proof_report.runs import run_report
from stepclust.algorithms.agglomerative.proof_report.verdict import verdict_report
from stepclust.document.blocks import Block
from stepclust.document.formats import render


@dataclass(frozen=True, repr=False)
class Verdict(verdict.Verdict):
    observed: Observed | None = None  # what happened on the data, if any was given

    def report(self) -> list[Block]:
        return [*verdict_report(self), *(run_report(self.observed) if self.observed else ())]

    def __str__(self) -> str:
        return "".join(render(self.report(), "text")).rstrip()

    def _repr_markdown_(self) -> str:
        return "".join(render(self.report(), "markdown"))
