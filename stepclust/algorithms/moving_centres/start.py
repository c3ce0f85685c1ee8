"""The partitions that moving centres can start from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from stepclust.algorithms.moving_centres import RANDOM, SPREAD
from stepclust.algorithms.moving_centres.space import Space
from stepclust.algorithms.moving_centres.spreading import Placing, spread
from stepclust.arrays import Floats, Ints
from stepclust.data.problem import Problem
from stepclust.errors import InputError
from stepclust.results.hierarchy import Hierarchy
from stepclust.results.moments import squared_lengths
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
    placings: tuple[Placing, ...] = ()  # of a spread start: how each cluster got its first centre
    centres: Floats | None = None  # that were given, in the coordinates that are clustered

    def __repr__(self) -> str:
        return f"<Initial: {self.count:,} clusters from {self.source}>"

    @property
    def count(self) -> int:
        return int(self.clusters.max())


def random_start(elements: int, count: int, seed: int = DEFAULT_SEED) -> Initial:
    """Each element draws a cluster; then `count` elements, also drawn, take one each so that none is empty."""
    _require_possible(elements, count)
    draw = seeded(seed)
    choices, lots = np.array([draw() for _ in range(2 * elements)]).reshape(2, elements)
    clusters = (choices * count).astype(np.int64) + 1
    clusters[np.argsort(lots, kind="stable")[:count]] = np.arange(1, count + 1)
    return Initial(clusters, f"a random partition (seed {seed})", seed)


def spread_start(space: Space, count: int, seed: int = DEFAULT_SEED) -> Initial:
    """k-means++ places the centres, and each element joins the nearest."""
    _require_possible(len(space), count)
    space.require_distinct(count)
    placings = tuple(spread(space, count, seeded(seed)))
    clusters = space.around([placing.best.element for placing in placings])
    return Initial(clusters, f"a spread start (seed {seed})", seed, placings)


def drawn_start(space: Space, count: int, kind: str, seed: int) -> Initial:
    return spread_start(space, count, seed) if kind == SPREAD else random_start(len(space), count, seed)


def _require_possible(elements: int, count: int) -> None:
    if not 1 <= count <= elements:
        raise InputError(f"{elements:,} elements make from 1 to {elements:,} clusters, not {count}.")


def given_start(clusters: Any, source: str = "the given partition") -> Initial:
    return Initial(numbered_from_one(clusters), source)


def drawn_kind(options: Options) -> str:
    """SPREAD or RANDOM. A seed alone means RANDOM, so that it gives the partition that it always has."""
    kind: str = options.get("start", RANDOM if "seed" in options else SPREAD)
    return kind


def fixed_start(problem: Problem, options: Options, watch: Watcher) -> Initial | None:
    """The initial partition that the options give, or None if it is to be drawn."""
    way = _way(options)
    start = options.get(way)
    if way == "hierarchy":
        return _cut_start(read_hierarchy(options[way], problem.labels), options)
    if isinstance(start, Algorithm):
        if not isinstance(start, TreeAlgorithm):
            raise InputError("start takes spread, random, a method that builds a tree, or each element's cluster.")
        return _cut_start(start.hierarchy(problem, watch), options)
    if "height" in options:
        raise InputError("--height cuts a tree for moving centres to start from; add --from-tree METHOD.")
    if way == "centres":
        return _centred_start(problem, options[way])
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
    return None


def _way(options: Options) -> str:
    """The one option that chooses the start. `seed` stands for a drawn one, unless `start` says otherwise."""
    ways = [name for name in ("seed", "start", "centres", "initial", "from_tree", "hierarchy") if name in options]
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


def _centred_start(problem: Problem, centres: Floats) -> Initial:
    """Each element joins the nearest of these."""
    points = problem.points
    if centres.ndim != 2 or centres.shape[1] != points.shape[1] or not np.isfinite(centres).all():
        raise InputError(f'Each centre needs {plural(points.shape[1], "coordinate")}, as in "1,2;3,4" for two.')
    clusters = np.array([squared_lengths(points - centre) for centre in centres]).argmin(axis=0) + 1
    sizes = np.bincount(clusters, minlength=len(centres) + 1)[1:]
    if not sizes.all():
        raise InputError(f"Centre {sizes.argmin() + 1} is the nearest to no element; move it closer.")
    return Initial(clusters, "the given centres", centres=centres)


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
