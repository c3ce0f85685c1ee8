"""A scene: the run that a page shows, and where in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from stepclust.algorithms.agglomerative.run import MergeRun
from stepclust.algorithms.agglomerative.strategy.named import MOVING_CENTRES
from stepclust.algorithms.agglomerative.strategy.parsing import Method, parse_method
from stepclust.algorithms.moving_centres.run import DEFAULT_CLUSTERS
from stepclust.algorithms.moving_centres.start import DEFAULT_SEED, Initial, cut_start, given_start, random_start
from stepclust.arrays import Ints
from stepclust.course.source import quoted
from stepclust.data.catalogue import catalogue
from stepclust.data.problem import Problem
from stepclust.data.reading.options import ReadOptions
from stepclust.data.reading.sources import load
from stepclust.errors import InputError
from stepclust.results.hierarchy import Hierarchy
from stepclust.stepping.run import Run, Setup
from stepclust.stepping.tree_run import TreeRun
from stepclust.stepping.views import Cell, Position
from stepclust.text import did_you_mean

_READING = ("labels", "columns", "sheet", "header", "decimal", "separator", "encoding", "drop-missing")
_DATA = ("data", "distance", "factors", "standardize", "normalize", *_READING)
_METHOD = ("method", "start", "clusters", "seed")
VIEW = ("step", "beat", "cut", "pane", "cell", "rival", "discrete", "vertical")
KEYS = (*_DATA, *_METHOD, *VIEW)
# Spelled out here because lesson files must keep their meaning, whatever the app calls these later.
_BEATS = {"find": 0, "update": 1, "shrink": 2, "choose": 0, "search": 1, "split": 2}

Made = TypeVar("Made")


def yes_or_no(key: str, text: str) -> bool:
    if text not in ("yes", "no"):
        raise InputError(f"{key} takes yes or no, not {quoted(text)}.")
    return text == "yes"


@dataclass(frozen=True, eq=False)
class Scene:
    """`settings` are as typed in the lesson. The scenes of one lesson share what they have computed."""

    folder: Path
    settings: Mapping[str, str] = field(default_factory=dict)
    _made: dict[Hashable, Any] = field(default_factory=dict)

    def but(self, **changes: str) -> Scene:
        """New data starts from its own defaults, and a new step or cut replaces the whole position."""
        dropped = _DATA * ("data" in changes) + ("step", "beat", "cut") * ("step" in changes or "cut" in changes)
        kept = {key: value for key, value in self.settings.items() if key not in dropped} | changes
        return replace(self, settings={key: value for key, value in kept.items() if value})

    def followed_by(self, changes: Mapping[str, str]) -> Scene:
        """A scene block keeps the data and the method, and nothing of the view."""
        return self.but(**{**dict.fromkeys(VIEW, ""), **changes})

    def _once(self, keys: tuple[str, ...], make: Callable[[], Made]) -> Made:
        known = keys, tuple(map(self.settings.get, keys))
        if known not in self._made:
            self._made[known] = make()
        made: Made = self._made[known]
        return made

    def flag(self, key: str) -> bool:
        return yes_or_no(key, self.settings.get(key, "no"))

    def _whole(self, key: str, default: int, low: int = 0, high: int = 10**9) -> int:
        text = self.settings.get(key, str(default))
        if not (re.fullmatch("[0-9]{1,10}", text) and low <= int(text) <= high):
            raise InputError(f"{key} takes a whole number from {low} to {high:,} here, not {quoted(text)}.")
        return int(text)

    def _method(self, text: str) -> Method:
        return parse_method(str(self.folder / text) if text.lower().endswith(".toml") else text)

    @cached_property
    def problem(self) -> Problem:
        def make() -> Problem:
            name = self.settings.get("data", "countries")
            options = ReadOptions.from_typed({**self.settings, "drop_missing": self.flag("drop-missing")})
            source = load(name if name in catalogue() else self.folder / name, options)
            factors, distance = self._whole("factors", 0) or None, self.settings.get("distance")
            return Problem(source, distance, factors, self.flag("standardize"), self.flag("normalize"))

        return self._once(_DATA, make)

    @cached_property
    def method(self) -> Method:
        return self._method(self.settings.get("method", "average"))

    def _initial(self) -> Initial:
        start, count = self.settings.get("start", "random"), len(self.problem)
        if re.fullmatch("[0-9]{1,9}([ ,]+[0-9]{1,9})*", start):
            clusters = [int(part) for part in re.findall("[0-9]+", start)]
            if len(clusters) != count:
                raise InputError(f"start lists {len(clusters)} clusters for {count} elements.")
            return given_start(clusters)
        wanted = self._whole("clusters", min(DEFAULT_CLUSTERS, count), 1, count)
        if start == "random":
            return random_start(count, wanted, self._whole("seed", DEFAULT_SEED))
        if self._method(start) == MOVING_CENTRES:
            raise InputError("start takes random, a method that builds a tree, or a cluster number for each element.")
        return cut_start(self.but(method=start).tree, wanted)

    @cached_property
    def run(self) -> Run:
        def make() -> Run:
            return Setup(self.problem, self.method, self._initial() if self.method == MOVING_CENTRES else None).run()

        return self._once(_DATA + _METHOD, make)

    @property
    def tree_run(self) -> TreeRun:
        if not isinstance(self.run, TreeRun):
            raise InputError("This needs a method that builds a tree, and moving centres does not.")
        return self.run

    @property
    def merge_run(self) -> MergeRun:
        if not isinstance(self.run, MergeRun):
            raise InputError(f"This needs a method that merges, and {self.method} does not.")
        return self.run

    @property
    def tree(self) -> Hierarchy:
        assert self.tree_run.tree is not None
        return self.tree_run.tree

    @cached_property
    def position(self) -> Position:
        run = self.run
        if "cut" in self.settings:
            return run.at(run.available)._replace(cut=self._whole("cut", 1, 1, len(self.tree)))
        position = run.at(
            run.available if self.settings.get("step") == "last" else self._whole("step", 0, 0, run.available)
        )
        beat = self.settings.get("beat")
        if beat is not None and _BEATS.get(beat, len(run.beats)) >= len(run.beats):
            raise InputError("beat takes find, update or shrink for a merge, and choose, search or split for a split.")
        return position._replace(beat=_BEATS[beat]) if beat and position.step else position

    @property
    def clusters(self) -> Ints:
        return self.run.grouping(self.position).clusters

    @property
    def rival(self) -> TreeRun | None:
        if "rival" not in self.settings:
            return None
        rival = self.but(method=self.settings["rival"]).tree_run
        if type(rival) is not type(self.run):
            raise InputError("A rival must merge if the method merges, and split if it splits.")
        return rival

    @property
    def pane(self) -> str:
        panes = [*self.run.panes, *["compare"] * ("rival" in self.settings)]
        pane = self.settings.get("pane", "compare" if "compare" in panes else "tree" if self.position.cut else "matrix")
        if pane not in panes:
            raise InputError(f"This scene has no pane {quoted(pane)}; use {', '.join(panes)}.")
        return pane

    def element(self, label: str) -> int:
        labels = self.problem.labels
        if label not in labels:
            raise InputError(f"{self.problem.name} has no element {quoted(label)}{did_you_mean(label, labels)}.")
        return labels.index(label)

    def row(self, label: str) -> int:
        """The row of the matrix on view that holds this element, alone or in a cluster."""
        element, matrix = self.element(label), self.run.matrix(self.position)
        if not isinstance(self.run, MergeRun):
            return next(row for row in range(matrix.rows) if matrix.row_label(row)[0] == label)
        cut = self.position.cut
        nodes = self.run.nodes(self.run.leaving(cut) if cut else self.position).tolist()
        return next(row for row, node in enumerate(nodes) if element in self.tree.members(node))

    def cell(self, row: str, column: str) -> Cell:
        """Under moving centres, a column is a centre's number."""
        if isinstance(self.run, TreeRun):
            return self.row(row), self.row(column)
        centres = [str(centre + 1) for centre in range(self.run.matrix(self.position).columns)]
        if column not in centres:
            raise InputError(f"The centres are numbered 1 to {len(centres)}, not {quoted(column)}.")
        return self.row(row), centres.index(column)
