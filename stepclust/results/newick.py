"""A hierarchy in Newick format."""

import re

from stepclust.results.hierarchy import Hierarchy


def _quoted(label: str) -> str:
    return label if re.fullmatch(r"[A-Za-z0-9.\-]+", label) else "'" + label.replace("'", "''") + "'"


def newick(tree: Hierarchy) -> str:
    """The tree as one line. A branch's length is the difference of its ends' heights: negative at an inversion."""
    count, children = len(tree), tree.children.tolist()
    heights = [0.0] * count + tree.heights.tolist()
    parts: list[str] = []
    pending: list[int | str] = [";", 2 * count - 2]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            parts.append(item)
        elif item < count:
            parts.append(_quoted(tree.labels[item]))
        else:
            left, right = children[item - count]
            to_left, to_right = heights[item] - heights[left], heights[item] - heights[right]
            pending += [f":{to_right!r})", right, f":{to_left!r},", left, "("]
    return "".join(parts)
