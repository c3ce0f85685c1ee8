"""Every pane, at every kind of position and size, on awkward data. No app is started, so this covers far more."""

import random

import numpy as np
import pytest

import stepclust
from stepclust.algorithms import parse_method
from stepclust.data.problem import Problem
from stepclust.document.names import abbreviations
from stepclust.document.spans import line_width, plain
from stepclust.panes.board import Board
from stepclust.stepping.algorithm import Setup
from stepclust.stepping.replay import Look, Replay
from stepclust.stepping.tree_run import TreeRun
from stepclust.stepping.views import Position

NORMAL = np.random.default_rng(0).normal(size=(90, 3))
DATA = {
    "two": [[0], [1]],
    "equal": np.zeros((5, 2)),
    "ties": np.random.default_rng(1).integers(0, 3, (70, 2)),
    "huge": NORMAL[:9] * 1e100,
    "tiny": NORMAL[:9] * 1e-100,
    "chain": 3.0 ** np.arange(30)[:, None],
    "many": NORMAL,
    "countries": "countries",
}
METHODS = ["average", "centroid", "moment", "alpha=1/4, beta=-1, squared=true", "divisive", "diana", "kmeans"]
METHODS += ["pam", "dbscan"]


@pytest.mark.parametrize("data", DATA)
def test_panes_fill_their_room_exactly_and_never_show_nan(data):
    chance, problem = random.Random(data), Problem(stepclust.load(DATA[data]))
    rivals = [Setup(problem, parse_method(method)).run() for method in ("single", "diana", "dbscan")]
    for method in METHODS:
        options = {"clusters": 1 if data == "equal" else 2, "min_points": 3}
        run, board = Setup(problem, parse_method(method), options).run(), Board()
        run.analyses.plane()
        for _ in range(40):
            replay = Replay(run, look=Look(chance.random() < 0.4, chance.random() < 0.2, chance.randrange(2)))
            replay.go(Position(chance.randint(0, run.available), chance.randrange(len(run.beats))))
            if isinstance(run, TreeRun) and chance.random() < 0.3:
                replay.cut(chance.randint(1, len(problem)))
            story = [run.sentence(replay.position)]
            if chance.random() < 0.3:
                replay.move_cursor(chance.randint(-99, 99), chance.randint(-99, 99))
                story = [run.matrix(replay.position).explain(replay.cursor)]
            replay.element = chance.choice([None, chance.randrange(len(problem))])
            replay.look = replay.look._replace(zone=chance.random() < 0.3)
            replay.rival = chance.choice([None, None, *rivals])
            board.select(chance.choice(board.tabs(replay)).name)
            board.settle(replay)
            board.scroll(board.active, chance.randint(-30, 30), chance.randint(-30, 30))
            width, height = chance.choice([(80, 23), (160, 49), (chance.randint(24, 200), chance.randint(7, 60))])
            lines = board.draw(replay, width, height, story, "").lines
            assert len(lines) <= height
            assert {line_width(line) for line in lines[2 : height // 2]} == {width}
            assert not {"nan", "inf", "-inf"} & set(" ".join(map(plain, lines)).split())


def test_columns_with_the_same_start_are_told_apart():
    assert abbreviations(["Ireland (North)", "Ireland (South)", "Italy"], 4) == ["IreN", "IreS", "Ital"]
    assert abbreviations(["sample 9", "sample 10"], 4) == ["sam9", "sa10"]
