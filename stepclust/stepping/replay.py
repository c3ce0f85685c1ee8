"""Where the learner is in a run, and how they have chosen to see it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from stepclust.errors import InputError
from stepclust.results.hierarchy import Hierarchy
from stepclust.stepping.run import Run
from stepclust.stepping.tree_run import TreeRun
from stepclust.stepping.views import Cell, Position

HIDDEN = "The later steps stay hidden until you have predicted them."
CANCELLED = "This run was cancelled before its end; m starts it again."
_FIRST_CUT = 3


@dataclass(frozen=True)
class Look:
    vertical: bool = False
    ascii_only: bool = False
    unfolding: int = 0  # each one doubles the tips of a folded dendrogram
    toggled: frozenset[int] = frozenset()  # nodes folded or unfolded one by one
    axes: tuple[int, ...] | None = None
    discrete: bool = False


@dataclass
class Replay:
    run: Run
    position: Position = field(default_factory=Position)
    look: Look = field(default_factory=Look)
    cursor: Cell | None = None
    rival: TreeRun | None = None
    comparing: bool = False  # the rival is in view
    revealed: int | None = None  # in predict mode, the last step that may be seen
    verdict: str = ""

    @property
    def last(self) -> int:
        return self.run.available if self.revealed is None else min(self.revealed, self.run.available)

    @property
    def whole_tree(self) -> Hierarchy:
        if not isinstance(self.run, TreeRun):
            raise InputError("Moving centres makes a partition and not a tree.")
        self._require_every_step()
        assert self.run.tree is not None
        return self.run.tree

    def _require_every_step(self) -> None:
        if self.revealed is not None and self.revealed < self.run.available:
            raise InputError(HIDDEN)
        if not self.run.done:
            raise InputError(CANCELLED if self.run.cancelled else "The run is not complete yet.")

    def change_run(self, run: Run) -> None:
        """The same elements by another method or distance stay at the same step, to be compared."""
        alike = type(run) is type(self.run) and run.problem.source is self.run.problem.source
        before, self.run, self.verdict = self.position, run, ""
        self.look = replace(self.look, toggled=frozenset(), axes=None, discrete=alike and self.look.discrete)
        if not (self.rival and self.rival.problem is run.problem and isinstance(run, TreeRun)):
            self.rival = None
        if self.revealed is not None:
            self.revealed, alike = 0, False
        self.go(before if alike and run.done and before.step <= run.available else Position())

    def go(self, position: Position) -> None:
        self.position = position if 0 < position.step <= self.last else self.run.at(min(position.step, self.last))
        self.cursor = None

    def step(self, by: int) -> None:
        """A step that is only half shown is finished first."""
        step, beat, _ = self.position
        unfinished = by > 0 and step > 0 and beat < self.run.main_beat
        self.go(self.run.at(step + by - unfinished))

    def beat(self, by: int) -> None:
        beats = len(self.run.beats)
        passed = (self.position.step - 1) * beats + self.position.beat if self.position.step else -1
        passed = min(passed + by, self.last * beats - 1)
        self.go(Position(passed // beats + 1, passed % beats) if passed >= 0 else Position())

    def notable(self, direction: int) -> int | None:
        """The nearest step with an inversion, a tie or an emptied cluster."""
        ahead = [s for s in list(self.run.notable) if (s - self.position.step) * direction > 0 and s <= self.last]
        if direction > 0 and not ahead:
            self._require_every_step()
        return (min if direction > 0 else max)(ahead) if ahead else None

    def cut(self, clusters: int | None = None) -> None:
        """By default where the run stands, or into a few clusters if it is at either end."""
        count = len(self.whole_tree)
        if clusters is None:
            midway = 0 < self.position.step < count - 1
            clusters = len(self.run.grouping(self.position).colours) if midway else min(_FIRST_CUT, count - 1)
        self.go(self.run.at(self.last)._replace(cut=min(max(clusters, 1), count)))

    def cut_at(self, height: float) -> None:
        """Among inversions, where no cut is at that very height, the nearest one that there is."""
        tree = self.whole_tree
        try:
            self.cut(tree.clusters_at(height))
        except InputError:
            self.cut(min(range(2, len(tree) + 1), key=lambda clusters: abs(tree.cut_height(clusters) - height)))

    def move_cursor(self, down: int, right: int) -> None:
        matrix = self.run.matrix(self.position)
        row, column = self.cursor or matrix.focus or (1, 0)
        rows = matrix.rows + matrix.extra_row
        self.cursor = min(max(row + down, 0), rows - 1), min(max(column + right, 0), matrix.columns - 1)
