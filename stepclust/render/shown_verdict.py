"""A verdict that gives its whole report when printed, and in a notebook."""

from stepclust.proof import verdict
from stepclust.render.document import render
from stepclust.render.verdict import verdict_report


class Verdict(verdict.Verdict):
    def __str__(self) -> str:
        return "".join(render(verdict_report(self), "text")).rstrip()

    def _repr_markdown_(self) -> str:
        return "".join(render(verdict_report(self), "markdown"))
