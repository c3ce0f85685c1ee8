"""The panes of text and of plots."""

from __future__ import annotations

from collections.abc import Hashable

from stepclust.algorithms.agglomerative.monotonicity import monotonicity_lines
from stepclust.algorithms.agglomerative.run import MergeRun
from stepclust.document.spans import Line
from stepclust.document.symbols import ascii_label
from stepclust.panes.matrix import MatrixPane
from stepclust.panes.pane import Pane
from stepclust.panes.tree import RivalPane, TreePane
from stepclust.stepping.replay import Replay
from stepclust.stepping.tree_run import TreeRun
from stepclust.text import number, plural

_MOST_CLUSTERS_PLOTTED = 20


class WorkingPane(Pane):
    def draw(self, replay: Replay, width: int, height: int) -> list[Line]:
        working = replay.run.working(replay.position)
        head = [part for line in working.head for part in self.wrapped(line, width, 2)]
        if working.count > 3 * height:
            head = head[: height // 2]
            room = height - len(head)
            # Rows may wrap, so the last one must be able to rise well clear of the foot.
            shown = self.rows_in_view(working.count + room // 2, room, working.focus)
            rows = working.rows(shown.start, min(shown.stop, working.count))
            return [*head, *(part for line in rows for part in self.wrapped(line, width, 2))]
        flowed = [self.wrapped(line, width, 2) for line in working.rows(0, working.count)]
        body = [part for parts in flowed for part in parts]
        focus = None if working.focus is None else sum(map(len, flowed[: working.focus]))
        if len(head) > height // 2:
            head, body, focus = [], head + body, None
        return [*head, *(body[row] for row in self.rows_in_view(len(body), height - len(head), focus))]


class MonotonicityPane(Pane):
    def depends_on(self, replay: Replay) -> Hashable:
        return replay.verdict

    def draw(self, replay: Replay, width: int, height: int) -> list[Line]:
        assert isinstance(replay.run, MergeRun)
        self.caption = "Batagelj's conditions, this step"
        lines = monotonicity_lines(replay.run, replay.position, replay.verdict, replay.look.ascii_only)
        spacious = sum(len(self.wrapped(line, width, 2)) for line in lines) <= height
        return self.flowing([line for line in lines if line or spacious], width, height, 2)


class HeightsPane(Pane):
    def draw(self, replay: Replay, width: int, height: int) -> list[Line]:
        series = replay.run.series(replay.position)
        self.caption = series.caption
        if not len(series.values):
            return [[("Step forward to start the plot.", "dim")]]
        from stepclust.figures.plots import line_plot

        return line_plot(series.values, width, height, marks=series.marks, count=series.count)


def _other_space(replay: Replay) -> str:
    """Inertia is split over the table's variables, which need not be the space that is clustered."""
    problem = replay.run.problem
    if problem.metric == "euclidean" and not (problem.factors or replay.look.discrete):
        return ""
    space = "its factors" if problem.factors else f"{problem.metric} distances"
    return f"This R is on the table's own values; the run works on {space}."


class InertiaPane(Pane):
    def draw(self, replay: Replay, width: int, height: int) -> list[Line]:
        from stepclust.panes.inertia import moment_lines, node_lines, partition_lines
        from stepclust.results.inertia import node_inertia, partition_inertia

        variables, grouping = replay.run.analyses.variables(replay.look.discrete), replay.run.grouping(replay.position)
        self.caption = f"over the table's {variables}"
        analysis, most = partition_inertia(variables, grouping.clusters), max(height - 8, 3)
        if grouping.parts:
            (left, left_members), (right, right_members) = grouping.parts
            node = node_inertia(variables, left_members, right_members)
            heading = f"What sets {left} apart from {right}, in %"
            table = node_lines(node, width, left, right, most=most)
        else:
            heading = "What marks each cluster, in % (− is below the mean)"
            name, colours, current = grouping.name, grouping.colours, grouping.current
            table = partition_lines(analysis, width, name=name, colours=colours, current=current, most=most)
        space: list[Line] = [[(note, "cut")]] if (note := _other_space(replay)) else []
        lines = [*space, *moment_lines(analysis.moments, width), *[[]] * (height > 12), [(heading, "dim")], *table]
        return self.flowing(lines, width, height)


class MapPane(Pane):
    def draw(self, replay: Replay, width: int, height: int) -> list[Line]:
        from stepclust.figures.map.plane import factor_plane
        from stepclust.figures.map.text import factor_map

        run = replay.run
        plane, grouping = factor_plane(run.ready_axes(), replay.look.axes), run.grouping(replay.position)
        self.caption = f"{plane.analysis}; f changes axes"
        spell = ascii_label if replay.look.ascii_only else str
        return factor_map(
            plane.relabelled(spell),
            width,
            height,
            clusters=grouping.clusters,
            colours=grouping.colours,
            name=lambda place: spell(grouping.name(place)),
            centres=run.centres(replay.position, plane.points),
            highlighted=grouping.highlighted,
        )

    def depends_on(self, replay: Replay) -> Hashable:
        return replay.run.analyses.axes_ready


class RatioPane(Pane):
    """R against the number of clusters."""

    def draw(self, replay: Replay, width: int, height: int) -> list[Line]:
        from stepclust.figures.plots import line_plot

        _ = replay.whole_tree
        assert isinstance(replay.run, TreeRun)
        ratios, clusters = replay.run.ratios(replay.look.discrete), len(replay.run.grouping(replay.position).colours)
        self.caption = "R = between / total" + (", on the table's own numbers" if _other_space(replay) else "")
        shown = ratios[: max(_MOST_CLUSTERS_PLOTTED, clusters + _MOST_CLUSTERS_PLOTTED // 4)]
        marks = {"current": [clusters - 1]}
        reading = [(f"{plural(clusters, 'cluster')}: R = ", ""), (number(ratios[clusters - 1]), "current")]
        return [reading, *line_plot(shown, width, height - 1, marks=marks, y_range=(0, 1))]


def all_panes() -> dict[str, Pane]:
    """In the order of their number keys."""
    return {
        "matrix": MatrixPane(),
        "tree": TreePane(),
        "working": WorkingPane(),
        "monotonicity": MonotonicityPane(),
        "heights": HeightsPane(),
        "inertia": InertiaPane(),
        "map": MapPane(),
        "ratio": RatioPane(),
        "compare": RivalPane(),
    }
