"""How two runs of the same data stand to each other at one step."""

from __future__ import annotations

import numpy as np

from stepclust.document.spans import Line
from stepclust.results.comparison import adjusted_rand, compare
from stepclust.stepping.replay import Replay
from stepclust.stepping.tree_run import TreeRun
from stepclust.text import plural

_MOST_CORRELATED = 300  # past this, a key would wait for it


def comparison_line(replay: Replay) -> Line:
    run, rival = replay.run, replay.rival
    assert isinstance(run, TreeRun)
    assert rival is not None
    step, _, cut = replay.position
    step = run.leaving(cut).step if cut else min(step, rival.available)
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
