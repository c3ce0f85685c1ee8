"""What every algorithm promises. A new one is tested here as soon as it is in the list."""

import dataclasses
import inspect
import json
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import stepclust
from stepclust.algorithms import ALGORITHMS, METHODS, parse_method
from stepclust.course.exercise import make_exercise
from stepclust.course.scene import Scene
from stepclust.data.problem import Problem
from stepclust.document.delimited import json_line
from stepclust.document.formats import render
from stepclust.document.screen import as_lines
from stepclust.document.spans import plain
from stepclust.panes.board import PANES, Board
from stepclust.panes.pane import Window
from stepclust.panes.points import PointsPane
from stepclust.stepping.algorithm import Setup, TreeAlgorithm
from stepclust.stepping.predicting import Prediction
from stepclust.stepping.questions import Form
from stepclust.stepping.replay import Replay
from stepclust.stepping.views import Position

# Small whole numbers, so that there are ties.
POINTS = np.random.default_rng(3).integers(0, 9, (10, 2))


@pytest.fixture(params=METHODS)
def setup(request):
    problem, method = Problem(stepclust.load(POINTS)), parse_method(request.param)
    return Setup(problem, method, method.completed(problem, {}))


def flags(setup):
    options = {option.flag: setup.options.get(option.name) for option in setup.method.OPTIONS}
    return ["--method", setup.method, *(part for pair in options.items() if pair[1] is not None for part in pair)]


def positions(run):
    return [Position(), *(Position(step + 1, beat) for step in range(run.available) for beat in range(len(run.beats)))]


def seen(run, position):
    matrix = run.matrix(position)
    cells = matrix.values(np.arange(matrix.all_rows), np.arange(matrix.columns))
    drawn = PointsPane().draw(Replay(run, position), Window(40, 16)).lines
    views = (
        drawn,
        run.sentence(position),
        as_lines(run.explain(position)),
        cells.tolist(),
        run.grouping(position).clusters,
    )
    return repr(views)


def test_no_name_or_option_is_claimed_twice():
    names = [name for algorithm in ALGORITHMS for name in [*algorithm.NAMES, *algorithm.ALIASES]]
    options = {option for algorithm in ALGORITHMS for option in algorithm.OPTIONS}
    assert len(names) == len(set(names))
    assert len(options) == len({option.name for option in options})


def test_its_name_starts_its_own_run(setup):
    run = setup.start()
    assert type(run).__module__.startswith(type(setup.method).__module__ + ".")
    assert run.method == setup.method.name and run.panes.keys() <= PANES.keys()


def test_steps_are_lazy_and_frozen_and_stay_true_as_the_run_goes_on(setup):
    run = setup.start()
    steps = run.steps()
    assert iter(steps) is steps and run.available == 0
    if inspect.isgenerator(steps):
        assert inspect.getgeneratorstate(steps) == inspect.GEN_CREATED
    kept = [(step, json_line(run.record(step, True))) for step in steps]
    assert len(kept) > 2
    for step, record in kept:
        assert json_line(run.record(step, True)) == record
        assert json.loads(record)["kind"] == step.kind and repr(step).startswith("<")
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(step, dataclasses.fields(step)[0].name, None)


def test_any_step_looks_the_same_however_it_is_reached(setup):
    forwards = {position: seen(run, position) for run in [setup.run()] for position in positions(run)}
    run, shuffled = setup.run(), random.Random(0).sample(list(forwards), len(forwards))
    assert {position: seen(run, position) for position in shuffled} == forwards


def test_drawing_changes_nothing(setup):
    run = setup.run()
    for pane in run.panes:
        replay, board = Replay(run, run.at(run.available // 2)), Board()
        board.select(pane)
        before = dict(vars(replay)), repr(vars(board))
        first = board.draw(replay, 80, 23, [run.sentence(replay.position)], "").lines
        board.draw(replay, 30, 9, [], "")
        assert (vars(replay), repr(vars(board))) == before
        assert board.draw(replay, 80, 23, [run.sentence(replay.position)], "").lines == first


def test_right_answers_are_accepted_and_wrong_ones_refused(setup):
    run = setup.run()
    questions = [question for step in range(run.available) for question in run.questions(step + 1)]
    refused = [any(not question.judge(answer).right for answer in question.mistakes()) for question in questions]
    for question in questions:
        assert question.judge(question.solution).right
        assert plain(question.prompt) and question.words(question.solution)
    # The last two clusters leave only one pair to choose.
    assert len(questions) > 1 and all(refused[:-1])


def test_predict_mode_reveals_one_step_at_a_time_and_scores_the_solutions(setup):
    replay = Replay(setup.run())
    prediction = Prediction(replay)
    prediction.begin()
    for _ in range(4 * replay.run.available):
        revealed, question = replay.revealed, prediction.question
        assert replay.position.step <= revealed
        if question:
            assert (replay.cursor is not None) == (question.form is Form.CELL)
            prediction.answer(question.solution)
        else:
            prediction.move(0, 1)
        assert replay.revealed - revealed in (0, 1)
    assert replay.position.step == replay.run.available
    assert prediction.right == prediction.asked > 0


def test_every_command_in_every_format(setup, command, tmp_path):
    np.save(data := tmp_path / "points.npy", POINTS)
    tree = isinstance(setup.method, TreeAlgorithm)
    cut = ["--clusters", 3] if tree else []
    commands = [
        ("steps", [], "text json markdown latex"),
        ("tree", cut, "text json csv newick svg") if tree else ("partition", [], "text json csv"),
        ("map", cut, "text svg"),
        ("map", ["--step", 2], "text svg"),
        ("inertia", cut, "text json csv"),
    ]
    for name, more, formats in commands:
        for style in formats.split():
            result = command(name, data, *flags(setup), *more, "--format", style)
            assert result.code == 0 and len(result.out) > 50 and "nan" not in result.out.split(), (name, style)
            if style == "svg":
                assert ElementTree.fromstring(result.out).tag.endswith("svg")
            if style == "json":
                assert result.json_lines()
    _, name, *options = flags(setup)
    assert command("compare", data, "ward", name, *options).code == 0


def test_the_command_line_python_and_a_scene_agree(setup, command, tmp_path):
    np.save(data := tmp_path / "points.npy", POINTS)
    run = setup.run()
    records = [json_line(run.record(step)) for step in stepclust.steps(POINTS, setup.method.name, **setup.options)]
    assert command("steps", data, *flags(setup), "--format", "json").out == "".join(records)
    typed = dict(zip((flag[2:] for flag in flags(setup)[::2]), map(str, flags(setup)[1::2]), strict=True))
    scene = Scene(tmp_path, {"data": data.name, "step": "last", **typed})
    assert scene.clusters.tolist() == run.grouping(run.at(run.available)).clusters.tolist()
    if not isinstance(setup.method, TreeAlgorithm):
        assert stepclust.partition(POINTS, setup.method, **setup.options).clusters.tolist() == scene.clusters.tolist()


@pytest.mark.parametrize("size", [3, 5, 8])
def test_it_sets_exercises_that_can_be_played(setup, command, size):
    exercise = make_exercise(setup.method, size, seed=2)
    run = exercise.run()
    assert len(run.problem) == size and any(run.questions(step + 1) for step in range(run.available))
    answer = command("exercise", "--method", setup.method, "--size", size, "--seed", 2, "--sheet", "answer").out
    assert answer.endswith("".join(render(run.worksheet(run.steps()), "text")))
