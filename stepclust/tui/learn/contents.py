"""The list of lessons, with the learner's progress."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import OptionList, Static

from stepclust.course.library import course
from stepclust.course.pages import Pages
from stepclust.course.progress import Progress, Standing
from stepclust.course.source import Lesson
from stepclust.document.spans import Line
from stepclust.tui.learn.screen import LessonScreen
from stepclust.tui.page import Page
from stepclust.tui.theme import styled_text


def _row(lesson: Lesson, standing: Standing) -> Line:
    done = len(standing.outcomes)
    return [
        (f"{lesson.number:>2}  ", "dim"),
        (f"{lesson.title:<42}", "strong"),
        (f"{lesson.minutes:>2} min   ", "dim"),
        ("●" * done, "good"),
        ("○" * (standing.tasks - done), "dim"),
        (" done" if standing.complete else "", "good"),
    ]


class _Lessons(OptionList):
    BINDINGS = [Binding("enter", "select", "open the lesson", tooltip="Open the lesson, at the page where you left it")]


class ContentsScreen(Page):
    ABOUT = "Each ○ is a task, and ● one that is done. Progress is saved as you go."
    DEFAULT_CSS = """
    ContentsScreen { align: center middle; }
    ContentsScreen Vertical { width: 80; max-width: 100%; height: 1fr; max-height: 23; padding: 1 1 0 1; }
    ContentsScreen Static { padding: 0 1; height: 3; }
    ContentsScreen #about { height: 4; padding: 1 1 0 1; }
    ContentsScreen _Lessons, ContentsScreen _Lessons:focus {
        height: auto; max-height: 1fr; padding: 0; border: none; text-wrap: nowrap;
        background: $background; background-tint: transparent;
    }
    ContentsScreen _Lessons > .option-list--option { padding: 0 1; }
    ContentsScreen _Lessons > .option-list--option-highlighted,
    ContentsScreen _Lessons:focus > .option-list--option-highlighted { background: $primary 30%; color: $foreground; }
    """

    def __init__(self, progress: Progress | None = None) -> None:
        super().__init__()
        self.progress = progress or Progress()
        self._heading, self._list, self._about = Static(), _Lessons(), Static(id="about")

    def body(self) -> ComposeResult:
        yield Vertical(self._heading, self._list, self._about)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._fill(self._list.highlighted or 0))
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        self._fill(self.progress.current(course()))

    def _fill(self, highlighted: int) -> None:
        dark, standings = self.app.current_theme.dark, [self.progress.standing(lesson) for lesson in course()]
        done, tasks = sum(len(each.outcomes) for each in standings), sum(each.tasks for each in standings)
        words = f"{done} of {tasks} tasks done." if done else "From a table of counts to a strategy of your own."
        self._heading.update(styled_text([[("The course", "title")], [(words, "dim")]], dark))
        self._list.set_options(styled_text([_row(*pair)], dark) for pair in zip(course(), standings, strict=True))
        self._list.highlighted = highlighted

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._about.update(styled_text([[(course()[event.option_index].about, "")]], self.app.current_theme.dark))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.push_screen(LessonScreen(Pages(course()[event.option_index]), self.progress))
