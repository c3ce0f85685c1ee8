"""The partitions that moving centres can start from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from stepclust.arrays import Ints
from stepclust.data.problem import Problem
from stepclust.errors import InputError
from stepclust.results.hierarchy import Hierarchy
from stepclust.results.partition import NOISE, Partition, numbered_from_one
from stepclust.results.saved.partitions import read_partition
from stepclust.results.saved.trees import read_hierarchy
from stepclust.seeds import DEFAULT_SEED, seeded
from stepclust.stepping.algorithm import Algorithm, TreeAlgorithm
from stepclust.stepping.options import Options
from stepclust.stepping.watching import Watcher
from stepclust.text import plural, printable


@dataclass(frozen=True, eq=False, repr=False)
class Initial:
    """`clusters` holds every number from 1 to `count`. `source` completes the words 'Start from …'."""

    clusters: Ints
    source: str
    seed: int | None = None

    def __repr__(self) -> str:
        return f"<Initial: {self.count:,} clusters from {self.source}>"

    @property
    def count(self) -> int:
        return int(self.clusters.max())


def random_start(elements: int, count: int, seed: int = DEFAULT_SEED) -> Initial:
    """Each element draws a cluster; then `count` elements, also drawn, take one each so that none is empty."""
    if not 1 <= count <= elements:
        raise InputError(f"{elements:,} elements make from 1 to {elements:,} clusters, not {count}.")
    draw = seeded(seed)
    choices, lots = np.array([draw() for _ in range(2 * elements)]).reshape(2, elements)
    clusters = (choices * count).astype(np.int64) + 1
    clusters[np.argsort(lots, kind="stable")[:count]] = np.arange(1, count + 1)
    return Initial(clusters, f"a random partition (seed {seed})", seed)


def given_start(clusters: Any, source: str = "the given partition") -> Initial:
    return Initial(numbered_from_one(clusters), source)


def chosen_start(problem: Problem, options: Options, watch: Watcher) -> Initial:
    """The initial partition that the options ask for."""
    way = _way(options)
    start = options.get(way)
    if way == "hierarchy":
        return _cut_start(read_hierarchy(options[way], problem.labels), options)
    if isinstance(start, Algorithm):
        if not isinstance(start, TreeAlgorithm):
            raise InputError("start takes random, a method that builds a tree, or a cluster number for each element.")
        return _cut_start(start.hierarchy(problem, watch), options)
    if "height" in options:
        raise InputError("--height cuts a tree for moving centres to start from; add --from-tree METHOD.")
    if way == "initial":
        return _file_start(problem, options)
    if isinstance(start, Partition):
        return _noiseless(start.clusters, f"the clusters of {start.method}")
    if way == "start":
        initial = given_start(start)
        if len(initial.clusters) != len(problem):
            raise InputError(f"start lists {len(initial.clusters):,} clusters for {len(problem):,} elements.")
        return initial
    if "clusters" not in options:
        raise InputError("Moving centres needs --clusters K, or a partition from --initial FILE.")
    return random_start(len(problem), options["clusters"], options.get("seed", DEFAULT_SEED))


def _way(options: Options) -> str:
    """The one option that chooses the start. `seed` stands for a random one, unless `start` says otherwise."""
    ways = [name for name in ("seed", "start", "initial", "from_tree", "hierarchy") if name in options]
    if "start" in ways and "seed" in ways:
        ways.remove("seed")
    if len(ways) > 1:
        first, second = (name.replace("_", "-") for name in ways[:2])
        raise InputError(f"--{first} and --{second} each choose the initial partition; give only one.")
    if "column" in options and ways != ["initial"]:
        raise InputError("--column chooses a column of the --initial file, so it needs --initial.")
    return "seed" if not ways or isinstance(options.get("start"), str) else ways[0]


def _cut_start(tree: Hierarchy, options: Options) -> Initial:
    if "clusters" not in options and "height" not in options:
        raise InputError("Here moving centres starts from a cut, so add --clusters K or --height H.")
    clusters = tree.cut(options.get("clusters"), height=options.get("height"))
    return Initial(clusters, f"a cut of the {tree.method or 'saved'} tree")


def _file_start(problem: Problem, options: Options) -> Initial:
    path, column = options["initial"], options.get("column")
    source = printable(path.name if column is None else f"column {column} of {path.name}")
    initial = _noiseless(read_partition(path, problem.labels, column).clusters, source)
    if options.get("clusters", initial.count) != initial.count:
        raise InputError(f"--clusters is {options['clusters']}, but {source} has {plural(initial.count, 'cluster')}.")
    return initial


def _noiseless(clusters: Ints, source: str) -> Initial:
    if outside := int((clusters <= NOISE).sum()):
        raise InputError(f"Moving centres cannot start from {source}, with {plural(outside, 'element')} in no cluster.")
    return given_start(clusters, source)
