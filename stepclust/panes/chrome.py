"""What surrounds the panes: the title bar with its timeline, tabs and frames."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from stepclust.document.spans import Line, cropped, line_width
from stepclust.document.symbols import ascii_symbols, spelled, spelling
from stepclust.stepping.replay import Replay
from stepclust.text import clip, plural, width

_LONGEST_TIMELINE = 36


class Tab(NamedTuple):
    name: str
    key: str
    title: str


def progress_words(replay: Replay) -> str:
    run, (step, beat, cut) = replay.run, replay.position
    if cut is not None:
        return f"cut: {plural(cut, 'cluster')}"
    total = f"{run.total:,}" if run.total is not None else f"{run.available:,}+"
    marks = ".o" if replay.look.ascii_only else "·●"
    beats = "".join(marks[step > 0 and place == beat] for place in range(len(run.beats)))
    words = f"{run.noun} {step:,} of {total}" if step else f"start, {total} {run.noun}" + "s" * (total != "1")
    return words + f" {beats}" * (len(run.beats) > 1)


def title_bar(replay: Replay, cells: int, status: str) -> tuple[Line, range]:
    """The line, and the columns of its timeline."""
    run = replay.run
    right: Line = [(f" {status} " * bool(status), "current"), (f" {progress_words(replay)} ", "strong")]
    name, method = clip(run.problem.name, 24), clip(str(run.setup.method), max(cells // 4, 16))
    left: Line = [(f" {name}", "title"), (f" · {run.problem.description} · ", "dim"), (method, "strong")]
    if line_width(left) + line_width(right) > cells:
        left[1] = (" · ", "dim")
    length = min(cells - line_width(left) - line_width(right) - 2, _LONGEST_TIMELINE)
    timeline = _timeline(replay, length) if length >= 6 else []
    start = max(cells - line_width(right) - line_width(timeline), 0)
    line = [*cropped(left, 0, start), *timeline, *right]
    return [(text, f"{role} bar") for text, role in line], range(start, start + line_width(timeline))


def _timeline(replay: Replay, length: int) -> Line:
    """Inversions that have been passed show as ▼."""
    run, step = replay.run, replay.position.step
    total = run.total or run.available

    def cell(at: int) -> int:
        return round(at * (length - 1) / total)

    line = [("━", "title") if place < cell(step) else ("─", "dim") for place in range(length)]
    line[cell(run.available) + 1 :] = [(" ", "")] * (length - 1 - cell(run.available))
    for at in run.inversions(step):
        line[cell(at)] = ("▼", "bad")
    line[cell(step)] = ("●", "current")
    return line


def tab_strip(tabs: Sequence[Tab], shown: Sequence[str], active: str, cells: int) -> tuple[Line, dict[str, range]]:
    """The tabs, and each one's columns. Titles shorten to fit, the active one last."""
    for letters in 40, 7, 4, 0:
        titles = [f"{tab.key} {tab.title if tab.name in shown else tab.title[:letters]}".strip() for tab in tabs]
        if sum(width(title) + 2 for title in titles) <= cells:
            break
    line: Line = []
    places = {}
    for tab, title in zip(tabs, titles, strict=True):
        start = line_width(line)
        chosen = tab.name == active and len(tabs) > 1
        line.append((f"[{title}]", "tab") if chosen else (f" {title} ", "title" if tab.name in shown else "dim"))
        places[tab.name] = range(start, line_width(line))
    return line, places


def rule(ends: str, left: Line, right: Line, cells: int, ascii_only: bool) -> Line:
    """A frame's top or bottom edge, with words set into it."""
    start, stroke, end = list(ascii_symbols(ends) if ascii_only else ends)
    left = cropped(left, 0, max(min(line_width(left), cells - 2 - line_width(right)), 0))
    gap = stroke * (cells - 2 - line_width(left) - line_width(right))
    return cropped([(start, "frame"), *left, (gap, "frame"), *right, (end, "frame")], 0, cells)


def framed(
    content: list[Line],
    heading: Line | None,
    caption: str,
    more: str,
    width: int,
    height: int,
    margin: int,
    ascii_only: bool,
) -> list[Line]:
    """A box of exactly this size. Without a heading it has only a rule at its foot."""
    boxed, inner = heading is not None, width - 2 * margin
    side = "│|"[ascii_only] * boxed
    start, end = (side.ljust(margin), "frame"), (side.rjust(margin), "frame")
    rows = [*content, *[[]] * height][: max(height - 1 - boxed, 0)]
    lines = [[start, *cropped(spelled(line, spelling(ascii_only)), 0, inner), end] for line in rows]
    left = spelled([(f" {caption} " * bool(caption), "dim")], spelling(ascii_only))
    right = spelled([(f" more {more} " * bool(more), "cut")], spelling(ascii_only))
    lines.append(rule("╰─╯" if boxed else "───", left, right, width, ascii_only))
    return lines if heading is None else [rule("╭─╮", heading, [], width, ascii_only), *lines][:height]
