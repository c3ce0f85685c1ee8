"""Which variables make each node of a hierarchy, or each cluster of a partition."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stepclust.arrays import Floats, Ints
from stepclust.errors import InputError
from stepclust.results.hierarchy import Hierarchy
from stepclust.results.moments import Moments, cluster_means, squared_lengths
from stepclust.results.partition import NOISE
from stepclust.results.variables import Variables
from stepclust.scans import Mask
from stepclust.text import number, plural


def percentages(cells: Floats, axis: int) -> Floats:
    """Scaled so that the absolute values along `axis` sum to 100. Zeros stay zeros."""
    totals = np.abs(cells).sum(axis=axis, keepdims=True)
    shares: Floats = 100 * (cells / np.where(totals > 0, totals, 1)) + 0.0
    return shares


@dataclass(frozen=True, eq=False, repr=False)
class Inertia:
    """`cells` holds signed moments: a row for each node or cluster, a column for each of `variables.columns`."""

    variables: Variables
    cells: Floats

    @cached_property
    def row_moments(self) -> Floats:
        """What each node, or each cluster, adds to the between-cluster moment."""
        sums: Floats = np.abs(self.cells).sum(axis=1)
        return sums

    @cached_property
    def by_variable(self) -> Floats:
        """The cells without their signs, summed over the categories of each variable."""
        sums: Floats = np.add.reduceat(np.abs(self.cells), self.variables.starts, axis=1)
        return sums

    @cached_property
    def contributions(self) -> Floats:
        """Each variable's percentage of each row."""
        return percentages(self.by_variable, axis=1)

    @cached_property
    def signed_contributions(self) -> Floats:
        """Each column's percentage of each row. With discrete variables, a column is a category."""
        return percentages(self.cells, axis=1)


class NodeInertia(Inertia):
    """A row for each merge. A cell is positive where the left child has the higher mean."""

    def __repr__(self) -> str:
        return f"<NodeInertia: {plural(len(self.cells), 'node')} over {self.variables}>"

    @property
    def ratios(self) -> Floats:
        """For a whole tree, R with 1, 2, … n clusters: each split frees the moment of its node."""
        between = np.concatenate([[0], np.cumsum(self.row_moments[::-1])])
        ratios: Floats = between / (between[-1] or 1)
        return ratios


@dataclass(frozen=True, eq=False, repr=False)
class PartitionInertia(Inertia):
    """Row k is cluster k + 1. A cell is positive where the cluster's mean is above the overall mean."""

    clusters: Ints
    sizes: Ints
    moments: Moments
    names: tuple[str, ...] = ()  # of the clusters, if they have any

    def __repr__(self) -> str:
        clusters = plural(len(self.sizes), "cluster")
        return f"<PartitionInertia: {clusters} over {self.variables}, R = {number(self.moments.ratio)}>"

    @cached_property
    def contributions(self) -> Floats:
        """Signed, unless the variables are discrete: then only their categories have a direction."""
        return super().contributions if self.variables.discrete else self.signed_contributions

    @property
    def left_out(self) -> int:
        """How many elements are in no cluster."""
        return len(self.clusters) - int(self.sizes.sum())

    @property
    def ratio(self) -> float:
        return self.moments.ratio

    @cached_property
    def explanations(self) -> Floats:
        """Each cluster's percentage of each variable's between-cluster moment, signed as `contributions`."""
        return percentages(self.by_variable, axis=0) if self.variables.discrete else self.signed_explanations

    @cached_property
    def signed_explanations(self) -> Floats:
        return percentages(self.cells, axis=0)

    @property
    def variable_moments(self) -> Floats:
        """Each variable's between-cluster moment. For a discrete one, the χ² of its table against the clusters."""
        sums: Floats = self.by_variable.sum(axis=0)
        return sums


def _signed_moments(variables: Variables, weights: Floats, differences: Floats) -> Floats:
    gaps = np.abs(differences)
    # Means that differ only by round-off would otherwise be scaled up to 100%.
    return np.where(gaps > variables.round_off, weights[:, None] * differences * gaps, 0.0)


def partition_inertia(variables: Variables, clusters: Ints, names: tuple[str, ...] = ()) -> PartitionInertia:
    """`clusters` numbers them from 1; a number that nobody has is a row of zeros. Elements in none are left out."""
    inside = clusters > NOISE
    if not inside.any():
        raise InputError("No element is in a cluster, so there is no inertia to analyse.")
    if not inside.all():
        variables = _among(variables, inside)
    values, numbers = variables.values, clusters[inside]
    means, sizes = cluster_means(values, numbers, int(numbers.max()))
    cells = _signed_moments(variables, sizes.astype(np.float64), means - variables.centre)
    total, within = (float(squared_lengths(values - about).sum()) for about in (variables.centre, means[numbers - 1]))
    moments = Moments(total, within, float(np.abs(cells).sum()))
    return PartitionInertia(variables, cells, clusters, sizes, moments, names)


def _among(variables: Variables, inside: Mask) -> Variables:
    """For these elements alone, among whom the categories have other frequencies."""
    values = variables.values[inside]
    if variables.discrete:
        present = values > 0
        values = present / np.sqrt(np.maximum(present.mean(axis=0), 1 / len(values)))
    return replace(variables, values=values)


def _node_inertia(variables: Variables, sizes: Ints, differences: Floats) -> NodeInertia:
    return NodeInertia(variables, _signed_moments(variables, sizes.prod(axis=1) / sizes.sum(axis=1), differences))


def node_inertia(variables: Variables, left: Sequence[int] | Ints, right: Sequence[int] | Ints) -> NodeInertia:
    """One node, from the members of its two children."""
    clusters = np.repeat([1, 2], [len(left), len(right)])
    means, sizes = cluster_means(variables.values[np.concatenate([left, right])], clusters, 2)
    return _node_inertia(variables, sizes[None], means[:1] - means[1:])


def hierarchy_inertia(variables: Variables, tree: Hierarchy) -> NodeInertia:
    """Every node, in merge order."""
    sizes, means = tree.sizes[tree.children], dict(enumerate(variables.values))
    pulls = (sizes[:, 0] / sizes.sum(axis=1)).tolist()
    differences = np.empty((len(tree) - 1, len(variables.columns)))
    for merge, (left, right) in enumerate(tree.children.tolist()):
        differences[merge] = difference = means.pop(left) - means[right]
        means[len(tree) + merge] = means.pop(right) + pulls[merge] * difference
    return _node_inertia(variables, sizes, differences)
