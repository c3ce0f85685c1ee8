"""How two runs of the same data stand to each other at one step."""

from typing import Any

import numpy as np

from stepclust.document.spans import CLUSTER_COLOURS, Line
from stepclust.results.comparison import adjusted_rand, compare
from stepclust.results.partition import NOISE, UNASSIGNED
from stepclust.stepping.replay import Replay
from stepclust.stepping.tree_run import TreeRun
from stepclust.stepping.views import Grouping, Position
from stepclust.text import plural

_MOST_CORRELATED = 300  # past this, a key would wait for it


def rival_position(replay: Replay) -> Position:
    """A tree of the same kind is at the same step, and any other has as many clusters. A partition is at its end."""
    run, rival, position = replay.run, replay.rival, replay.position
    assert rival is not None
    if not isinstance(rival, TreeRun) or not rival.done:
        return rival.at(position.step if isinstance(rival, TreeRun) else rival.available)
    if type(rival) is type(run):
        return position if position.step <= rival.available else rival.at(position.step)
    clusters = max(len(run.grouping(position).colours), 1)
    if isinstance(run, TreeRun) and position.cut is None:
        return rival.leaving(clusters)
    return rival.at(rival.available)._replace(cut=clusters)


def coloured_alike(grouping: Grouping) -> Grouping:
    """A tree's cluster should look the same on both sides, so its first element chooses its colour, if free."""
    _, firsts, sizes = np.unique(grouping.clusters, return_index=True, return_counts=True)
    colours, free = firsts % CLUSTER_COLOURS, list(range(CLUSTER_COLOURS))
    for place in np.argsort(-sizes, kind="stable")[:CLUSTER_COLOURS]:
        if colours[place] not in free:
            colours[place] = free[0]
        free.remove(colours[place])
    return grouping._replace(colours=np.where(grouping.colours < 0, -1, colours))


def comparison_line(replay: Replay) -> Line:
    run, rival = replay.run, replay.rival
    assert rival is not None
    if isinstance(run, TreeRun) and isinstance(rival, TreeRun) and type(run) is type(rival):
        return _parting(run, rival, replay.position)
    first, second = run.grouping(replay.position).clusters, rival.grouping(rival_position(replay)).clusters
    if UNASSIGNED in first or UNASSIGNED in second:
        return [(f"Step to the end to compare {run.method} with {rival.method}.", "")]
    counts = [plural(len(np.unique(each[each > NOISE])), "cluster") for each in (first, second)]
    agreement = adjusted_rand(first, second)
    alike = "They are the same." if agreement == 1 else f"They agree to an adjusted Rand index of {agreement:z.2f}."
    line = [(f"{run.method} has {counts[0]}, and {rival.method} {counts[1]}. ", "")]
    return [*line, (alike, "good" if agreement == 1 else "current")]


def _parting(run: TreeRun[Any], rival: TreeRun[Any], position: Position) -> Line:
    step = min(run.leaving(position.cut).step if position.cut else position.step, rival.available)
    if not step:
        return [("Both start alike. Step forward to see where they part.", "")]
    differing = np.flatnonzero((run.signatures[:step] != rival.signatures[:step]).any(axis=1))
    if not len(differing):
        return [(f"The same {plural(step, run.noun)} so far", "good"), ("; only the heights may differ.", "")]
    parting = int(differing[0]) + 1
    line = [("They part here." if parting == step else f"They parted at {run.noun} {parting}.", "current")]
    first, second = (each.grouping(each.at(step)).clusters for each in (run, rival))
    if 1 < first.max() < len(first):
        agreement = adjusted_rand(first, second)
        alike = "are the same again" if agreement == 1 else f"agree to an adjusted Rand index of {agreement:z.2f}"
        line.append((f" Their {first.max():,} clusters {alike}.", ""))
    if step == run.total and run.tree and rival.tree and run.count <= _MOST_CORRELATED:
        fits = compare(run.problem.distances, [run.tree, rival.tree], []).cophenetic
        if None not in fits:
            line.append((f" Cophenetic correlations with the distances: {fits[0]:z.3f} and {fits[1]:z.3f}.", ""))
    counts = [len(each.inversions(step)) for each in (run, rival)]
    if any(counts):
        line.append((f" Inversions: {counts[0]:,} and {counts[1]:,}.", ""))
    return line
