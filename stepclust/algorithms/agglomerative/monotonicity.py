"""The monotonicity panel. It keeps three statements apart: this step, this run, and the strategy."""

from __future__ import annotations

from stepclust.algorithms.agglomerative import explaining as story
from stepclust.algorithms.agglomerative.run import MergeRun
from stepclust.algorithms.agglomerative.strategy.coefficients import CONDITIONS
from stepclust.document.spans import Line
from stepclust.stepping.views import Position
from stepclust.text import first_numbers, number, plural


def monotonicity_lines(run: MergeRun, position: Position, verdict: str, ascii_only: bool) -> list[Line]:
    """`verdict` is the strategy's, or empty while it is being decided."""
    merge = run.merge_at(position if position.cut is None else run.leaving(position.cut))
    lines: list[Line] = []
    if merge and merge.conditions:
        lines += story.condition_lines(merge, ascii_only)
    else:
        lines += [[(f"· {f'({name})':<6}{statement}", "dim")] for name, statement in CONDITIONS.items()]
    lines.append([])
    if merge and merge.index:
        before, now = story.told_apart(run.merges[merge.index - 1].height, merge.height)
        trend = ("✗ an inversion", "bad") if merge.inversion else ("✓", "good")
        lines.append([("Height    ", "dim"), (f"{before} → {now} ", ""), trend])
    elif merge:
        lines.append([("Height    ", "dim"), (number(merge.height), "")])
    steps = run.inversions(position.step)
    so_far = " so far" * (position.step < run.total)
    found = f"{plural(len(steps), 'inversion')}{so_far} (merge {first_numbers(steps, 2)})"
    lines.append([("This run  ", "dim"), (found, "bad") if steps else (f"no inversion{so_far}", "")])
    meanings = {"monotone": ("monotone on any data", "good"), "not monotone": ("can invert; l shows why", "bad")}
    lines.append([("Strategy  ", "dim"), meanings.get(verdict, (verdict or "…", "dim"))])
    if merge and merge.inversion:
        lines += [[], *story.cause_of_inversion(merge, run.names)]
    return lines
