"""The kinds of task. Each knows its solution, judges an answer, and can name answers that ought to fail."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import product
from typing import Any, ClassVar, NamedTuple

import numpy as np

from stepclust.algorithms.agglomerative.questions import matches, read_number, slip_behind
from stepclust.algorithms.agglomerative.strategy.parsing import parse_strategy
from stepclust.course.expressions import number_of, pair_of, truth_of
from stepclust.course.prose import inline
from stepclust.course.scene import Scene, yes_or_no
from stepclust.course.source import Fault, SourceBlock, SourceLine, at_line, quoted
from stepclust.document.spans import Line, plain
from stepclust.errors import InputError
from stepclust.stepping.tree_run import TreeRun
from stepclust.stepping.views import Cell, Judgement
from stepclust.text import did_you_mean, number, plural

_NEAR = 0.03  # an answer this close was probably only rounded too early


class Mark(NamedTuple):
    right: bool
    remark: Line


def _mark(judgement: Judgement) -> Mark:
    remark = re.sub(r"^Right[.:] *", "", judgement.remark)
    return Mark(judgement.right, [(remark[:1].upper() + remark[1:], "")] * bool(remark))


def _halves(entry: SourceLine) -> tuple[SourceLine, SourceLine]:
    """The two sides of 'something -> remark'."""
    first, _, remark = entry.text.partition(" -> ")
    return entry._replace(text=first.strip()), entry._replace(text=remark.strip())


class Task(ABC):
    KEYS: ClassVar[tuple[str, ...]]
    HOLDS: ClassVar[bool] = False  # whether stepping on would give the answer away

    solution: Any

    def __init__(self, block: SourceBlock, scene: Scene) -> None:
        block.allow(("kind", "ask", "hint", "hold", *self.KEYS))
        self.line, self.scene = block.line, self._staged(scene)
        self.after = self.scene  # what is shown once it is done
        self.question = inline([block.one("ask")], self.scene, "strong")
        self.hints = [inline([hint], self.scene) for hint in block.all("hint")]
        self.holds = self.HOLDS
        if hold := block.optional("hold"):
            with at_line(hold.line):
                self.holds = yes_or_no("hold", hold.text)
        self._read(block)

    def _staged(self, scene: Scene) -> Scene:
        return scene

    @abstractmethod
    def _read(self, block: SourceBlock) -> None: ...

    @abstractmethod
    def judge(self, answer: Any) -> Mark:
        """Raises InputError for an answer that cannot be read."""

    @abstractmethod
    def words(self, answer: Any) -> str:
        """A right answer, as it is shown."""

    @abstractmethod
    def mistakes(self) -> Iterator[Any]:
        """Answers of which at least one must be rejected."""


class PairTask(Task):
    """A cell of the matrix: the one that decides the next step, unless the lesson names another."""

    KEYS = ("answer", "wrong")
    HOLDS = True

    def _staged(self, scene: Scene) -> Scene:
        if scene.position.cut is not None:
            raise InputError("A pair task needs a scene with a step, not a cut.")
        last_beat = "shrink" if isinstance(scene.run, TreeRun) else ""
        return scene.but(beat=last_beat, pane="matrix")

    def _named(self, entry: SourceLine) -> Cell:
        with at_line(entry.line):
            return self.scene.cell(*pair_of(entry.text, self.scene))

    def _same(self, first: Cell, second: Cell) -> bool:
        return first == second or (first == second[::-1] and isinstance(self.scene.run, TreeRun))

    def _read(self, block: SourceBlock) -> None:
        run, step = self.scene.run, self.scene.position.step
        self._slips = [(self._named(cell), inline([why], self.scene)) for cell, why in map(_halves, block.all("wrong"))]
        named = block.optional("answer")
        self._next = None if named else step + 1
        if named:
            self.solution = self._named(named)
        elif step == run.available or not run.asks(step + 1):
            raise InputError("There is nothing to pick after this step.")
        else:
            self.solution = next(cell for cell in self.mistakes() if run.judge(step + 1, cell).right)
            self.after = self.scene.but(step=str(step + 1), cell="")
        for cell, _ in self._slips:
            if self.judge(cell).right:
                raise InputError("A cell listed as wrong is a right answer.")

    def words(self, answer: Cell) -> str:
        label = self.scene.run.matrix(self.scene.position).row_label
        if not isinstance(self.scene.run, TreeRun):
            return f"{label(answer[0])[0]}, to centre {answer[1] + 1}"
        return " and ".join(label(row)[0] for row in (sorted(answer) if self._next else self.solution))

    def judge(self, answer: Cell) -> Mark:
        if self._next:
            mark = _mark(self.scene.run.judge(self._next, answer))
        else:
            right = self._same(answer, self.solution)
            mark = Mark(right, [("It is another cell.", "")] * (not right))
        slips = (Mark(False, why) for cell, why in self._slips if self._same(answer, cell) and not mark.right)
        return next(slips, mark)

    def mistakes(self) -> Iterator[Cell]:
        matrix = self.scene.run.matrix(self.scene.position)
        cells = product(range(matrix.rows), range(matrix.columns))
        return (cell for cell in cells if cell[0] > cell[1] or not isinstance(self.scene.run, TreeRun))


class NumberTask(Task):
    KEYS: ClassVar[tuple[str, ...]] = ("answer", "within", "wrong")
    MAY_COUNT: ClassVar[bool] = True

    def _number(self, entry: SourceLine) -> float:
        with at_line(entry.line):
            return number_of(entry.text, self.scene)

    def _expect(self, block: SourceBlock) -> float:
        return self._number(block.one("answer"))

    def _read(self, block: SourceBlock) -> None:
        self._expected = self._expect(block)
        self._within = self._number(within) if (within := block.optional("within")) else None
        spellings = (number(self._expected, digits) for digits in (4, 6, 9))
        self.solution = next((text for text in spellings if self._close(float(text), self._expected)), "0")
        self._slips = []
        for slip, why in map(_halves, block.all("wrong")):
            self._slips.append((self._number(slip), inline([why], self.scene)))
            if self._close(self._slips[-1][0], self._expected):
                raise Fault(slip.line, "This wrong answer cannot be told from the right one.")

    def words(self, answer: str) -> str:
        return str(self.solution).replace("-", "−")

    def _close(self, answer: float, expected: float) -> bool:
        if self._within is not None:
            return abs(answer - expected) <= self._within + 1e-12
        # One whole number for another is a wrong count, and not round-off.
        counts = self.MAY_COUNT and answer.is_integer() and expected.is_integer()
        return answer == expected if counts else matches(answer, expected)

    def _diagnosis(self, answer: float) -> str:
        return ""

    def judge(self, answer: str) -> Mark:
        value = read_number(answer.removesuffix("%"), self._expected)
        if self._close(value, self._expected):
            return Mark(True, [])
        remark = f"That is too {'large' if value > self._expected else 'small'}."
        if abs(value - self._expected) < _NEAR * abs(self._expected) and not self._expected.is_integer():
            remark = f"Close. {remark} Keep more digits, or type the sum itself."
        slips = (why for slip, why in self._slips if self._close(value, slip))
        return Mark(False, next(slips, [(self._diagnosis(value) or remark, "")]))

    def mistakes(self) -> Iterator[str]:
        yield number(2 * self._expected + 1 + (self._expected == -1))


class UpdateTask(NumberTask):
    """One entry of the row that the scene's merge is about to make."""

    KEYS = ("to", "within", "wrong")
    MAY_COUNT = False
    HOLDS = True

    def _staged(self, scene: Scene) -> Scene:
        if not 0 < scene.position.step < scene.merge_run.total:
            raise InputError("An update task needs a scene at a merge other than the last.")
        return scene.but(beat="find")

    def _expect(self, block: SourceBlock) -> float:
        run, target = self.scene.merge_run, block.one("to")
        self._merge = run.merges[self.scene.position.step - 1]
        with at_line(target.line):
            other = int(run.nodes(self.scene.position)[self.scene.row(target.text.strip('"'))])
            if other in (self._merge.left, self._merge.right):
                raise InputError(f"{quoted(target.text)} is in one of the two clusters that merge; name a third.")
        (self._update,) = self._merge.updates_for(np.array([other]))
        self.after = self.scene.but(beat="update", cell="")
        return self._update.result

    def _diagnosis(self, answer: float) -> str:
        return slip_behind(self._merge, self._update, answer)


class ChoiceTask(Task):
    KEYS = ("right", "wrong")

    def _read(self, block: SourceBlock) -> None:
        entries = [entry for entry in block.entries if entry.key in self.KEYS]
        if not 2 <= len(entries) <= 9:
            raise InputError("A choice needs one right: line, and from one to eight wrong: lines.")
        self.options = [inline([_halves(entry)[0]], self.scene) for entry in entries]
        self._remarks = [inline([_halves(entry)[1]], self.scene) for entry in entries]
        self.solution = entries.index(block.one("right"))

    def words(self, answer: int) -> str:
        return plain(self.options[answer])

    def judge(self, answer: int) -> Mark:
        right = answer == self.solution
        return Mark(right, self._remarks[answer] or [("Not that one.", "")] * (not right))

    def mistakes(self) -> Iterator[int]:
        return iter(range(len(self.options)))


class GoalTask(Task):
    """An answer changes the scene, and each goal must be true of the result."""

    @abstractmethod
    def scene_of(self, answer: Any) -> Scene: ...

    def _read_goals(self, block: SourceBlock) -> None:
        self._goals = [_halves(goal) for goal in block.all("goal") or [block.one("goal")]]

    def _accept(self, solution: Any) -> None:
        self.solution, self.after = solution, self.scene_of(solution)
        for _, remark in self._goals:
            inline([remark], self.after)  # so that a fault in one shows now, and not to a learner

    def judge(self, answer: Any) -> Mark:
        scene = self.scene_of(answer)
        for goal, remark in self._goals:
            with at_line(goal.line):
                if not truth_of(goal.text, scene):
                    return Mark(False, inline([remark], scene) or [("That does not meet the goal.", "")])
        return Mark(True, [])


class CutTask(GoalTask):
    KEYS = ("goal",)

    def _staged(self, scene: Scene) -> Scene:
        return scene if scene.position.cut else scene.but(cut="1")

    def scene_of(self, answer: int) -> Scene:
        return self.scene.but(cut=str(answer))

    def _read(self, block: SourceBlock) -> None:
        self._read_goals(block)
        solution = next((cut for cut in range(1, len(self.scene.tree) + 1) if self.judge(cut).right), None)
        if solution is None:
            raise InputError("No cut of this tree meets the goal.")
        self._accept(solution)

    def words(self, answer: int) -> str:
        return plural(answer, "cluster")

    def mistakes(self) -> Iterator[int | None]:
        yield self.scene.position.cut


class StrategyTask(GoalTask):
    KEYS = ("goal", "solution", "start")

    def scene_of(self, answer: str) -> Scene:
        parse_strategy(answer)
        scene = self.scene.but(method=answer)
        _ = scene.run  # a strategy that cannot run is the answer's fault, and not a goal's
        return scene

    def _read(self, block: SourceBlock) -> None:
        self._read_goals(block)
        self.start = start.text if (start := block.optional("start")) else ""
        solution = block.one("solution")
        with at_line(solution.line):
            self._accept(solution.text)

    def words(self, answer: str) -> str:
        return answer

    def mistakes(self) -> Iterator[str]:
        yield from [self.start] if self.start else ["single", "complete", "centroid", "alpha=1/2, gamma=-1"]


KINDS: dict[str, type[Task]] = {
    "pair": PairTask,
    "number": NumberTask,
    "update": UpdateTask,
    "choice": ChoiceTask,
    "cut": CutTask,
    "strategy": StrategyTask,
}


def read_task(block: SourceBlock, scene: Scene) -> Task:
    line, kind, _ = block.one("kind")
    if kind not in KINDS:
        raise Fault(line, f"Unknown kind {quoted(kind)}{did_you_mean(kind, KINDS)}; use {', '.join(KINDS)}.")
    with at_line(block.line):
        return KINDS[kind](block, scene)
