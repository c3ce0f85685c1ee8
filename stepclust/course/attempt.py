"""A learner's work on one page."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from stepclust.course.pages import LessonPage
from stepclust.course.progress import SHOWN, SOLVED
from stepclust.course.scene import Scene
from stepclust.course.source import Fault
from stepclust.course.tasks import GoalTask, Task
from stepclust.errors import InputError
from stepclust.stepping.questions import Judgement, wrong
from stepclust.text import printable


class Judged(NamedTuple):
    answer: Any
    mark: Judgement
    scene: Scene | None  # what the answer makes of the page


@dataclass
class Attempt:
    page: LessonPage
    outcome: str = ""  # SOLVED or SHOWN, once the task is done
    hints: int = 0
    mark: Judgement | None = None  # on the latest answer, unless a hint came after it
    given: Any = None  # the right answer that the learner gave
    checking: Any = None  # an answer that is being judged in the background
    _tried: Scene | None = field(default=None, init=False)

    @property
    def open_task(self) -> Task | None:
        return None if self.outcome else self.page.task

    @property
    def scene(self) -> Scene:
        """A learner's own cut or strategy stays in view, unless the lesson goes on to another scene."""
        page = self.page
        if not self.outcome:
            return self._tried or page.scene
        return self._tried if self._tried and page.task and page.after is page.task.after else page.after

    def judged(self, answer: Any) -> Judged:
        """Changes nothing, so another thread may do it."""
        task = self.page.task
        assert task is not None
        try:
            return Judged(answer, task.judge(answer), task.scene_of(answer) if isinstance(task, GoalTask) else None)
        except InputError as error:
            problem = printable(error.problem if isinstance(error, Fault) else str(error))
            return Judged(answer, wrong(problem), self._tried)

    def record(self, judged: Judged) -> None:
        self.mark, self._tried, self.checking = judged.mark, judged.scene, None
        if judged.mark.right:
            self.outcome, self.given = SOLVED, judged.answer

    def ask_for_help(self) -> None:
        """The next hint and, after the last, the solution."""
        task, self.mark = self.open_task, None
        assert task is not None
        if self.hints < len(task.hints):
            self.hints += 1
        else:
            self.outcome, self._tried, self.checking = SHOWN, None, None
