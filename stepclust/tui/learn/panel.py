"""The lesson's panel: a page, its task, and the keys to press next."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from textual import events

from stepclust.course.attempt import Attempt
from stepclust.course.progress import SOLVED
from stepclust.course.prose import folded, laid_out
from stepclust.course.tasks import ChoiceTask, Task
from stepclust.document.blocks import Block, Paragraph
from stepclust.document.spans import Line, Span, line_width
from stepclust.document.symbols import ascii_symbols, spelled, spelling
from stepclust.panes.chrome import framed
from stepclust.text import clip
from stepclust.tui.learn.answer import Answer
from stepclust.tui.learn.prompts import Prompt
from stepclust.tui.lines import LinesView

_SNUG_ROWS = 7  # under the explorer, a page keeps its blank lines only if it is this short with them
_ASCII_MARKS = {"✓": "+", "·": "."}  # a page has one cell, and its sign must differ from that of the current page


class Row(NamedTuple):
    line: Line
    action: str = ""


class Sheet(NamedTuple):
    """All that the panel shows. `marks` has a sign for each page."""

    lesson: str
    marks: Sequence[Span]
    page: int
    attempt: Attempt
    answer: Answer
    notes: Sequence[Line]
    prompts: Sequence[Prompt]
    ascii_only: bool


class _Column(NamedTuple):
    """Symbols are spelled before wrapping, since that makes them longer."""

    cells: int
    ascii_only: bool

    def hanging(self, sign: Span, line: Line, action: str = "") -> list[Row]:
        head = spelled([sign], spelling(self.ascii_only))
        indent = line_width(head)
        parts = folded(line, self.cells - indent, 0, spelling(self.ascii_only))
        return [Row([(" " * indent, ""), *part] if place else head + part, action) for place, part in enumerate(parts)]

    def prose(self, text: Iterable[Block], gaps: bool) -> list[Row]:
        return list(map(Row, laid_out(text, self.cells, gaps, spelling(self.ascii_only))))


def _options(task: ChoiceTask, answer: Answer, column: _Column) -> list[Row]:
    rows: list[Row] = []
    for place, option in enumerate(task.options):
        chosen = answer.active and place == answer.option
        line = [(text, f"{role} current") for text, role in option] if chosen else option
        rows += column.hanging(("● ", "current") if chosen else ("○ ", "dim"), line, f"pick({place})")
    return rows


def _open_task(task: Task, sheet: Sheet, column: _Column, roomy: bool) -> list[list[Row]]:
    attempt, answer = sheet.attempt, sheet.answer
    parts = [column.hanging(("? ", "title"), task.question)]
    if isinstance(task, ChoiceTask):
        parts.append(_options(task, answer, column))
    elif answer.exists:
        sign, *typed = answer.line()
        parts.append(column.hanging(sign, typed, "write"))
    hints = list(enumerate(task.hints[: attempt.hints], 1))
    for count, hint in hints if roomy else [] if attempt.mark or attempt.checking else hints[-1:]:
        parts.append(column.hanging(("! ", "cut"), [(f"Hint {count}: ", "cut"), *hint]))
    if attempt.checking is not None:
        parts.append(column.hanging(("… ", "cut"), [("Running it and checking it.", "cut")]))
    elif attempt.mark:
        parts.append(column.hanging(("✗ ", "bad"), attempt.mark.remark))
    return parts


def _done_task(task: Task, attempt: Attempt, column: _Column) -> list[list[Row]]:
    solved, words = attempt.outcome == SOLVED, task.words(task.solution if attempt.given is None else attempt.given)
    verdict: Line = [("Right: " if solved else "Solution: ", "good strong" if solved else "cut"), (words, "strong")]
    if attempt.mark and attempt.mark.remark:
        verdict += [(" " if words.endswith(".") else ". ", ""), *attempt.mark.remark]
    question = [(text, "dim") for text, _ in task.question]
    sign = ("✓ ", "good") if solved else ("→ ", "cut")
    return [column.hanging(("? ", "dim"), question), column.hanging(sign, verdict)]


def page_rows(sheet: Sheet, cells: int, roomy: bool, gaps: bool) -> list[Row]:
    """Without room, a task that is done gives the place of its introduction to its conclusion."""
    attempt, page, column = sheet.attempt, sheet.attempt.page, _Column(cells, sheet.ascii_only)
    parts = [column.prose(page.text, gaps)] * (roomy or not attempt.outcome)
    if page.task and attempt.outcome:
        parts += _done_task(page.task, attempt, column)
        parts.append(column.prose(page.conclusion, gaps))
    elif page.task:
        parts += _open_task(page.task, sheet, column, roomy)
    parts += [column.prose([Paragraph(note)], gaps) for note in sheet.notes]
    return [row for part in filter(None, parts) for row in [Row([])] * gaps + part][gaps:]


class Panel(LinesView):
    """Framed beside the explorer, or snug under it."""

    def __init__(self) -> None:
        super().__init__()
        self.sheet: Sheet | None = None
        self.beside = self.folded = False
        self.top = self.room = self.below = 0  # rows above the view, in it, and below it
        self._targets: list[tuple[int, range, str]] = []

    def _rows(self, sheet: Sheet, width: int, height: int) -> list[Row]:
        cells = max(min(width - (4 if self.beside else 2), 100), 8)
        for roomy, gaps in [(True, True), (False, True)] if self.beside else [(False, True)]:
            rows = page_rows(sheet, cells, roomy, gaps)
            if len(rows) <= (height if self.beside else _SNUG_ROWS):
                return rows
        return page_rows(sheet, cells, False, False)

    def wanted_height(self, width: int) -> int:
        return 1 if self.folded or not self.sheet else len(self._rows(self.sheet, width, 0)) + 2

    def draw(self, width: int, height: int) -> list[Line]:
        self._targets, sheet = [], self.sheet
        if sheet is None:
            return []
        if self.folded:
            self.below = 0
            return [self._prompt_bar(sheet.prompts, width, 0, sheet.ascii_only)]
        return self._framed(sheet, width, height) if self.beside else self._snug(sheet, width, height)

    def _window(self, rows: list[Row], room: int, first: int) -> list[Line]:
        self.room = room = max(room, 1)
        self.top = max(min(self.top, len(rows) - room), 0)
        self.below = max(len(rows) - room - self.top, 0)
        shown = rows[self.top : self.top + room]
        self._targets += [(at, range(self.size.width), row.action) for at, row in enumerate(shown, first) if row.action]
        return [row.line for row in shown]

    def _prompts(self, sheet: Sheet) -> list[Prompt]:
        """While some of the page is out of view, the keys that turn pages scroll it."""
        scrolling = [Prompt(">", "more ↓", "turn(1)")] * bool(self.below)
        scrolling += [Prompt("<", "more ↑", "turn(-1)")] * bool(self.top)
        kept = [prompt for prompt in sheet.prompts if prompt.key not in {each.key for each in scrolling}]
        return [*scrolling, *kept] if self.below else [*kept[:1], *scrolling, *kept[1:]]

    def _marks(self, sheet: Sheet, cells: int, row: int, start: int) -> Line:
        """A click on one goes to its page. Too many for the room become a count."""
        if len(sheet.marks) > cells:
            return [(f"{sheet.page + 1}/{len(sheet.marks)}", "dim")]
        pitch = 1 + (2 * len(sheet.marks) <= cells)
        for page in range(len(sheet.marks)):
            self._targets.append((row, range(start + page * pitch, start + (page + 1) * pitch), f"page({page})"))
        signs = _ASCII_MARKS if sheet.ascii_only else {}
        return [(signs.get(sign, sign).ljust(pitch), role) for sign, role in sheet.marks]

    def _snug(self, sheet: Sheet, width: int, height: int) -> list[Line]:
        heading: Line = [
            ("━", "title"),
            (f" {_clipped(sheet.attempt.page.title, width // 2, sheet)} ", "tab"),
            (" ", ""),
        ]
        heading += [*self._marks(sheet, width // 5, 0, line_width(heading)), (" ", "")]
        lesson = _clipped(sheet.lesson, width - line_width(heading) - 4, sheet)
        heading += [("━" * (width - line_width([*heading, (lesson, "")]) - 3), "title"), (f" {lesson} ", "dim")]
        body = [[(" ", ""), *line] for line in self._window(self._rows(sheet, width, 0), height - 2, 1)]
        body += [[]] * (height - 2 - len(body))
        bar = self._prompt_bar(self._prompts(sheet), width, height - 1, sheet.ascii_only)
        return [spelled([*heading, ("━", "title")], spelling(sheet.ascii_only)), *body, bar]

    def _prompt_bar(self, prompts: Sequence[Prompt], width: int, row: int, ascii_only: bool) -> Line:
        line: Line = [(" ", "")]
        for place, (key, words, action) in enumerate(prompts):
            item = spelled(_prompt(key, words, place == 0), spelling(ascii_only))
            start = line_width(line)
            if start + line_width(item) <= width:
                line += [*item, ("  ", "")]
                self._targets.append((row, range(start, start + line_width(item)), action))
        return line

    def _framed(self, sheet: Sheet, width: int, height: int) -> list[Line]:
        title = folded([(sheet.attempt.page.title, "title")], width - 4, 0, spelling(sheet.ascii_only))
        lines: list[Line] = [self._marks(sheet, width - 4, 1, 2), [], *title, []]
        room = height - len(lines) - len(sheet.prompts) - 4
        lines += [*self._window(self._rows(sheet, width, room), room, len(lines) + 1), []]
        for place, (key, words, action) in enumerate(self._prompts(sheet)):
            lines.append(_prompt(key, words, place == 0))
            self._targets.append((len(lines), range(width), action))
        heading: Line = [(f" {_clipped(sheet.lesson, width - 4, sheet)} ", "tab")]
        caption = f"page {sheet.page + 1} of {len(sheet.marks)}"
        return framed(lines, heading, caption, "", width, height, 2, sheet.ascii_only)

    async def on_click(self, event: events.Click) -> None:
        for row, columns, action in self._targets:
            if action and row == event.y and event.x in columns:
                await self.screen.run_action(action)
                return

    def scroll_rows(self, rows: int) -> None:
        self.top += rows
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(1)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-1)


def _clipped(text: str, cells: int, sheet: Sheet) -> str:
    return clip(ascii_symbols(text), cells, "~") if sheet.ascii_only else clip(text, cells)


def _prompt(key: str, words: str, foremost: bool) -> Line:
    return [(f" {key} {words} ", "marked")] if foremost else [(f" {key}", "current"), (f" {words}", "dim")]
