"""The built-in lessons, and the datasets and the manual that go with them."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import stepclust
from stepclust.course.expressions import MATHS
from stepclust.course.library import course
from stepclust.course.pages import Pages
from stepclust.course.quantities import QUANTITIES
from stepclust.course.scene import KEYS
from stepclust.course.tasks import KINDS
from stepclust.document.spans import plain

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
each_lesson = pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.id)


def task_of(number, title):
    lesson = course()[number - 1]
    return Pages(lesson)[[page.title for page in lesson.pages].index(title)].task


def test_check_finds_no_fault_in_the_course_and_needs_no_textual():
    code = (
        "import sys; from stepclust.cli.main import main; "
        "sys.exit(main(['learn', '--check']) or 9 * ('textual' in sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stdout.count("no fault")) == (0, 12), result.stdout


def test_the_course_takes_about_two_hours():
    assert 110 <= sum(int(lesson.minutes) for lesson in course()) <= 130
    assert len({lesson.id for lesson in course()}) == 12


@each_lesson
def test_a_lesson_has_varied_tasks_with_hints_and_ends_with_a_summary(lesson):
    pages = Pages(lesson)
    tasks = [pages[index].task for index in range(len(pages)) if pages[index].task]
    assert len(tasks) >= 4
    assert len({type(task) for task in tasks}) >= 3
    assert all(task.hints for task in tasks)
    assert lesson.pages[-1].title == "What to keep"


@each_lesson
def test_no_decimal_is_typed_into_the_prose(lesson):
    blocks = [block for page in lesson.pages for block in page.blocks if block.kind in ("prose", "text")]
    prose = " ".join(entry.text for block in blocks for entry in block.entries)
    assert re.findall(r"\d\.\d+", re.sub(r"\{.*?\}", "", prose)) == []


@pytest.mark.parametrize(
    ("number", "title", "answer", "remark"),
    [
        (4, "One member, one vote", "(25.5+39)/2", "plain mean"),
        (4, "One member, one vote", "25.5/3 + 2/3*39", "swapped"),
        (3, "The optimist", "30", "complete link's rule"),
        (6, "The culprit", "106", "left out the term β"),
        (6, "The culprit", "9", "That is the root"),
        (5, "Inertia by hand", "56/3", "variance"),
        (9, "The catch", "16", "empty"),
        (10, "The final score", "0.5", "Keep more digits"),
        (7, "Into the gap", "alpha1=3/2, alpha2=-1/2", "condition (i)"),
        (4, "Your first strategy", "complete", "its name"),
        (4, "Turn it the other way", "ward", "another strategy"),
    ],
)
def test_a_wrong_answer_is_diagnosed(number, title, answer, remark):
    mark = task_of(number, title).judge(answer)
    assert not mark.right
    assert remark in plain(mark.remark)


@pytest.mark.parametrize(
    ("number", "title", "answer"),
    [
        (3, "A tie", (2, 1)),
        (3, "A tie", (0, 1)),
        (9, "Splitting by inertia", "(2^2 + 10^2 + 8^2) / 3"),
        (9, "The malcontent", "6,75"),
        (8, "How far can it lean?", "−0.3"),
        (8, "Mend it", "alpha1=ni/(ni+nj), alpha2=nj/(ni+nj), gamma=-min(ni,nj)/(ni+nj)"),
        (4, "Turn it the other way", "flexible:-0.9"),
    ],
)
def test_right_answers_other_than_the_solution_are_accepted(number, title, answer):
    assert task_of(number, title).judge(answer).right


def test_presence_and_levels_are_derived_from_the_countries():
    counts = stepclust.load("countries")
    profiles = counts.values / counts.values.sum(axis=1, keepdims=True)
    presence, levels = stepclust.load("presence"), stepclust.load("levels")
    assert presence.labels == levels.labels == counts.labels
    assert (presence.values == (profiles > counts.values.sum(axis=0) / counts.values.sum())).all()
    for shares, variable in zip(profiles.T, counts.variables, strict=True):
        ranked = np.array(levels.discrete[variable])[shares.argsort()].tolist()
        assert ranked == ["low"] * 6 + ["middle"] * 7 + ["high"] * 6


def test_the_manual_names_every_function_key_and_kind():
    assert [name for name in (*QUANTITIES, *MATHS) if f"`{name}(" not in MANUAL] == []
    assert [name for name in (*KEYS, *KINDS) if f"`{name}`" not in MANUAL] == []


def test_the_manuals_example_is_a_sound_lesson(tmp_path, command):
    (tmp_path / "towns.csv").write_text(re.search(r"```csv\n(.*?)```", MANUAL, re.DOTALL)[1])
    (tmp_path / "towns.md").write_text(re.search(r"````markdown\n(.*?)````", MANUAL, re.DOTALL)[1], encoding="utf-8")
    assert command("learn", "--check", tmp_path / "towns.md")[:2] == (0, "towns.md: 2 pages, 2 tasks, no fault\n")


@pytest.mark.parametrize(
    "arguments", [["13"], ["0"], ["nowhere.md"], ["--check", "nowhere.md"], ["--list", "3"], ["."]]
)
def test_a_lesson_that_does_not_exist_is_refused(command, arguments):
    result = command("learn", *arguments)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
