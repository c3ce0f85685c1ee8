"""Who is in which cluster."""

from collections.abc import Iterator, Sequence

import numpy as np

from stepclust.arrays import Ints
from stepclust.document.blocks import Block, Paragraph
from stepclust.results.partition import NOISE, members_by_cluster

_MOST_LISTED = 1000


def member_lists(labels: Sequence[str], clusters: Ints) -> Iterator[Block]:
    if len(clusters) > _MOST_LISTED:
        yield Paragraph(f"The {len(clusters):,} elements are too many to list; --format json or csv gives them.")
        return
    for cluster, members in enumerate(members_by_cluster(clusters), 1):
        yield Paragraph(f"Cluster {cluster}: {', '.join(labels[member] for member in members)}")
    if noise := [labels[element] for element in np.flatnonzero(clusters == NOISE).tolist()]:
        yield Paragraph(f"Noise: {', '.join(noise)}")
