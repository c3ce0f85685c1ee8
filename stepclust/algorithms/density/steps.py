"""The steps of DBSCAN. Their details are looked up in the run's history when asked for."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from stepclust.algorithms.density.history import History, Status
from stepclust.arrays import Ints
from stepclust.text import plural


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    kind: ClassVar[str]
    index: int
    history: History

    @property
    def clusters(self) -> Ints:
        """Just after this step, with 0 for an element in none."""
        return self.history.clusters(self.index)

    @property
    def statuses(self) -> Ints:
        return self.history.statuses(self.index)

    def having(self, status: Status) -> Ints:
        return np.flatnonzero(self.statuses == status)


@dataclass(frozen=True, eq=False, repr=False)
class Around(Step):
    """A step about the neighbours of one element."""

    element: int

    @property
    def label(self) -> str:
        return self.history.distances.labels[self.element]

    @property
    def neighbours(self) -> Ints:
        """The elements within the radius, itself included."""
        return self.history.neighbours(self.element)

    @property
    def cluster(self) -> int:
        """The element's, just after this step. 0 is none."""
        joined = self.history.joined_at[self.element] <= self.index
        return int(self.history.cluster_of[self.element]) if joined else 0


class CoreTest(Around):
    kind = "test"

    def __repr__(self) -> str:
        return f"<CoreTest: {self.label} has {self.count:,} within the radius, so is {'' if self.core else 'not '}core>"

    @property
    def count(self) -> int:
        return int(self.history.counts[self.element])

    @property
    def core(self) -> bool:
        return self.count >= self.history.min_points


class Growth(Around):
    """The core point `element` brings into its cluster those neighbours that were in none."""

    kind = "growth"

    def __repr__(self) -> str:
        return f"<Growth: {self.label} brings {plural(len(self.newcomers), 'element')} into cluster {self.cluster}>"

    @property
    def newcomers(self) -> Ints:
        return np.flatnonzero(self.history.joined_at == self.index)

    @property
    def founds(self) -> bool:
        """Whether the cluster starts here. The element is then one of the newcomers."""
        return bool(self.history.joined_at[self.element] == self.index)


class End(Step):
    kind = "end"

    def __repr__(self) -> str:
        return f"<End: {plural(int(self.clusters.max()), 'cluster')}, and {len(self.noise):,} as noise>"

    @property
    def core(self) -> Ints:
        return self.having(Status.CORE)

    @property
    def noise(self) -> Ints:
        return self.having(Status.NOISE)
