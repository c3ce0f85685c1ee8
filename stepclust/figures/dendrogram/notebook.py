"""A tree that draws itself at a Python prompt and in a notebook.

The figures are imported when first drawn, since they would add a quarter to the start-up of the Python API.
"""

from __future__ import annotations

from stepclust.document.spans import plain
from stepclust.results import hierarchy
from stepclust.results.newick import newick

_MOST_TIPS = 40
_MOST_IN_A_NOTEBOOK = 200


class Hierarchy(hierarchy.Hierarchy):
    def __repr__(self) -> str:
        from stepclust.figures.dendrogram.outline import outline, whole_tree
        from stepclust.figures.dendrogram.text import draw

        drawing = draw(outline(whole_tree(self), _MOST_TIPS), 79, 1)
        return "\n".join([super().__repr__(), *(plain(line).rstrip() for line in [*drawing.rows, *drawing.foot])])

    def newick(self) -> str:
        return newick(self)

    def _repr_svg_(self) -> str | None:
        from stepclust.figures.dendrogram.svg import dendrogram_svg

        return dendrogram_svg(self, title=self.method) if len(self) <= _MOST_IN_A_NOTEBOOK else None
