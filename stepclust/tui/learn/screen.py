"""A lesson beside the live explorer."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import Any

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.message import Message
from textual.widgets import OptionList

from stepclust.course.attempt import Attempt, Judged
from stepclust.course.library import course
from stepclust.course.pages import Pages
from stepclust.course.progress import SHOWN, SOLVED, Progress
from stepclust.course.staging import in_scene, staged
from stepclust.document.spans import Line, Span
from stepclust.document.symbols import spelling
from stepclust.stepping.questions import Form
from stepclust.text import listing, plural, printable
from stepclust.tui.explorer.explorer import Explorer
from stepclust.tui.explorer.screen import ExplorerScreen
from stepclust.tui.learn.panel import Contents, Panel
from stepclust.tui.learn.prompts import Situation, prompts
from stepclust.tui.lines import ascii_terminal
from stepclust.tui.page import Page

_PANEL_COLUMNS = 44
_LEAST_EXPLORER = (80, 11)
_PAGES = "Next, or previous, page of the lesson; so do . and , outside an answer"
_MARKS = {SOLVED: ("✓", "good"), SHOWN: ("✓", "dim")}


_STEP = Binding.Group("step", compact=True)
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
    LessonScreen #desk.beside { layout: horizontal; }
    """
    BINDINGS = [
        _key("greater_than_sign,full_stop,decimal", "turn(1)", "Next page", key_display=">", tooltip=_PAGES),
        _key("less_than_sign,comma", "turn(-1)", "Previous page", key_display="<", tooltip=_PAGES),
        _key("h,exclamation_mark", "hint", "Hint", tooltip="The next hint, and then the solution; so does !"),
        _key("r", "restore", "Return to the scene", tooltip="Return to the page's scene after wandering off"),
        _key("w", "write", "Write an answer", tooltip="Go back to your answer, or do a finished task again"),
        _key("x", "fold", "Hide or show the lesson", tooltip="Hide the lesson to give the explorer room, or show it"),
        _key("enter", "submit", "Check the answer", tooltip="Check the answer", priority=True),
        Binding("left", "step(-1)", "Step back", priority=True, group=_STEP),
        Binding("right", "step(1)", "Step forward", priority=True, group=_STEP),
        _key("escape", "leave", "Back", tooltip="Go from the answer to the explorer; go back"),
    ]
    AUTO_FOCUS = ""

    class ContentsWanted(Message):
        def __init__(self, progress: Progress) -> None:
            super().__init__()
            self.progress = progress

    def __init__(self, pages: Pages, progress: Progress) -> None:
        """The lesson must have passed its check."""
        super().__init__()
        self.pages, self.progress, self.index = pages, progress, 0
        self.explorer, self.panel, self._desk = Explorer(), Panel(), Container(id="desk")
        self._outcomes: dict[str, str] = {}
        self.attempt = Attempt(pages[0])
        self._folded = False

    def body(self) -> ComposeResult:
        with self._desk:
            yield self.explorer
            yield self.panel

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._update())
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
        self.attempt, self._folded = attempt, False
        self.panel.begin(attempt.open_task)
        self.action_restore()
        self._focus_answer()

    @property
    def _form(self) -> Form | None:
        """Of the answer that is wanted now."""
        return self.attempt.open_task.form if self.attempt.open_task else None

    @property
    def _answering(self) -> bool:
        return self.focused is not None and self.focused is self.panel.answer_widget(self.attempt.open_task)

    def _focus_answer(self) -> None:
        self.set_focus(self.panel.answer_widget(self.attempt.open_task) or self.explorer, scroll_visible=False)
        self._update()

    @property
    def _following(self) -> Pages | None:
        number = self.pages.lesson.number
        return Pages(course()[number]) if number and number < len(course()) else None

    def action_turn(self, by: int) -> None:
        panel = self.panel
        if panel.below if by > 0 else panel.above:
            panel.page.scroll_relative(y=by * max(panel.page.size.height - 1, 1), animate=False, immediate=True)
        elif 0 <= self.index + by < len(self.pages):
            self.action_page(self.index + by)
        elif by > 0 and (following := self._following):
            self._open(following)
        elif by > 0:
            self._go_back()

    def _go_back(self) -> None:
        if len(self.app.screen_stack) == 1 and self.pages.lesson.number:
            self.post_message(self.ContentsWanted(self.progress))
        else:
            self.app.call_later(self.app.run_action, "back")

    def action_restore(self) -> None:
        scene = self.attempt.scene
        self.explorer.prompt = "Move with the arrows; enter chooses this cell." if self._form is Form.CELL else ""
        self.explorer.present(scene.setup, staged(self.attempt), scene.pane)
        self._update()

    def action_fold(self) -> None:
        self._folded = not self._folded
        self.set_focus(self.explorer)
        self._update()

    def action_write(self) -> None:
        if self.attempt.outcome:
            self._begin(Attempt(self.attempt.page))
        self._show_answer()
        self._focus_answer()

    def action_leave(self) -> None:
        if self._answering:
            self.set_focus(self.explorer)
            self._update()
        else:
            self._go_back()

    def action_step(self, by: int) -> None:
        self.explorer.action_across(by)

    def action_submit(self) -> None:
        box, replay = self.panel.box, self.explorer.replay
        if self._form is Form.CUT and replay:
            self._submit(replay.position.cut)
        elif self._form is Form.CHOICE:
            self._submit(self.panel.options.highlighted or 0)
        elif typed := box.value.strip():
            if self._form is Form.NUMBER:
                box.select_all()  # so that a wrong number gives way to the next one typed
            self._submit(typed)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._form is Form.CHOICE:
            self._submit(event.option_index)

    def on_option_list_option_highlighted(self) -> None:
        self._show_answer()

    def on_run_view_cell_chosen(self, event: Explorer.CellChosen) -> None:
        if self._form is Form.CELL and self._in_scene():
            self._submit(event.cell)

    def _submit(self, answer: Any) -> None:
        attempt = self.attempt
        if self._form is not Form.TEXT:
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
            self._begin(self.attempt)
            return
        if new_scene:
            self.action_restore()
        self._show_answer()

    def _show_answer(self) -> None:
        self._folded = False
        self._update()
        self.panel.page.scroll_end(animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "hint":
            return self.attempt.open_task is not None
        if action == "write":
            return bool(self.attempt.outcome or self.panel.answer_widget(self.attempt.open_task))
        if action == "step":  # until something is typed, the answer has no use for these arrows
            return self._answering and not self.panel.box.value
        if action == "submit":
            return self._answering or (self._form is Form.CUT and self._in_scene())
        return True

    def on_run_view_changed(self) -> None:
        self._update()

    def on_input_changed(self) -> None:
        self.refresh_bindings()

    def on_resize(self) -> None:
        self._update()

    def on_descendant_focus(self) -> None:
        self._update()

    def _in_scene(self) -> bool:
        explorer = self.explorer
        in_view = {explorer.board.active, *explorer.frame.pictures}
        return explorer.replay is not None and in_scene(self.attempt, explorer.replay, in_view)

    def _update(self) -> None:
        replay, lesson = self.explorer.replay, self.pages.lesson
        if replay is None:
            return
        situation = Situation(self._answering, self._in_scene(), self._onward(), self.index > 0, self._folded)
        contents = Contents(
            f"{lesson.number}. {lesson.title}" if lesson.number else lesson.title,
            self._marks(),
            self.index,
            self.attempt,
            self._notes(),
            prompts(self.attempt, situation),
            spelling(replay.look.ascii_only or ascii_terminal()),
        )
        width, height = self.app.size
        beside = width >= _LEAST_EXPLORER[0] + _PANEL_COLUMNS and not self._folded
        self._desk.set_class(beside, "beside")
        if beside:
            self.panel.show(contents, _PANEL_COLUMNS, height - 1, beside=True, folded=False)
        else:
            most_rows = max(height - 1 - _LEAST_EXPLORER[1], height // 2)
            self.panel.show(contents, width, most_rows, beside=False, folded=self._folded)

    def _onward(self) -> str:
        if self.index + 1 < len(self.pages):
            return "next page"
        number = self.pages.lesson.number
        return "next lesson" if number and number < len(course()) else "finish"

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
