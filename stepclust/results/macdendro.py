"""MacDendro's files, as tab-separated text with unrounded numbers. docs/macdendro.md gives the formats."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator

import numpy as np

from stepclust.results.hierarchy import Hierarchy

# By method, the suffixes of its node table and of its level table.
SUFFIXES = {
    "single": ("hasl", "hssl"),
    "average": ("haal", "hsal"),
    "complete": ("hacl", "hscl"),
    "moment": ("ha2m", "hs2a"),
    "divisive": ("hd2m", "hs2d"),
}


def harmless(text: str) -> str:
    """A piece of a file name that names no folder, option or hidden file, and needs no quoting."""
    return re.sub(r"[^\w.-]+", "_", text).strip("._-")[:40] or "data"


def tree_suffixes(method: str, built_in: Container[str]) -> tuple[str, str]:
    """A method that MacDendro lacks is spelled out, or called custom if it is not built in."""
    name = harmless(method) if method.partition(":")[0] in built_in else "custom"
    return SUFFIXES.get(method, (f"{name}.nodes", f"{name}.levels"))


def is_set_suffix(suffix: str, built_in: Container[str]) -> bool:
    """Whether a file of the set can end in this, whatever the methods."""
    if suffix in ("labels", "dist", "hctx", "hcmc"):
        return True
    for nodes, levels in SUFFIXES.values():
        if suffix in (f"dist.{nodes}", f"dist.{levels}", f"dist.{levels}.trn"):
            return True
    spelled = re.fullmatch(r"dist\.([^._]+)(_.+)?\.(nodes|levels|levels\.trn)", suffix)
    return spelled is not None and (spelled[1] == "custom" or spelled[1] in built_in)


def tabbed(rows: Iterable[Iterable[float]]) -> Iterator[str]:
    return ("\t".join(map(repr, row)) + "\n" for row in rows)


def level_table(tree: Hierarchy, *, transposed: bool = False) -> Iterator[str]:
    """Row K is the partition into K clusters; the last row is the heights, then 1."""
    spelled = np.array([str(cluster) for cluster in range(len(tree) + 1)], dtype=object)
    heights = [*map(repr, tree.heights.tolist()), "1"]
    if not transposed:
        yield from ("\t".join(spelled[level].tolist()) + "\n" for level in tree.levels())
        yield "\t".join(heights) + "\n"
        return
    levels = np.fromiter(tree.levels(), np.dtype((np.uint16, len(tree))), len(tree))
    for clusters, height in zip(levels.T, heights, strict=True):
        yield "\t".join(spelled[clusters].tolist()) + f"\t{height}\n"
