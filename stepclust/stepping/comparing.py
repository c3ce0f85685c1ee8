"""Running several methods on the same data, to compare what they end with."""

from collections.abc import Sequence

from stepclust.errors import InputError
from stepclust.results.comparison import Comparison, PartitionComparison, compare, compare_partitions
from stepclust.results.partition import Partition
from stepclust.stepping.algorithm import Setup, TreeAlgorithm
from stepclust.stepping.options import CLUSTERS
from stepclust.stepping.watching import Watcher, unwatched


def compare_methods(
    setups: Sequence[Setup], clusters: int | None, watch: Watcher = unwatched
) -> Comparison | PartitionComparison:
    """Trees alone are compared whole. Beside a partition, a tree is cut into `clusters`, or else as many as it has."""
    problem = setups[0].problem
    if clusters is not None:
        setups = [setup._replace(options={**setup.options, CLUSTERS.name: clusters}) for setup in setups]
    found = {
        place: method.partition(problem, options, watch)
        for place, (_, method, options) in enumerate(setups)
        if not isinstance(method, TreeAlgorithm)
    }
    if not found:
        trees = [setup.method.hierarchy(problem, watch) for setup in setups]
        return compare(problem.distances, trees, None if clusters is None else [clusters])
    first = next(iter(found.values()))
    level = first.count if clusters is None else clusters
    partitions: list[Partition] = []
    for place, setup in enumerate(setups):
        if place in found:
            partitions.append(found[place])
        elif clusters is None and not level:
            raise InputError(f"{first.method} finds no cluster, so say where to cut {setup.method} with --clusters K.")
        else:
            tree = setup.method.hierarchy(problem, watch)
            partitions.append(Partition(tree.labels, tree.cut(level), tree.method))
    return compare_partitions(partitions, level)
