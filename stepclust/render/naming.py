"""What the clusters of an agglomerative run are called."""

from __future__ import annotations

from collections import Counter

from stepclust.engine.history import History
from stepclust.render.spans import cropped, plain
from stepclust.text import clip, width

# If all the labels joined fit in this many cells, a cluster is called a+b+e and not by its node number.
_LONGEST_JOINED = 19
_LONGEST_LABEL = 24


def abbreviations(labels: list[str], cells: int) -> list[str]:
    """Labels that would be cut to the same letters end instead in what tells them apart: IreN and IreS."""

    def start(label: str, cells: int) -> str:
        return label if width(label) <= cells else plain(cropped([(label, "")], 0, cells)).rstrip()

    cut = [start(label, cells) for label in labels]
    repeats = Counter(cut)
    for place, label in enumerate(labels):
        if repeats[cut[place]] > 1:
            twins = [other for other in labels if other.startswith(cut[place])]
            differ = next((at for at, letters in enumerate(zip(*twins, strict=False)) if len(set(letters)) > 1), -1)
            tail = label[len(label.rstrip("0123456789")) :][1 - cells :] or label[differ]
            cut[place] = start(cut[place], cells - width(tail)) + tail
    return cut


class Names:
    def __init__(self, history: History) -> None:
        self._history, self.labels = history, history.distances.labels
        few = len(self.labels) <= _LONGEST_JOINED
        self.joined = few and width("+".join(self.labels)) <= _LONGEST_JOINED and max(map(len, self.labels)) <= 2

    def short(self, node: int) -> str:
        """Austria, #23 or a+b."""
        if self.joined:
            return "+".join(self.labels[member] for member in self._history.members(node))
        return clip(self._history.name(node), _LONGEST_LABEL)

    def row(self, node: int) -> str:
        """Austria, #23 Portugal+1 or a+b."""
        if self.joined or node < len(self.labels):
            return self.short(node)
        return f"{self.short(node)} {self._first(node)}+{self._history.size[node] - 1}"

    def long(self, node: int) -> str:
        """Austria, #23 (Portugal, Italy), #33 (Austria and 5 more) or a+b."""
        if self.joined or node < len(self.labels):
            return self.short(node)
        size = int(self._history.size[node])
        if size > 2:
            return f"{self.short(node)} ({self._first(node)} and {size - 1:,} more)"
        return f"{self.short(node)} ({', '.join(map(self.short, self._history.members(node)))})"

    def _first(self, node: int) -> str:
        return self.short(int(self._history.first[node]))
