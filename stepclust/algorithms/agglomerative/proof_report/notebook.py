"""A verdict that gives its whole report when printed, and in a notebook."""

from stepclust.algorithms.agglomerative.proof import verdict
from stepclust.algorithms.agglomerative.proof_report.verdict import verdict_report
from stepclust.document.formats import render


class Verdict(verdict.Verdict):
    def __str__(self) -> str:
        return "".join(render(verdict_report(self), "text")).rstrip()

    def _repr_markdown_(self) -> str:
        return "".join(render(verdict_report(self), "markdown"))
