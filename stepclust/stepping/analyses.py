"""The analyses of a run's data that only some panes need."""

from __future__ import annotations

import numpy as np

from stepclust.data.problem import Problem
from stepclust.errors import InputError
from stepclust.figures.map.plane import Plane, is_flat, plane_for
from stepclust.results.variables import Over, Variables, variables_of

_MOST_CODES = 20


class Analyses:
    """Each is worked out once. One that cannot be raises its InputError each time, at no further cost."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._variables: dict[tuple[bool, Over], Variables] = {}
        self._no_axes = ""
        self._planes: dict[tuple[int, ...] | None, Plane] = {}
        self.axes_ready = is_flat(problem)  # asking for the plane now takes no time

    @property
    def has_categories(self) -> bool:
        table = self.problem.table("An inertia analysis")
        few = min(len(table) // 2, _MOST_CODES)
        return bool(table.discrete) or all(len(np.unique(column)) <= few for column in table.values.T)

    def variables(self, discrete: bool, over: Over) -> Variables:
        if (discrete, over) not in self._variables:
            self._variables[discrete, over] = variables_of(self.problem, discrete, over)
        return self._variables[discrete, over]

    def plane(self, axes: tuple[int, ...] | None = None) -> Plane:
        if axes not in self._planes and not self._no_axes:
            try:
                self._planes[axes] = plane_for(self.problem, axes)
            except InputError as error:
                self._no_axes = str(error)
            finally:
                self.axes_ready = True
        if self._no_axes:
            raise InputError(self._no_axes)
        return self._planes[axes]
