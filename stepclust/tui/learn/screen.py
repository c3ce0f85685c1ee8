"""A lesson beside the live explorer."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import Any

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from stepclust.course.attempt import Attempt, Judged
from stepclust.course.library import course
from stepclust.course.pages import Pages
from stepclust.course.progress import SHOWN, SOLVED, Progress
from stepclust.course.tasks import CutTask, PairTask, StrategyTask
from stepclust.document.spans import Line, Span
from stepclust.text import listing, plural, printable
from stepclust.tui.explorer.screen import ExplorerScreen
from stepclust.tui.learn.answer import Answer
from stepclust.tui.learn.panel import Panel, Sheet
from stepclust.tui.learn.prompts import prompts
from stepclust.tui.learn.stage import Stage
from stepclust.tui.lines import ascii_terminal
from stepclust.tui.page import Page

_PANEL_COLUMNS = 44
_LEAST_EXPLORER = (80, 11)
_PAGES = "Next, or previous, page of the lesson; so do . and , outside an answer"
_MARKS = {SOLVED: ("✓", "good"), SHOWN: ("✓", "dim")}


_key = partial(Binding, show=False)


def _in_background(judge: Callable[[], Judged]) -> asyncio.Future[Judged]:
    """Not a Textual thread worker: quitting would wait for its proof."""
    future: Future[Judged] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(judge())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(future)


class LessonScreen(Page):
    SPARE_KEYS = ExplorerScreen.SPARE_KEYS
    ABOUT = (
        "The lesson's panel always names the key to press next, and a click on it does the same. In its row of "
        "pages, ● is this one, ○ an open task and ✓ (or +) a task that is done; click one to go there.\n\n"
    ) + ExplorerScreen.ABOUT
    DEFAULT_CSS = """
    LessonScreen #desk { height: 1fr; }
    """
    BINDINGS = [
        _key("greater_than_sign,full_stop", "turn(1)", "Next page", key_display=">", tooltip=_PAGES),
        _key("less_than_sign,comma", "turn(-1)", "Previous page", key_display="<", tooltip=_PAGES),
        _key("h,exclamation_mark", "hint", "Hint", tooltip="The next hint, and then the solution; so does !"),
        _key("r", "restore", "Return to the scene", tooltip="Return to the page's scene after wandering off"),
        _key("w", "write", "Write an answer", tooltip="Go back to your answer, or do a finished task again"),
        _key("x", "fold", "Hide or show the lesson", tooltip="Hide the lesson to give the explorer room, or show it"),
        _key("enter", "submit", "Check the answer", tooltip="Check the answer"),
        _key("up", "option(-1)", "Previous option", tooltip="Move among the options"),
        _key("down", "option(1)", "Next option", tooltip="Move among the options"),
        _key("escape", "leave", "Back", tooltip="Give the answer's keys back to the explorer; go back"),
    ]

    def __init__(self, pages: Pages, progress: Progress) -> None:
        """The lesson must have passed its check."""
        super().__init__()
        self.pages, self.progress, self.index = pages, progress, 0
        self.explorer, self.panel, self._desk = Stage(), Panel(), Container(id="desk")
        self._outcomes: dict[str, str] = {}
        self.attempt = Attempt(pages[0])
        self._key_state: object = None

    def body(self) -> ComposeResult:
        with self._desk:
            yield self.explorer
            yield self.panel

    def on_mount(self) -> None:
        self._open(self.pages)

    def _open(self, pages: Pages) -> None:
        standing = self.progress.standing(pages.lesson)
        self.pages, self._outcomes = pages, standing.outcomes
        finished = standing.complete and standing.page == len(pages) - 1
        self.action_page(0 if finished else standing.page)

    def action_page(self, index: int) -> None:
        self.index, page = index, self.pages[index]
        self.progress.visit(self.pages.lesson, page.title)
        self._begin(Attempt(page, self._outcomes.get(page.title, "")))

    def _begin(self, attempt: Attempt) -> None:
        self.attempt, self.explorer.answer = attempt, Answer(attempt.open_task)
        self.panel.top, self.panel.folded = 0, False
        self.action_restore()

    @property
    def answer(self) -> Answer:
        return self.explorer.answer

    @property
    def _following(self) -> Pages | None:
        number = self.pages.lesson.number
        return Pages(course()[number]) if number and number < len(course()) else None

    def action_turn(self, by: int) -> None:
        panel = self.panel
        if panel.below if by > 0 else panel.top:
            panel.scroll_rows(by * max(panel.room - 1, 1))
        elif 0 <= self.index + by < len(self.pages):
            self.action_page(self.index + by)
        elif by > 0 and (following := self._following):
            self._open(following)
        elif by > 0:
            self._go_back()

    def _go_back(self) -> None:
        from stepclust.tui.learn.contents import ContentsScreen

        if len(self.app.screen_stack) == 1 and self.pages.lesson.number:
            self.app.push_screen(ContentsScreen(self.progress))
        else:
            self.app.call_later(self.app.run_action, "back")

    def action_restore(self) -> None:
        task = self.attempt.open_task
        picking = isinstance(task, PairTask)
        self.explorer.prompt = "Move with the arrows; enter chooses this cell." * picking
        self.explorer.present(self.attempt.scene, bool(task and task.holds), picking)
        self._update()

    def action_fold(self) -> None:
        self.panel.folded = not self.panel.folded
        self._update()

    def action_write(self) -> None:
        if self.attempt.outcome:
            self._begin(Attempt(self.attempt.page))
        self.answer.active = self.answer.exists
        self._show_answer()

    def action_leave(self) -> None:
        if self.answer.active:
            self.answer.active = False
            self._update()
        else:
            self._go_back()

    def action_option(self, by: int) -> None:
        self.answer.option = (self.answer.option + by) % self.answer.options
        self._show_answer()

    def action_pick(self, option: int) -> None:
        self.answer.option, self.answer.active = option, True
        self._submit(option)

    def action_submit(self) -> None:
        if self.explorer.cutting and self.explorer.replay:
            self._submit(self.explorer.replay.position.cut)
        elif self.answer.value != "":
            self.answer.stale = self.answer.is_number
            self._submit(self.answer.value)

    def on_run_view_cell_chosen(self, event: Stage.CellChosen) -> None:
        if isinstance(self.attempt.open_task, PairTask) and self._in_scene():
            self._submit(event.cell)

    def _submit(self, answer: Any) -> None:
        attempt = self.attempt
        if not isinstance(attempt.open_task, StrategyTask):
            self._record(attempt.judged(answer))
        elif answer != attempt.checking:
            attempt.checking = answer
            self._show_answer()
            self._prove(attempt, answer)

    @work(exclusive=True, group="proof")
    async def _prove(self, attempt: Attempt, answer: str) -> None:
        """A hard strategy takes seconds, in which the learner may turn the page or ask for the solution."""
        judged = await _in_background(partial(attempt.judged, answer))
        if attempt is self.attempt and attempt.checking == answer:
            self._record(judged)

    def _record(self, judged: Judged) -> None:
        before = self.attempt.scene
        self.attempt.record(judged)
        self._respond(self.attempt.scene is not before)

    def action_hint(self) -> None:
        self.attempt.ask_for_help()
        self._respond(False)

    def _respond(self, new_scene: bool) -> None:
        outcome, title = self.attempt.outcome, self.attempt.page.title
        if outcome:
            self.progress.finish(self.pages.lesson, title, outcome)
            self._outcomes[title] = SOLVED if self._outcomes.get(title) == SOLVED else outcome
            self.answer.active, self.panel.top, self.panel.folded = False, 0, False
        if outcome or new_scene:
            self.action_restore()
        if not outcome:
            self._show_answer()

    def _show_answer(self) -> None:
        self.panel.top, self.panel.folded = 10**6, False
        self._update()

    def on_key(self, event: events.Key) -> None:
        if self.answer.takes(event.character) and event.character:
            self.answer.insert(event.character)
        elif not self.answer.edit(event.key):
            return
        event.stop()
        self._show_answer()

    def on_paste(self, event: events.Paste) -> None:
        self.answer.insert(event.text)
        self._update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        answer = self.answer
        applies = {
            "hint": self.attempt.open_task is not None,
            "write": bool(self.attempt.outcome) or answer.exists,
            "submit": answer.active or self.explorer.cutting,
            "option": answer.active and answer.options > 0,
        }
        return applies.get(action, True)

    def on_run_view_changed(self) -> None:
        self._update()

    def on_resize(self) -> None:
        self._update()

    def _update(self) -> None:
        attempt, explorer, panel, lesson = self.attempt, self.explorer, self.panel, self.pages.lesson
        in_scene = self._in_scene()
        explorer.cutting = in_scene and isinstance(attempt.open_task, CutTask)
        onward = "next page" if self.index + 1 < len(self.pages) else "next lesson" if self._following else "finish"
        keys = prompts(attempt, self.answer, in_scene, onward, self.index > 0, panel.folded)
        name = f"{lesson.number}. " * bool(lesson.number) + lesson.title
        ascii_only = explorer.replay.look.ascii_only if explorer.replay else False
        marks, notes = self._marks(), self._notes()
        panel.sheet = Sheet(name, marks, self.index, attempt, self.answer, notes, keys, ascii_only or ascii_terminal())
        self._arrange()
        self.panel.redraw()
        # Rebuilding the footer is slow, so it is done only when other keys apply.
        run = explorer.replay and explorer.replay.run
        state = self.answer.borrowed, explorer.cutting, explorer.holding, type(run)
        if state != self._key_state:
            self._key_state = state
            self.refresh_bindings()

    def _in_scene(self) -> bool:
        """Whether the explorer shows what the page is about. A cut to be moved may be anywhere, in any pane."""
        task, scene, replay = self.attempt.open_task, self.attempt.scene, self.explorer.replay
        if replay is None or replay.run is not scene.run:
            return False
        if isinstance(task, CutTask):
            return replay.position.cut is not None
        board, lost_cursor = self.explorer.board, isinstance(task, PairTask) and replay.cursor is None
        return replay.position == scene.position and scene.pane in (board.active, *board.shown) and not lost_cursor

    def _arrange(self) -> None:
        (width, height), panel = self.app.size, self.panel
        panel.beside = width >= _LEAST_EXPLORER[0] + _PANEL_COLUMNS and not panel.folded
        layout = "horizontal" if panel.beside else "vertical"
        if self._desk.layout.name != layout:
            self._desk.styles.layout = layout
        most = max(height - 1 - _LEAST_EXPLORER[1], height // 2)
        panel.styles.width = _PANEL_COLUMNS if panel.beside else "100%"
        panel.styles.height = "100%" if panel.beside else min(panel.wanted_height(width), most)

    def _marks(self) -> list[Span]:
        marks = [
            _MARKS.get(self._outcomes.get(page.title, ""), ("○", "") if page.has_task else ("·", "dim"))
            for page in self.pages.lesson.pages
        ]
        marks[self.index] = "●", "current"
        return marks

    def _notes(self) -> list[Line]:
        notes: list[Line] = []
        first_or_last = self.index in (0, len(self.pages) - 1)
        if self.progress.trouble and first_or_last:
            notes.append([(printable(self.progress.trouble), "cut")])
        left = [title for title in self.pages.lesson.tasks if title not in self._outcomes]
        if left and self.index == len(self.pages) - 1 and not self.attempt.page.task:
            notes.append([(f"{plural(len(left), 'task')} still open: {listing(left, 2)}.", "cut")])
        return notes
