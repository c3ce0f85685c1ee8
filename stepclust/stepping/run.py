"""What every kind of run offers: steps that arrive over time, and a view of each."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from stepclust.algorithms.agglomerative.strategy.named import MOVING_CENTRES
from stepclust.algorithms.agglomerative.strategy.parsing import Method
from stepclust.algorithms.agglomerative.strategy.strategy import Strategy
from stepclust.arrays import Floats
from stepclust.data.problem import Problem
from stepclust.document.spans import Line
from stepclust.errors import InputError
from stepclust.stepping.analyses import Analyses
from stepclust.stepping.views import Cell, Grouping, Judgement, MatrixView, Position, Series, Working

if TYPE_CHECKING:
    from stepclust.algorithms.moving_centres.start import Initial
    from stepclust.data.factors import Factors


@dataclass(frozen=True)
class Setup:
    """All that decides a run. `initial` is for moving centres, which otherwise start from three at random."""

    problem: Problem
    method: Method
    initial: Initial | None = None

    @property
    def quick(self) -> bool:
        """Whether the whole run takes no time worth showing."""
        return len(self.problem) <= 60 and len(getattr(self.problem.source, "variables", ())) <= 500

    def start(self) -> Run:
        """A run with no steps yet. Iterating its `compute()` adds them."""
        if isinstance(self.method, Strategy):
            from stepclust.algorithms.agglomerative.run import MergeRun

            return MergeRun(self, self.method)
        if self.method == MOVING_CENTRES:
            from stepclust.algorithms.moving_centres.run import CentresRun

            return CentresRun(self)
        from stepclust.algorithms.divisive.run import SplitRun

        return SplitRun(self)

    def run(self) -> Run:
        """A run with all its steps."""
        run = self.start()
        for _ in run.compute():
            pass
        return run


class Cancelled(Exception):
    """Raised inside a computation that nobody waits for any more."""


class Run(ABC):
    """One thread may compute while another looks at the steps that `available` counts."""

    noun: ClassVar[str]
    beats: ClassVar[tuple[str, ...]]
    main_beat: ClassVar[int]  # the one that shows the most, where whole steps land
    panes: ClassVar[dict[str, str]]  # names and titles
    question: ClassVar[str]  # what predict mode asks

    def __init__(self, setup: Setup) -> None:
        self.setup, self.problem = setup, setup.problem
        self.analyses = Analyses(setup.problem)
        self.available = 0
        self.done = False
        self.cancelled = False
        self.fraction = 0.0  # of a long step that is under way
        self.caution = ""
        self.notable: list[int] = []  # the steps with an inversion, a tie or an emptied cluster
        self._inversions: list[int] = []

    def tick(self, fraction: float = 0.0) -> None:
        self.fraction = fraction
        if self.cancelled:
            raise Cancelled

    def compute(self) -> Iterator[None]:
        """Yields whenever more steps are available."""
        for _ in self._compute():
            self.tick()
            yield
        self.done = True

    @property
    def total(self) -> int | None:
        return self.available if self.done else None

    @property
    def matrix_shape(self) -> tuple[int, int]:
        return len(self.problem), len(self.problem)

    def inversions(self, until: int) -> list[int]:
        return self._inversions[: bisect_right(self._inversions, until)]

    def ready_axes(self) -> Factors:
        """The factors for the map. Those of a long run come after its steps, from the same thread."""
        if not (self.setup.quick or self.analyses.axes_ready):
            raise InputError("The map is worked out once the run is complete.")
        return self.analyses.axes()

    def centres(self, position: Position, points: Floats) -> Floats | None:
        """Where the centres lie among these points of a map, for a method that has centres."""
        return None

    def at(self, step: int) -> Position:
        step = min(max(step, 0), self.available)
        return Position(step, self.main_beat if step else 0)

    def before_next(self, step: int) -> Position:
        """The position from which the step after `step` can be foreseen."""
        return Position(step, len(self.beats) - 1 if step else 0)

    @abstractmethod
    def _compute(self) -> Iterator[None]: ...

    @abstractmethod
    def sentence(self, position: Position) -> Line: ...

    @abstractmethod
    def matrix(self, position: Position) -> MatrixView: ...

    @abstractmethod
    def working(self, position: Position) -> Working: ...

    @abstractmethod
    def grouping(self, position: Position) -> Grouping: ...

    @abstractmethod
    def series(self, position: Position) -> Series: ...

    def asks(self, step: int) -> bool:
        """Whether there is something to predict about `step`."""
        return True

    @abstractmethod
    def judge(self, step: int, cell: Cell) -> Judgement:
        """A prediction of `step`: a cell of the matrix as it stood just before."""
