"""What surrounds the panes: the title bar with its timeline, tabs and frames."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from stepclust.document.spans import Line, cropped, line_width
from stepclust.document.symbols import Spell, spelled
from stepclust.panes.pane import Picture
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
    words = f"{run.noun} {step:,} of {total}"
    if not step:
        words = f"start, {total} {run.noun}" + ("" if total == "1" else "s")
    if len(run.beats) == 1:
        return words
    return words + " " + "".join("●" if step and place == beat else "·" for place in range(len(run.beats)))


def title_bar(replay: Replay, cells: int, status: str) -> tuple[Line, range]:
    """The line, and the columns of its timeline."""
    run = replay.run
    right: Line = [(f" {status} " if status else "", "current"), (f" {progress_words(replay)} ", "strong")]
    name, method = clip(run.problem.name, 24), clip(run.method, max(cells // 4, 16))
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
    for letters, gap in (40, " "), (40, ""), (7, ""), (4, ""), (0, ""):
        titles = [f"{tab.key} {tab.title if tab.name in shown else tab.title[:letters]}".strip() for tab in tabs]
        if sum(width(title) + 1 + len(gap) for title in titles) + 1 <= cells:
            break
    line: Line = []
    places = {}
    for tab, title in zip(tabs, titles, strict=True):
        start = line_width(line)
        if tab.name == active and len(tabs) > 1:
            line.append((f"[{title}]", "tab"))
        else:
            opening = "" if not gap and line and line[-1][1] == "tab" else " "
            line.append((f"{opening}{title}{gap}", "title" if tab.name in shown else "dim"))
        places[tab.name] = range(start, line_width(line))
    return line, places


def _edge(ends: str, left: Line, right: Line, cells: int) -> Line:
    """A frame's top or bottom, with words set into it."""
    start, stroke, end = list(ends)
    left = cropped(left, 0, max(min(line_width(left), cells - 2 - line_width(right)), 0))
    gap = stroke * (cells - 2 - line_width(left) - line_width(right))
    return cropped([(start, "frame"), *left, (gap, "frame"), *right, (end, "frame")], 0, cells)


def framed(picture: Picture, heading: Line | None, width: int, height: int, margin: int, spell: Spell) -> list[Line]:
    """A box of exactly this size. Without a heading it has only a rule at its foot."""
    head, foot = ("╭─╮", "╰─╯") if spell is str else ("+-+", "+-+")  # spelled, these corners would be a label's elbows
    top = [] if heading is None else [_edge(head, spelled(heading, spell), [], width)]
    side, foot = ("│", foot) if top else ("", "───")
    start, end = (spell(side).ljust(margin), "frame"), (spell(side).rjust(margin), "frame")
    rows = [*picture.lines, *[[]] * height][: max(height - 1 - len(top), 0)]
    body = [[start, *cropped(spelled(line, spell), 0, width - 2 * margin), end] for line in rows]
    caption = [(spell(f" {picture.caption} "), "dim")] if picture.caption else []
    more = [(spell(f" more {picture.more} "), "cut")] if picture.more else []
    return [*top, *body, _edge(spell(foot), caption, more, width)][:height]
