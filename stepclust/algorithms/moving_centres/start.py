"""The partitions that moving centres can start from."""

from __future__ import annotations

import random
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from stepclust.arrays import Ints
from stepclust.errors import InputError
from stepclust.results.hierarchy import Hierarchy

DEFAULT_SEED = 1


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
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"A seed is a whole number from 0 up, not {seed}.")
    # Python promises the same sequence in every version for random() alone, not for shuffle or randrange.
    draw = random.Random(int(seed)).random
    choices, lots = np.array([draw() for _ in range(2 * elements)]).reshape(2, elements)
    clusters = (choices * count).astype(np.int64) + 1
    clusters[np.argsort(lots, kind="stable")[:count]] = np.arange(1, count + 1)
    return Initial(clusters, f"a random partition (seed {seed})", seed)


def given_start(clusters: Any, source: str = "the given partition") -> Initial:
    """Numbers from 1 to K are kept. Any other names become 1 to K in their sorted order."""
    names = np.asarray(clusters)
    if names.dtype.kind == "O":
        names = np.array(names.tolist())
    if names.ndim != 1 or not names.size or names.dtype.kind not in "biufUS":
        raise InputError("A partition is a list that names each element's cluster.")
    if names.dtype.kind == "f" and not (np.isfinite(names) & (names == names.round())).all():
        raise InputError("The cluster numbers of a partition must be whole numbers.")
    return Initial(np.unique(names, return_inverse=True)[1] + 1, source)


def cut_start(tree: Hierarchy, count: int) -> Initial:
    return Initial(tree.cut(count), f"a cut of the {tree.method or 'saved'} tree")
