"""Each lesson format keeps its own defaults, in the prose and in the panes beside it."""

import pytest

from stepclust.course.expressions import evaluate
from stepclust.course.pages import Pages
from stepclust.course.source import read_lesson
from stepclust.document.spans import plain
from stepclust.panes.board import Board
from stepclust.stepping.replay import Replay


@pytest.fixture
def scene(tmp_path):
    def make(format, keys):
        path = tmp_path / "lesson.md"
        path.write_text(f"# T\n\n```lesson\nformat: {format}\n```\n\n## P\n\n```scene\n{keys}\n```\n\nText.\n")
        return Pages(read_lesson(path))[0].scene

    return make


@pytest.mark.parametrize("pane", ["inertia", "ratio"])
@pytest.mark.parametrize(
    ("format", "over", "ratio"), [(1, "", 0.4709), (2, "", 0.6594), (2, "raw", 0.4709), (1, "clustered", 0.6594)]
)
def test_inertia(scene, pane, format, over, ratio):
    made, board = scene(format, f"cut: 3\nover: {over}"), Board()
    assert evaluate("table_ratio()", made) == pytest.approx(ratio, abs=5e-5)
    board.select(pane)
    lines = board.draw(Replay(made.run, made.position, made.look), 80, 23, [], "").lines
    assert f"R = {ratio}" in "".join(map(plain, lines))


@pytest.mark.parametrize(
    ("format", "keys", "first"),
    [(1, "", "start"), (1, "start: spread", "seeding"), (2, "", "seeding"), (2, "seed: 1", "start")],
)
def test_the_start_of_moving_centres(scene, format, keys, first):
    assert next(scene(format, f"method: kmeans\n{keys}").run.steps()).kind == first


@pytest.mark.parametrize(("format", "variables"), [(1, ("ID#", "x", "y")), (2, ("x", "y"))])
def test_the_reading_of_columns(scene, tmp_path, format, variables):
    (tmp_path / "ids.csv").write_text("ID#,x,y\n1,1,1\n2,9,9\n40,1,2\n41,9,8\n")
    assert scene(format, "data: ids.csv").problem.source.variables == variables
