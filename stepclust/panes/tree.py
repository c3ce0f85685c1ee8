"""The dendrogram, as far as it has grown."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

from stepclust.document.spans import Line, cluster_role, cropped, line_width
from stepclust.figures.dendrogram.outline import Forest, outline
from stepclust.figures.dendrogram.text import Drawing, draw
from stepclust.panes.pane import Pane
from stepclust.stepping.replay import Replay
from stepclust.stepping.tree_run import TreeRun
from stepclust.stepping.views import Position
from stepclust.text import plural

# A tree of up to this many elements is shown whole, and scrolls. A larger one folds.
_MOST_UNFOLDED = 60
_SENTENCE_ROWS = 3


def _by_first_element(forest: Forest, run: TreeRun) -> Forest:
    """Coloured so that a cluster looks the same in two trees side by side."""

    def role(node: int) -> str:
        return forest.role(node) and cluster_role(run.problem.labels.index(forest.branch(node).label))

    return replace(forest, role=role)


class TreePane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._drawing: Drawing | None = None
        self._drawn_from: Hashable = None
        self._folding = ""

    def depends_on(self, replay: Replay) -> Hashable:
        return replay.rival, replay.comparing

    def subject(self, replay: Replay) -> tuple[TreeRun, Position]:
        assert isinstance(replay.run, TreeRun)
        return replay.run, replay.position

    def draw(self, replay: Replay, width: int, height: int) -> list[Line]:
        run, position = self.subject(replay)
        look, words = replay.look, []
        if replay.comparing:
            room = _SENTENCE_ROWS * (height > 3 * _SENTENCE_ROWS)
            words = self.wrapped(run.sentence(position), width)
            room = min(max(room, len(words)), room * 2)
            words = [*words, [], []][:room]
            height -= room
        source = run, run.done, position, look, replay.revealed, replay.comparing, width, height
        if self._drawing is None or source != self._drawn_from:
            fitting = width // 4 if look.vertical else height - 1
            # A cut must show all its clusters, and a finished tree of some size its root.
            at_top = position.cut is not None or (position.step == run.total and run.count > fitting + fitting // 2)
            tips = run.count if run.count <= _MOST_UNFOLDED and not at_top else max(fitting, 4) << look.unfolding
            forest = run.forest(position, tips, replay.revealed is None)
            shown = outline(_by_first_element(forest, run) if replay.comparing else forest, tips, look.toggled)
            self._drawing = draw(shown, width, height, vertical=look.vertical)
            self._drawn_from, left_out = source, shown.forest.left_out
            folded = left_out or any(tip.folded for tip in shown.tips)
            self._folding = f"{plural(left_out, 'element')} not shown; " * bool(left_out) + "u unfolds" * bool(folded)
        drawing, self.caption = self._drawing, self._folding
        column, row = drawing.focus or (None, None)
        lines = [drawing.rows[y] for y in self.rows_in_view(len(drawing.rows), height - len(drawing.foot), row)]
        if look.vertical:
            gutter, span = drawing.gutter, len("".join(text for text, _ in drawing.rows[1]).rstrip())
            span = max(span, line_width(drawing.rows[-1]))
            self.columns_in_view(span - gutter, width - gutter, column and column - gutter)
            lines = [cropped(line, 0, gutter) + cropped(line, gutter + self.left, width - gutter) for line in lines]
        lines += drawing.foot
        return [*lines, *[[]] * (height - len(lines)), *words]

    def click(self, replay: Replay, column: int, row: int, dragged: bool) -> None:
        """A joint folds or unfolds. Anywhere else in a finished tree, the cut comes there."""
        drawing, look = self._drawing, replay.look
        if drawing is None:
            return
        column, row = column + self.left * look.vertical, row + self.top
        node = drawing.nodes.get((column, row))
        if node is not None and not dragged and replay.position.cut is None:
            replay.look = replace(look, toggled=look.toggled ^ {node})
        elif replay.position.step == replay.run.total and replay.run.done:
            replay.cut_at(drawing.height_at(column, row, look.vertical))


class RivalPane(TreePane):
    """The other method's tree, at the same step."""

    def depends_on(self, replay: Replay) -> Hashable:
        return replay.rival, replay.rival and replay.rival.done

    def subject(self, replay: Replay) -> tuple[TreeRun, Position]:
        assert replay.rival is not None
        return replay.rival, replay.rival.at(replay.position.step)._replace(cut=replay.position.cut)
