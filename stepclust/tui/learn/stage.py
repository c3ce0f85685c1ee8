"""The explorer as a lesson drives it: put in a scene, and held there while stepping on would spoil a task."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from stepclust.course.pages import pointed_cell
from stepclust.course.scene import Scene
from stepclust.document.spans import Line
from stepclust.errors import InputError
from stepclust.stepping.replay import Look, Replay
from stepclust.tui.explorer.explorer import Explorer
from stepclust.tui.explorer.prediction import Prediction
from stepclust.tui.learn.answer import Answer
from stepclust.tui.lines import ascii_terminal

_HELD = "The run waits here for your answer."
_SPOILERS = ("play", "predict", "compare")


class _Held(Prediction):
    """Steps stay hidden as in predict mode, but the lesson asks the question."""

    @property
    def score(self) -> str:
        return ""

    @property
    def asking(self) -> bool:
        return False

    def ask(self, replay: Replay) -> None:
        self._view.remark = [(_HELD, "cut")]


class Stage(Explorer):
    def __init__(self) -> None:
        super().__init__()
        self.answer = Answer(None)
        self.cutting = False  # enter commits the cut
        self._held: Scene | None = None

    def present(self, scene: Scene, hold: bool, pick: bool) -> None:
        """The lesson has computed the run already. `pick` puts a cursor on the matrix."""
        self._stop()
        self.cancel()
        other_data = self.replay is None or self.replay.run.problem.source is not scene.problem.source
        replay = self.replay = self.replay or Replay(scene.run, look=Look(ascii_only=ascii_terminal()))
        self._hold(replay, None)
        if replay.run is not scene.run:
            replay.change_run(scene.run)
        replay.rival, self.board.zoom = scene.rival, False
        look = Look(vertical=scene.flag("vertical"), discrete=scene.flag("discrete"))
        replay.look = replace(look, ascii_only=replay.look.ascii_only)
        replay.go(scene.position)
        replay.cursor = pointed_cell(scene) or ((0, 0) if pick else None)
        self._hold(replay, scene if hold else None)
        if not scene.run.setup.quick:
            with suppress(InputError):  # the map pane says why
                scene.run.analyses.axes()
        # A large window shows several panes, and those too are as on any other visit to this page.
        for pane in ["monotonicity", "working", "tree", "matrix", scene.pane]:
            self.board.select(pane)
        for each in self.board.panes.values():
            each.top = each.left = 0
        self.board.follow()
        self.remark = [(scene.run.caution, "cut")] * bool(scene.run.caution)
        if other_data:
            self.say_what_was_read()
        self.changed()

    def _hold(self, replay: Replay, scene: Scene | None) -> None:
        self._held, replay.revealed = scene, scene.position.step if scene else None
        self.prediction = _Held(self) if scene else Prediction(self)

    @property
    def holding(self) -> bool:
        return self._held is not None

    def changed(self) -> None:
        if (replay := self.replay) and (held := self._held):
            if replay.run is not held.run:
                self._hold(replay, None)
            elif replay.position[:2] > held.position[:2]:
                replay.go(held.position)
                self.remark = [(_HELD, "cut")]
        super().changed()

    def draw(self, width: int, height: int) -> list[Line]:
        if not (self.holding and self.replay):
            return super().draw(width, height)
        # "Monotone on any data" would tell what the hidden steps do.
        verdict, self.replay.verdict = self.replay.verdict, "hidden until you answer"
        lines = super().draw(width, height)
        self.replay.verdict = verdict
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key that is refused here goes on to the lesson's screen."""
        borrowed = self.answer.borrowed
        if borrowed is None or action in borrowed or (action == "cell" and self.cutting):
            return False
        return not (self.holding and action in _SPOILERS) and super().check_action(action, parameters)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self.answer.takes(character)
