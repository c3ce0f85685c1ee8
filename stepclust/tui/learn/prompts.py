"""The keys that the lesson offers at each moment. The first is the one to press next."""

from __future__ import annotations

from typing import NamedTuple

from stepclust.course.attempt import Attempt
from stepclust.course.tasks import CutTask
from stepclust.tui.learn.answer import Answer


class Prompt(NamedTuple):
    key: str
    words: str
    action: str = ""  # what a click on it does


def prompts(attempt: Attempt, answer: Answer, in_scene: bool, onward: str, back: bool, folded: bool) -> list[Prompt]:
    """`onward` says where turning the page leads."""
    task, letters = attempt.open_task, answer.borrowed is not None  # whether letters are keys and not text
    restore = [Prompt("r", "back to the scene", "restore")] * (letters and not in_scene)
    forward = Prompt(">", "skip" if task else onward, "turn(1)")
    if task is None:
        offered = [forward, *restore, *[Prompt("w", "try again", "write")] * bool(attempt.outcome)]
    else:
        hint = Prompt("h" if letters else "!", "hint" if attempt.hints < len(task.hints) else "solution", "hint")
        escape = [Prompt("esc", "explore", "leave")] * answer.active
        answering = [_answering(attempt, answer), hint, *escape, *restore]
        offered = [*(answering if answer.exists or in_scene else [*restore, hint]), forward]
    offered += [Prompt("<", "back", "turn(-1)")] * back
    fold = [Prompt("x", "show the lesson" if folded else "hide", "fold")] * letters
    return fold + offered if folded else offered + fold


def _answering(attempt: Attempt, answer: Answer) -> Prompt:
    if answer.active:
        return Prompt(*(("↑↓", "choose, then enter") if answer.options else ("type", "it, then enter")), "submit")
    if answer.exists:
        return Prompt("w", "answer", "write")
    if isinstance(attempt.open_task, CutTask):
        return Prompt("←→", "move the cut, then enter", "submit")
    return Prompt("←↑↓→", "find the cell, then enter")
