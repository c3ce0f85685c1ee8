"""What the clusters of an agglomerative run are called."""

from __future__ import annotations

from stepclust.algorithms.agglomerative.history import History
from stepclust.text import clip_name, width

# If all the labels joined fit in this many cells, a cluster is called a+b+e and not by its node number.
_LONGEST_JOINED = 19
_LONGEST_LABEL = 24


class Names:
    def __init__(self, history: History) -> None:
        self._history, self.labels = history, history.distances.labels
        few = len(self.labels) <= _LONGEST_JOINED
        self.joined = few and width("+".join(self.labels)) <= _LONGEST_JOINED and max(map(len, self.labels)) <= 2
        self._short: dict[int, str] = {}

    def short(self, node: int) -> str:
        """Austria, #23 or a+b."""
        if self.joined:
            return "+".join(self.labels[member] for member in self._history.members(node))
        if node not in self._short:
            self._short[node] = clip_name(self._history.name(node), _LONGEST_LABEL)
        return self._short[node]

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
