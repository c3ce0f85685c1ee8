"""A lesson's page as lines that fit the panel: what comes before the answer, its options, and what follows it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stepclust.course.attempt import Attempt
from stepclust.course.progress import SOLVED
from stepclust.course.prose import folded, laid_out
from stepclust.course.tasks import Task
from stepclust.document.blocks import Block, Paragraph
from stepclust.document.spans import Line, Span, line_width
from stepclust.document.symbols import Spell, spelled
from stepclust.tui.learn.prompts import TYPED


class Column(NamedTuple):
    """Symbols are spelled before wrapping, since that makes them longer."""

    cells: int
    spell: Spell
    gaps: bool  # blank lines between the parts

    def hanging(self, sign: Span, line: Line) -> list[Line]:
        head = spelled([sign], self.spell)
        indent = line_width(head)
        first, *rest = folded(line, self.cells - indent, 0, self.spell)
        return [head + first, *([(" " * indent, ""), *part] for part in rest)]

    def prose(self, text: Iterable[Block]) -> list[Line]:
        return laid_out(text, self.cells, self.gaps, self.spell)

    def joined(self, parts: Iterable[list[Line]]) -> list[Line]:
        lines: list[Line] = []
        for part in filter(None, parts):
            if lines and self.gaps:
                lines.append([])
            lines += part
        return lines


class PageLayout(NamedTuple):
    before: list[Line]
    options: list[list[Line]]
    typed: bool  # there is a line to type the answer on
    after: list[Line]

    @property
    def rows(self) -> int:
        answer = 1 if self.typed else sum(map(len, self.options))
        return len(self.before) + answer + len(self.after)


def page_layout(attempt: Attempt, notes: Sequence[Line], column: Column, roomy: bool, chosen: int | None) -> PageLayout:
    """Without room, a task that is done gives the place of its introduction to its conclusion."""
    page, task = attempt.page, attempt.open_task
    before = [column.prose(page.text)] if roomy or not attempt.outcome else []
    after = [column.prose([Paragraph(note)]) for note in notes]
    if task is None:
        if page.task:
            before += [*_done(page.task, attempt, column), column.prose(page.conclusion)]
        return PageLayout(column.joined(before + after), [], False, [])
    before.append(column.hanging(("? ", "title"), task.prompt))
    after = [*_feedback(task, attempt, column, roomy), *after]
    options = [_option(option, column, place == chosen) for place, option in enumerate(task.options)]
    if not options and task.form not in TYPED:
        return PageLayout(column.joined(before + after), [], False, [])
    gap: list[Line] = [[]] if column.gaps else []
    following = column.joined(after)
    return PageLayout(column.joined(before) + gap, options, task.form in TYPED, gap + following if following else [])


def _option(option: Line, column: Column, chosen: bool) -> list[Line]:
    if chosen:
        return column.hanging(("● ", "current"), [(text, f"{role} current") for text, role in option])
    return column.hanging(("○ ", "dim"), option)


def _feedback(task: Task, attempt: Attempt, column: Column, roomy: bool) -> list[list[Line]]:
    """Without room, only the latest hint or remark."""
    hints = list(enumerate(task.hints[: attempt.hints], 1))
    if not roomy:
        hints = [] if attempt.mark or attempt.checking else hints[-1:]
    parts = [column.hanging(("! ", "cut"), [(f"Hint {count}: ", "cut"), *hint]) for count, hint in hints]
    if attempt.checking is not None:
        parts.append(column.hanging(("… ", "cut"), [("Running it and checking it.", "cut")]))
    elif attempt.mark:
        parts.append(column.hanging(("✗ ", "bad"), attempt.mark.remark))
    return parts


def _done(task: Task, attempt: Attempt, column: Column) -> list[list[Line]]:
    words = task.words(task.solution if attempt.given is None else attempt.given)
    sign, verdict = ("→ ", "cut"), [("Solution: ", "cut"), (words, "strong")]
    if attempt.outcome == SOLVED:
        sign, verdict = ("✓ ", "good"), [("Right: ", "good strong"), (words, "strong")]
    if attempt.mark and attempt.mark.remark:
        verdict += [(" " if words.endswith(".") else ". ", ""), *attempt.mark.remark]
    return [column.hanging(("? ", "dim"), [(text, "dim") for text, _ in task.prompt]), column.hanging(sign, verdict)]
