"""What `stepclust partition` prints: the contents of MacDendro's Table 5."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from stepclust.algorithms.moving_centres.restarts import Optimum
from stepclust.algorithms.moving_centres.steps import Iteration
from stepclust.arrays import Ints
from stepclust.document.blocks import Block, Grid, Heading, Paragraph
from stepclust.results.moments import between_moments
from stepclust.text import listing, number, plural

_MOST_LISTED = 1000
_MOST_OPTIMA = 10


class Summary(NamedTuple):
    """The last iteration, and a few numbers for each one."""

    final: Iteration
    moments: list[float]
    ratios: list[float]
    moved: list[int]
    emptied: list[tuple[int, int, int]]  # iteration, cluster, the element that it took


def summarize(iterations: Iterable[Iteration]) -> Summary:
    moments, ratios, moved, emptied = [], [], [], []
    for iteration in iterations:
        moments.append(iteration.means.between)
        ratios.append(iteration.ratio)
        moved.append(iteration.moved)
        emptied += [(iteration.number, refill.target, refill.element) for refill in iteration.refills]
    return Summary(iteration, moments, ratios, moved, emptied)


def partition_record(summary: Summary, labels: Sequence[str], optima: Sequence[Optimum] = ()) -> dict[str, Any]:
    final = summary.final
    fields = {
        "labels": labels,
        "clusters": final.clusters,
        **final.moments._asdict(),
        "ratio": final.ratio,
        "iterations": final.number,
        "moments": summary.moments,
        "ratios": summary.ratios,
        "moved": summary.moved,
        "emptied": [dict(zip(("iteration", "cluster", "element"), each, strict=True)) for each in summary.emptied],
        "sizes": final.means.sizes,
        "centres": final.centres,
        "cluster_moments": between_moments(*final.means),
        "initial": final.initial.clusters,
        "source": final.initial.source,
        "seed": final.initial.seed,
    }
    if optima:
        fields["optima"] = [
            {"between": each.moments.between, "ratio": each.moments.ratio, "sizes": each.sizes, "seeds": each.seeds}
            for each in optima
        ]
    return fields


def partition_report(summary: Summary, labels: Sequence[str], optima: Sequence[Optimum] = ()) -> Iterator[Block]:
    final, (total, within, between) = summary.final, summary.final.moments
    if optima:
        yield from _optima(optima)
    yield Heading("Initial partition", 2)
    yield Paragraph(f"{plural(final.initial.count, 'cluster')} from {final.initial.source}.")
    yield from _members(final.initial.clusters, labels)

    yield Heading("Iterations", 2)
    history = zip(summary.moments, summary.ratios, summary.moved, strict=True)
    rows = [
        [str(place), number(moment), f"{r:.4f}", f"{moved:,}"] for place, (moment, r, moved) in enumerate(history, 1)
    ]
    yield Grid(["Iteration", "Between-cluster moment", "R", "Then moved"], rows)
    for iteration, cluster, element in summary.emptied:
        yield Paragraph(f"In iteration {iteration}, cluster {cluster} emptied and took {labels[element]}.")
    totals = [("Total moment", total), ("Within-cluster moment", within), ("Between-cluster moment", between)]
    rows = [[name, number(value)] for name, value in totals]
    yield Grid(["Iterations", str(final.number)], [*rows, ["R = between / total", f"{final.ratio:.4f}"]])

    yield Heading("Final partition", 2)
    yield from _members(final.clusters, labels)
    parts = zip(final.means.sizes.tolist(), between_moments(*final.means).tolist(), strict=True)
    rows = [
        [str(cluster), f"{size:,}", number(part), f"{part / (between or 1):.4f}"]
        for cluster, (size, part) in enumerate(parts, 1)
    ]
    yield Grid(["Cluster", "Size", "Between-cluster moment", "Relative contribution"], rows)


def _members(clusters: Ints, labels: Sequence[str]) -> Iterator[Block]:
    if len(clusters) > _MOST_LISTED:
        yield Paragraph(f"The {len(clusters):,} elements are too many to list; --format json or csv gives them.")
        return
    for cluster in range(1, int(clusters.max()) + 1):
        members = np.flatnonzero(clusters == cluster).tolist()
        yield Paragraph(f"Cluster {cluster}: {', '.join(labels[member] for member in members)}")


def _optima(optima: Sequence[Optimum]) -> Iterator[Block]:
    found = plural(len(optima), "local optimum", "local optima")
    listed = f" The first {_MOST_OPTIMA} are listed." * (len(optima) > _MOST_OPTIMA)
    yield Heading("Restarts", 2)
    yield Paragraph(
        f"{plural(sum(len(each.seeds) for each in optima), 'random start')} reached {found}.{listed} "
        f"The best is kept; --seed {optima[0].seeds[0]} repeats it."
    )
    rows = [
        [f"{moments.ratio:.4f}", number(moments.between), listing([*map(str, sizes)]), str(seeds[0]), str(len(seeds))]
        for moments, sizes, seeds in optima[:_MOST_OPTIMA]
    ]
    yield Grid(["R", "Between", "Sizes", "First seed", "Starts"], rows, text_columns=3)
