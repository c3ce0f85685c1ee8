"""The widget that shows a run: it loads runs, draws the board, and answers the mouse."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from textual import events, work
from textual.message import Message

from stepclust.algorithms.agglomerative.strategy.strategy import Strategy
from stepclust.data.catalogue import catalogue
from stepclust.document.spans import Line, wrapped
from stepclust.errors import InputError
from stepclust.panes.board import Area, Board
from stepclust.stepping.replay import Look, Replay
from stepclust.stepping.run import Run, Setup
from stepclust.stepping.views import Cell, Position
from stepclust.text import clip, printable
from stepclust.tui.explorer.loading import Job
from stepclust.tui.lines import LinesView, ascii_terminal

_POLL_SECONDS = 0.1
_WHEEL_ROWS = 3
_ROOM_FOR_STORY = 28  # in fewer rows, a pane that fills the screen takes the sentence's too


@lru_cache(maxsize=64)
def _verdict(strategy: Strategy) -> str:
    from stepclust.algorithms.agglomerative.proof.verdict import check

    try:
        return check(strategy).verdict
    except InputError:  # a constant 1/0, which a run of two elements never meets
        return "undefined"


class RunView(LinesView, can_focus=True):
    class CellChosen(Message):
        """Enter, or a second click, on a cell of the matrix."""

        def __init__(self, cell: Cell) -> None:
            super().__init__()
            self.cell = cell

    class Changed(Message):
        """The run, the position or the cursor may have changed."""

    def __init__(self) -> None:
        super().__init__()
        self.replay: Replay | None = None
        self.board = Board()
        self.remark: Line = []  # shown before the sentence, until the next move
        self.prompt = ""  # shown above a cell's explanation, while a cell is to be chosen
        self.when_complete: Callable[[Replay], object] | None = None  # done once, as soon as the run has ended
        self._jobs: dict[str, Job] = {}
        self._judged: Run | None = None
        self._dragged: Area | None = None

    def on_mount(self) -> None:
        self._polling = self.set_interval(_POLL_SECONDS, self._poll, pause=True)

    def on_unmount(self) -> None:
        self.cancel()

    def show(self, setup: Setup, then: Callable[[Replay], object] | None = None) -> None:
        """Change to this run as soon as it has steps. If it fails at once, the present one stays."""

        def arrive(run: Run) -> None:
            if self.replay is None:
                self.replay = Replay(run, look=Look(ascii_only=ascii_terminal()))
            else:
                self.replay.run.cancelled = True
                self.replay.change_run(run)
            self.remark = [(run.caution, "cut")] * bool(run.caution)
            self.run_changed(self.replay)
            try:
                if then:
                    then(self.replay)
            except InputError as error:
                self.refuse(error)
            self.board.follow()

        self.start("run", setup, arrive)

    def run_changed(self, replay: Replay) -> None:
        """A new run is on the screen."""

    def start(self, purpose: str, setup: Setup, on_ready: Callable[[Run], object]) -> None:
        waiting = self._jobs.get(purpose)
        if waiting and (not waiting.delivered or purpose != "run"):
            waiting.cancel()
        self._jobs[purpose] = Job(setup, on_ready)
        self._poll()

    def cancel(self) -> bool:
        """Stop whatever is being computed. The steps so far stay."""
        unfinished = [job for job in self._jobs.values() if not (job.run.done or job.run.cancelled)]
        for job in unfinished:
            job.cancel()
        return bool(unfinished)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def _poll(self) -> None:
        for purpose, job in list(self._jobs.items()):
            finished = job.finished
            if job.ready and not (job.delivered or job.run.cancelled):
                job.delivered = True
                job.on_ready(job.run)
            if finished:
                del self._jobs[purpose]
                if job.error:
                    self.refuse(job.error)
        if self.when_complete and self.replay and self.replay.run.done:
            change, self.when_complete = self.when_complete, None
            self.act(change)
        self._polling.resume() if self._jobs else self._polling.pause()
        self.changed()

    def refuse(self, reason: InputError | str) -> None:
        self.remark = [(f"✗ {printable(str(reason))}", "bad")]

    def changed(self) -> None:
        self.redraw()
        self.post_message(self.Changed())

    def act(self, change: Callable[[Replay], object]) -> None:
        """Make a change that a user asked for, or say why not."""
        if self.replay is None:
            return
        self.remark, before = [], (self.replay.position, self.replay.cursor)
        try:
            change(self.replay)
        except InputError as error:
            self.refuse(error)
        if before != (self.replay.position, self.replay.cursor):
            self.board.follow()
        self.changed()

    def go(self, position: Position, pane: str | None = None) -> None:
        if pane:
            self.board.select(pane)
        self.act(lambda replay: replay.go(position))

    @property
    def status(self) -> str:
        run = self.replay and self.replay.run
        stopped = "cancelled" if run and run.cancelled and not run.done else ""
        for job in self._jobs.values():
            if job.status and not job.run.cancelled:
                return job.status if run in (None, job.run) else f"{clip(str(job.run.setup.method), 12)}: {job.status}"
        return stopped

    @property
    def question(self) -> str:
        return self.prompt

    def say_what_was_read(self) -> None:
        if self.replay and (source := self.replay.run.problem.source).summary and source.name not in catalogue():
            self.remark = [(f"Read {source.summary}. ", "cut"), *self.remark]

    def story(self, replay: Replay) -> list[Line]:
        if replay.cursor is not None:
            prompt: list[Line] = [[(self.question, "current")]] if self.question else []
            return [*prompt, replay.run.matrix(replay.position).explain(replay.cursor)]
        if replay.comparing:
            from stepclust.stepping.rivalry import comparison_line

            return [comparison_line(replay)]
        return [replay.run.sentence(replay.position)]

    def draw(self, width: int, height: int) -> list[Line]:
        replay = self.replay
        if replay is None:
            waiting = (
                [*self.remark, (" esc goes back, and d chooses other data.", "")]
                if self.remark
                else [(self.status, "dim")]
            )
            return [[], *([("  ", ""), *line] for line in wrapped(waiting, width - 4))]
        self.board.settle(replay)
        first, *rest = self.story(replay)
        story = [[*self.remark, (" " * bool(self.remark), ""), *first], *rest]
        if self.board.zoom and height < _ROOM_FOR_STORY and not self.remark and replay.cursor is None:
            story = []
        lines = self.board.draw(replay, width, height, story, self.status)
        if "monotonicity" in self.board.shown and self._judged is not replay.run:
            self._judged = replay.run
            self.call_after_refresh(self._judge, replay.run)
        return lines

    @work(thread=True, exclusive=True, group="verdict")
    def _judge(self, run: Run) -> None:
        def deliver(verdict: str) -> None:
            if self.replay and self.replay.run is run:
                self.replay.verdict = verdict
                self.redraw()

        if isinstance(run.setup.method, Strategy):
            self.call_later(deliver, _verdict(run.setup.method))

    def choose(self, cell: Cell) -> None:
        self.post_message(self.CellChosen(cell))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._dragged = area = self.board.area_at(event.x, event.y)
        if area and self.replay and event.button == 1:
            cursor = self.replay.cursor
            self._press(area, event, False)
            if area.name == "matrix" and area.kind == "pane" and cursor and cursor == self.replay.cursor:
                self.choose(cursor)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and self._dragged and self._dragged.kind != "tab":
            self._press(self._dragged, event, True)

    def on_mouse_up(self) -> None:
        self._dragged = None

    def _press(self, area: Area, event: events.MouseEvent, dragged: bool) -> None:
        column, row = event.x - area.columns.start, event.y - area.rows.start

        def press(replay: Replay) -> None:
            if area.kind == "timeline":
                steps = replay.run.total or replay.run.available
                replay.go(replay.run.at(round(column / (len(area.columns) - 1) * steps)))
                return
            if not (replay.comparing and area.kind == "pane"):
                self.board.select(area.name)
            if area.kind == "pane":
                self.board.panes[area.name].click(replay, column, row, dragged)

        self.act(press)

    def _wheel(self, event: events.MouseEvent, down: int, right: int) -> None:
        area = self.board.area_at(event.x, event.y)
        if area and area.kind == "pane":
            self.board.panes[area.name].scroll(*((right, down) if event.shift else (down, right)))
            self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, _WHEEL_ROWS, 0)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -_WHEEL_ROWS, 0)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        self._wheel(event, 0, 1)

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        self._wheel(event, 0, -1)
