"""Data together with the choices that turn it into distances or points."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral

import numpy as np

from stepclust.arrays import Floats, RoundOff
from stepclust.data import doubts
from stepclust.data.answers import with_answers_as_numbers
from stepclust.data.factors import (
    Factors,
    correspondence_analysis,
    principal_components,
    principal_coordinates,
)
from stepclust.data.matrix import Distances
from stepclust.data.measures import distance_name
from stepclust.data.metrics import euclidean, measure, profiles, require_spread, standardized
from stepclust.data.precision import after_arithmetic, round_off_of
from stepclust.data.shares import category_shares, shares
from stepclust.data.table import Table
from stepclust.errors import InputError
from stepclust.settings import Settings, chosen_fields
from stepclust.text import plural

# From this share on, one variable makes "nearly all" of the distance, as Assault does in USArrests with 96%.
NEARLY_ALL = 0.9


@dataclass(frozen=True, eq=False)
class Problem:
    """The choices are checked at once; everything costly is worked out when first asked for."""

    source: Table | Distances
    distance: str | None = None
    factors: int | None = None
    standardize: bool = False
    normalize: bool = False
    asks: bool = True  # whether an open `question` is raised as an error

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
        if self.asks and self.question:
            raise self.question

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
    def settings(self) -> Settings:
        """Distances that were worked out from a table pass on how that was done."""
        source = self.source.settings or Settings(self.name)
        distance = source.measuring.get("distance", self.metric)
        return source._replace(measuring={**source.measuring, **chosen_fields(self), "distance": distance})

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
        if self.standardize:
            words += " after standardizing"
        if self.normalize:
            words += ", over the largest,"
        return words

    @cached_property
    def shares(self) -> dict[str, float]:
        """By name, the share of the distances of each variable that is in them, before any factors are dropped."""
        if isinstance(self.source, Distances):
            return {}
        if self.metric == "gower":
            return shares(self.source, "gower")
        found = shares(self.prepared, self.metric)
        by_indicator = not self.source.variables and not found.keys() & self.source.categories.keys()
        return category_shares(self.source, found) if by_indicator else found

    @cached_property
    def question(self) -> doubts.UnsettledColumnsError | None:
        """What must be settled first, if a column that may be an id or the like would change the answer."""
        if isinstance(self.source, Distances) or not doubts.doubtful(self.source):
            return None
        return doubts.question(self.source, self.metric, self.shares)

    @property
    def imbalance(self) -> str:
        """A sentence if one variable drowns the others only because of its units, and otherwise empty."""
        has_numbers = isinstance(self.source, Table) and self.source.variables
        if not has_numbers or self.standardize or self.metric not in ("euclidean", "manhattan"):
            return ""
        varying = {name: share for name, share in self.shares.items() if share > 0}
        if len(varying) < 2 or max(varying.values()) < NEARLY_ALL:
            return ""
        name = max(varying, key=varying.__getitem__)
        share = "over 99%" if varying[name] > 0.99 else f"{varying[name]:.0%}"
        return f"{name} makes {share} of the distances; --standardize evens that out."

    def table(self, purpose: str) -> Table:
        """The variables as they were read. `purpose` names what needs them, should there be none."""
        if isinstance(self.source, Distances):
            raise InputError(f"{purpose} needs a table of variables, and {self.name} holds only distances.")
        return self.source

    @cached_property
    def prepared(self) -> Table:
        """The numbers that are clustered: standardized if asked, or indicators if every variable is text."""
        table = self.table("This analysis")
        gaps = np.isnan(table.values)
        if gaps.any():
            row, column = np.argwhere(gaps)[0]
            raise InputError(
                f"Row {table.labels[row]} has no value for {table.variables[column]}, and only the gower distance "
                "passes over gaps; fill it in, or add --drop-missing."
            )
        if self.metric == "jaccard":
            table = with_answers_as_numbers(table)
        if not table.variables:
            table, _ = table.without_classes().indicators()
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
        return points / self._largest if self.normalize else points

    @property
    def round_off(self) -> RoundOff:
        """That of the distances between the `points`."""
        return self._unscaled_round_off.times(1 / self._largest) if self.normalize else self._unscaled_round_off

    @cached_property
    def _largest(self) -> float:
        return self._unscaled.largest or 1

    @cached_property
    def distances(self) -> Distances:
        distances = self._unscaled
        if self.normalize and distances.largest > 0:
            round_off = distances.round_off.times(1 / distances.largest)
            return replace(distances, condensed=distances.condensed / distances.largest, round_off=round_off)
        return distances

    @property
    def kept_axes(self) -> Floats:
        available = self.axes.coordinates.shape[1]
        if self.factors is not None and self.factors > available:
            raise InputError(f"{self.name} has {plural(available, 'factor')}, so --factors {self.factors} is too many.")
        return self.axes.coordinates[:, : self.factors]

    @property
    def kept_factors(self) -> Factors:
        """The factor analysis, with only the axes that were asked for."""
        if self.normalize:
            raise InputError("--normalize scales distances, and factors are not scaled; leave it out.")
        return replace(self.axes, coordinates=self.kept_axes, inertias=self.axes.inertias[: self.kept_axes.shape[1]])

    @property
    def _unscaled(self) -> Distances:
        if self.factors is None:
            return self._measured
        return Distances(
            self.labels, euclidean(self.kept_axes), self.name, "euclidean", round_off=self._unscaled_round_off
        )

    @property
    def _measured(self) -> Distances:
        if isinstance(self.source, Distances):
            return self.source
        return measure(self._measured_table, self.metric, self._measured_round_off)

    @property
    def _measured_table(self) -> Table:
        # Gower's distance scales each variable itself, and takes categories as they are.
        return self.table("A distance") if self.metric == "gower" else self.prepared

    @property
    def _unscaled_round_off(self) -> RoundOff:
        if self.factors is None:
            return self._measured_round_off
        return after_arithmetic(self._measured_round_off, self.kept_axes)

    @cached_property
    def _measured_round_off(self) -> RoundOff:
        if isinstance(self.source, Distances):
            return self.source.round_off
        return round_off_of(self.source, self._measured_table, self.metric, self.standardize)
