"""The keys that the lesson offers at each moment. The first is the one to press next."""

from typing import NamedTuple

from stepclust.course.attempt import Attempt
from stepclust.stepping.questions import Form

TYPED = (Form.NUMBER, Form.TEXT)
IN_THE_PANEL = (*TYPED, Form.CHOICE)  # other answers are given in the explorer


class Prompt(NamedTuple):
    key: str
    words: str
    action: str = ""  # what a click on it does


_ANSWERING = {
    Form.NUMBER: Prompt("type", "it, then enter", "submit"),
    Form.TEXT: Prompt("type", "it, then enter", "submit"),
    Form.CHOICE: Prompt("↑↓", "choose, then enter", "submit"),
    Form.CUT: Prompt("←→", "move the cut, then enter", "submit"),
    Form.CELL: Prompt("←↑↓→", "find the cell, then enter"),
}


class Situation(NamedTuple):
    answering: bool  # the answer has the focus
    in_scene: bool
    onward: str  # where turning the page leads
    can_go_back: bool
    folded: bool


def prompts(attempt: Attempt, situation: Situation) -> list[Prompt]:
    task = attempt.open_task
    typing = task is not None and task.form in TYPED and situation.answering  # then letters are text, and not keys
    restore = [] if typing or situation.in_scene else [Prompt("r", "back to the scene", "restore")]
    if task is None:
        offered = [Prompt(">", situation.onward, "turn(1)"), *restore]
        if attempt.outcome:
            offered.append(Prompt("w", "try again", "write"))
    else:
        hint = Prompt("!" if typing else "h", "hint" if attempt.hints < len(task.hints) else "solution", "hint")
        if situation.answering:
            offered = [_ANSWERING[task.form], hint, Prompt("esc", "explore", "leave"), *restore]
        elif task.form in IN_THE_PANEL:
            offered = [Prompt("w", "answer", "write"), hint, *restore]
        elif situation.in_scene:
            offered = [_ANSWERING[task.form], hint]
        else:
            offered = [*restore, hint]
        offered.append(Prompt(">", "skip", "turn(1)"))
    if situation.can_go_back:
        offered.append(Prompt("<", "back", "turn(-1)"))
    if situation.folded:
        return [Prompt("x", "show the lesson", "fold"), *offered]
    return offered if typing else [*offered, Prompt("x", "hide", "fold")]


def with_scrolling(offered: list[Prompt], above: bool, below: bool) -> list[Prompt]:
    """While some of the page is out of view, the keys that turn pages scroll it."""
    if above:
        offered = [offered[0], Prompt("<", "more ↑", "turn(-1)"), *(each for each in offered[1:] if each.key != "<")]
    if below:
        offered = [Prompt(">", "more ↓", "turn(1)"), *(each for each in offered if each.key != ">")]
    return offered
