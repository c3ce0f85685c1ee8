"""Data together with the choices that turn it into distances or points."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral

from stepclust.arrays import Floats
from stepclust.data.factors import (
    Factors,
    correspondence_analysis,
    principal_components,
    principal_coordinates,
)
from stepclust.data.matrix import Distances
from stepclust.data.measures import distance_name
from stepclust.data.metrics import euclidean, measure, profiles, require_spread, standardized
from stepclust.data.reading.presences import with_answers_as_numbers
from stepclust.data.table import Table
from stepclust.errors import InputError
from stepclust.text import plural


@dataclass(frozen=True, eq=False)
class Problem:
    """The choices are checked at once; everything costly is worked out when first asked for."""

    source: Table | Distances
    distance: str | None = None
    factors: int | None = None
    standardize: bool = False
    normalize: bool = False

    def __post_init__(self) -> None:
        if len(self) < 2:
            raise InputError(f"Clustering needs at least two elements, and {self.name} has {len(self)}.")
        if self.has_variables and self.metric == "precomputed":
            raise InputError(f"{self.name} is a table of variables, not a distance matrix.")
        if self.standardize or self.metric != "precomputed":
            self.table("--standardize" if self.standardize else f"The {self.metric} distance")
        if self.standardize and self.metric in ("chi2", "jaccard"):
            raise InputError(f"{self.metric} works on raw counts; with --standardize, use --distance euclidean.")
        if self.factors is not None and not (isinstance(self.factors, Integral) and self.factors >= 1):
            raise InputError(f"--factors must be a whole number from 1 up, not {self.factors}.")
        if self.factors is not None and self.metric not in ("chi2", "euclidean", "precomputed"):
            raise InputError(f"--factors needs the chi2 or the euclidean distance, not {self.metric}.")

    def __len__(self) -> int:
        return len(self.source)

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def labels(self) -> tuple[str, ...]:
        return self.source.labels

    @property
    def has_variables(self) -> bool:
        return isinstance(self.source, Table)

    @cached_property
    def metric(self) -> str:
        default = self.source.default_distance if isinstance(self.source, Table) else "precomputed"
        return distance_name(self.distance or default)

    @property
    def description(self) -> str:
        """How the distances come about: 'chi2, 3 factors, normalized'."""
        parts = [
            "given distances" if self.metric == "precomputed" else self.metric,
            "standardized" if self.standardize else "",
            plural(self.factors, "factor") if self.factors else "",
            "normalized" if self.normalize else "",
        ]
        return ", ".join(filter(None, parts))

    @property
    def measure(self) -> str:
        """The distance between two elements, in words."""
        if self.factors:
            words = f"their distance on {plural(self.factors, 'factor')}"
        else:
            words = "the distance given" if self.metric == "precomputed" else f"their {self.metric} distance"
        return words + " after standardizing" * self.standardize + ", over the largest," * self.normalize

    def table(self, purpose: str) -> Table:
        """The variables as they were read. `purpose` names what needs them, should there be none."""
        if isinstance(self.source, Distances):
            raise InputError(f"{purpose} needs a table of variables, and {self.name} holds only distances.")
        return self.source

    @cached_property
    def prepared(self) -> Table:
        """The numbers that are clustered: standardized if asked, or indicators if every variable is text."""
        table = self.table("This analysis")
        if self.metric == "jaccard":
            table = with_answers_as_numbers(table)
        if not table.variables:
            table, _ = table.indicators()
        return replace(table, values=standardized(table.values)) if self.standardize else table

    @cached_property
    def axes(self) -> Factors:
        """The factor analysis that suits the distance, with all its axes."""
        if self.metric == "chi2":
            return correspondence_analysis(self.prepared)
        if self.metric == "euclidean":
            return principal_components(self.prepared)
        return principal_coordinates(self._measured)

    @property
    def has_points(self) -> bool:
        return self.factors is not None or self.metric in ("chi2", "euclidean")

    @cached_property
    def points(self) -> Floats:
        """Coordinates between which the distances are Euclidean, for the methods that need centres."""
        if not self.has_points:
            self.table("Moving centres")
            raise InputError(f"Centres need the euclidean or the chi2 distance, not {self.metric}.")
        if self.factors is not None:
            points = self.kept_axes
        else:
            points = profiles(self.prepared) if self.metric == "chi2" else self.prepared.values
        require_spread(points)
        return points / (self._unscaled.largest or 1) if self.normalize else points

    @cached_property
    def distances(self) -> Distances:
        distances = self._unscaled
        if self.normalize and distances.largest > 0:
            return replace(distances, condensed=distances.condensed / distances.largest)
        return distances

    @property
    def kept_axes(self) -> Floats:
        available = self.axes.coordinates.shape[1]
        if self.factors is not None and self.factors > available:
            raise InputError(f"{self.name} has {plural(available, 'factor')}, so --factors {self.factors} is too many.")
        return self.axes.coordinates[:, : self.factors]

    @property
    def _unscaled(self) -> Distances:
        if self.factors is None:
            return self._measured
        return Distances(self.labels, euclidean(self.kept_axes), self.name, "euclidean")

    @property
    def _measured(self) -> Distances:
        return self.source if isinstance(self.source, Distances) else measure(self.prepared, self.metric)
