"""Predict mode: the next step stays hidden until the learner commits to an answer."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from stepclust.algorithms.agglomerative.explaining import formula_list
from stepclust.algorithms.agglomerative.run import FIND, MergeRun
from stepclust.errors import InputError
from stepclust.stepping.replay import Replay
from stepclust.stepping.tree_run import TreeRun
from stepclust.stepping.views import Cell, Judgement, Position
from stepclust.text import number

if TYPE_CHECKING:
    from stepclust.tui.explorer.view import RunView


class Prediction:
    def __init__(self, view: RunView) -> None:
        self._view = view
        self._right = self._asked = 0

    @property
    def score(self) -> str:
        replay = self._view.replay
        return f"predict {self._right}/{self._asked}" if replay and replay.revealed is not None else ""

    @property
    def asking(self) -> bool:
        """Whether the cursor is on the matrix from which the hidden step follows."""
        replay = self._view.replay
        if replay is None or replay.revealed is None or replay.revealed >= replay.run.available:
            return False
        return replay.position == replay.run.before_next(replay.revealed) and replay.run.asks(replay.revealed + 1)

    def toggle(self, replay: Replay) -> None:
        if replay.revealed is None:
            self.begin(replay)
        else:
            replay.revealed = replay.cursor = None

    def begin(self, replay: Replay) -> None:
        self._right = self._asked = 0
        finished = replay.position.step == replay.run.total
        replay.revealed = 0 if finished else replay.position.step
        self.ask(replay)

    def hides_next(self, replay: Replay, by_beat: bool) -> bool:
        step, beat, _ = replay.position
        more_to_see = step > 0 and beat < (len(replay.run.beats) - 1 if by_beat else replay.run.main_beat)
        return step == replay.revealed and step < replay.run.available and not more_to_see

    def ask(self, replay: Replay) -> None:
        assert replay.revealed is not None
        if not replay.run.asks(replay.revealed + 1):
            replay.revealed += 1
            replay.go(replay.run.at(replay.revealed))
            self._view.remark = [("This step has nothing to predict; → goes on.", "cut")]
            return
        replay.go(replay.run.before_next(replay.revealed))
        replay.cursor = (1, 0)
        self._view.board.select("matrix")

    def _mark(self, judgement: Judgement) -> None:
        self._asked += 1
        self._right += judgement.right
        self._view.remark = [(f"✓ {judgement.remark}", "good") if judgement.right else (f"✗ {judgement.remark}", "bad")]

    def answer(self, replay: Replay, cell: Cell) -> None:
        assert replay.revealed is not None
        if cell[0] == cell[1] and isinstance(replay.run, TreeRun):
            raise InputError("That cell is on the diagonal; choose one between two different rows.")
        replay.revealed += 1
        run, step = replay.run, replay.revealed
        self._mark(run.judge(step, cell))
        if isinstance(run, MergeRun) and step < run.total:
            replay.go(Position(step, FIND))
            self._ask_value(run, step)
        else:
            replay.go(run.at(step))

    def _ask_value(self, run: MergeRun, step: int) -> None:
        from stepclust.algorithms.agglomerative.questions import judge_update, read_number
        from stepclust.tui.dialogs import Ask

        view, merge, name = self._view, run.merges[step - 1], run.names.short
        (update,) = merge.updates_for(merge.others[:1])

        def answered(value: float | None) -> None:
            def reveal(replay: Replay) -> None:
                replay.go(run.at(step))
                if value is not None:
                    right, remark = judge_update(merge, update, value)
                    truth = f"For {name(update.k)} it is {number(update.result)}"
                    self._mark(Judgement(right, f"{remark} {truth}" + ("." if right else f", not {number(value)}.")))

            view.act(reveal)

        # Everything that the sum needs is in the question, since the matrix may not show it.
        d = run.strategy.scale.value
        question = (
            f"{view.remark[0][0]} {name(merge.left)} and {name(merge.right)} merge. "
            f"What will the new row hold for {name(update.k)}?\n"
            f"{d}(k,i) = {number(update.d_ki)}  {d}(k,j) = {number(update.d_kj)}  {d}(i,j) = {number(update.d_ij)}  "
            f"nᵢ = {merge.left_size}  nⱼ = {merge.right_size}  nₖ = {update.nk}\n{formula_list(run.strategy)}"
        )
        read = partial(read_number, expected=update.result)
        view.app.push_screen(Ask(question, read, hint="a number or a sum; esc shows it"), answered)
