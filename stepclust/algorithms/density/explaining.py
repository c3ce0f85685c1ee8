"""A step of DBSCAN in words and in numbers."""

from collections.abc import Iterator

import numpy as np

from stepclust.algorithms.density.history import History, Status
from stepclust.algorithms.density.steps import Around, CoreTest, Growth, Step
from stepclust.document.blocks import Block, Grid, Lines, Note
from stepclust.document.names import group_name
from stepclust.document.spans import Line, cluster_role
from stepclust.results.partition import NOISE
from stepclust.text import clip, number, plural

_ROWS_SHOWN = 8


def rule(radius: float, min_points: int) -> str:
    return (
        f"A core point has at least {min_points:,} elements within {number(radius)}, itself included. A cluster holds "
        "core points that reach each other, and the border points that they reach. The rest is noise."
    )


def sentence(step: Step) -> Line:
    if isinstance(step, CoreTest):
        return _tested(step)
    if isinstance(step, Growth):
        return _grown(step)
    clusters, noise = int(step.clusters.max()), len(step.having(Status.NOISE))
    found = plural(clusters, "cluster") if clusters else "no cluster"
    left_out = f"{plural(noise, 'element is', 'elements are')} noise" if noise else "there is no noise"
    return [("Every element has been tested. That gives ", ""), (found, "strong"), (f", and {left_out}.", "")]


def _tested(test: CoreTest) -> Line:
    history = test.history
    within = f" has {test.count:,} within {number(history.radius)}, itself included, and needs {history.min_points:,}: "
    if test.core:
        outcome = ("a core point.", "good")
    elif test.cluster:
        outcome = (f"a border point of cluster {test.cluster}, which grows no further from it.", "strong")
    else:
        outcome = ("noise, unless a cluster reaches it later.", "strong")
    return [(clip(test.label, 24), "current"), (within, ""), outcome]


def _grown(growth: Growth) -> Line:
    history, newcomers = growth.history, growth.newcomers
    others = newcomers[newcomers != growth.element]
    cluster = (f"cluster {growth.cluster}", f"{cluster_role(growth.cluster - 1)} strong")
    names = group_name(others, history.distances.labels, 36) if len(others) else ""
    if growth.founds:
        line = [(" starts ", ""), cluster, (f", with its neighbours {names}." if names else ".", "")]
    else:
        line = [(f" brings {names} into ", ""), cluster, (".", "")]
    if rescued := int((history.tested_at[others] < growth.index).sum()):
        line.append((f" {plural(rescued, 'of them was', 'of them were')} noise until now.", ""))
    return [(clip(growth.label, 24), "current"), *line]


def working(step: Step, most: int = _ROWS_SHOWN) -> Iterator[Block]:
    """`most` is how many rows a table may have."""
    if isinstance(step, CoreTest):
        return _count(step, most)
    if isinstance(step, Growth):
        return _intake(step, most)
    return clusters_table(step, most)


def _nearest_first(step: Around) -> tuple[list[int], list[float]]:
    """The element, then the others from the nearest; and their distances."""
    distances = step.history.distances_from(step.element)
    order = np.argsort(distances, kind="stable")
    order = np.append(step.element, order[order != step.element])
    return order.tolist(), distances[order].tolist()


def _count(test: CoreTest, most: int) -> Iterator[Block]:
    """The neighbours, counted from the nearest, and the first element beyond them."""
    history, count = test.history, test.count
    sign, role = ("≥", "good") if test.core else ("<", "bad")
    within = f"Within {number(history.radius)} of {clip(test.label, 24)}: "
    yield Lines([[(within, ""), (f"{count:,} {sign} {history.min_points:,}", role)]])
    order, distances = _nearest_first(test)

    def row(place: int) -> list[str]:
        tally = f"{place + 1:,}" if place < count else "too far"
        return [clip(history.distances.labels[order[place]], 24), number(distances[place]), tally]

    if count <= most:
        rows = [row(place) for place in range(count)]
    else:
        rows = [*map(row, range(most - 2)), [f"{count - most + 1:,} more", "", ""], row(count - 1)]
    roles = ["current", *[""] * (len(rows) - 1)]
    if count < len(order):
        rows, roles = [*rows, row(count)], [*roles, "dim"]
    yield Grid(["Element", "Distance", "Count"], rows, roles=roles)


def _intake(growth: Growth, most: int) -> Iterator[Block]:
    """What becomes of each neighbour, the newcomers first."""
    history = growth.history
    order, distances = _nearest_first(growth)
    neighbours = list(zip(order, distances, strict=True))[1 : history.counts[growth.element]]
    neighbours.sort(key=lambda neighbour: bool(history.joined_at[neighbour[0]] != growth.index))
    yield Note("A core point brings in every neighbour that is in no cluster.")
    rows, roles = [], []
    for element, distance in neighbours[:most]:
        rows.append([clip(history.distances.labels[element], 24), _fate(history, element, growth), number(distance)])
        roles.append(cluster_role(growth.cluster - 1) if history.joined_at[element] == growth.index else "dim")
    if rows:
        yield Grid(["Neighbour", "", "Distance"], rows, text_columns=2, roles=roles)
    if len(neighbours) > most:
        yield Note(f"Not listed: {plural(len(neighbours) - most, 'more neighbour')}.")


def _fate(history: History, element: int, growth: Growth) -> str:
    if history.joined_at[element] == growth.index:
        return "was noise; joins" if history.tested_at[element] < growth.index else "joins"
    if history.cluster_of[element] == growth.cluster:
        return "is in already"
    return f"stays in cluster {history.cluster_of[element]}"


def clusters_table(step: Step, most: int) -> Iterator[Block]:
    labels, clusters, core = step.history.distances.labels, step.clusters, step.statuses == Status.CORE
    count = int(clusters.max())
    rows, roles = [], []
    for cluster in range(1, min(count, most) + 1):
        members = np.flatnonzero(clusters == cluster)
        cores = int(core[members].sum())
        rows.append([str(cluster), group_name(members, labels, 34), f"{cores:,}", f"{len(members) - cores:,}"])
        roles.append(cluster_role(cluster - 1))
    if rows:
        yield Grid(["Cluster", "Members", "Core", "Border"], rows, text_columns=2, roles=roles)
    if count > most:
        yield Note(f"Not listed: {plural(count - most, 'more cluster')}.")
    if len(noise := np.flatnonzero(clusters == NOISE)):
        yield Lines([f"Noise: {group_name(noise, labels, 56)}"])
