import shutil
import subprocess
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pytest
from oracle import naive_agglomerate

HALF = Fraction(1, 2)


def ward(ni, nj, nk):
    return (ni + nk) / (ni + nj + nk), (nj + nk) / (ni + nj + nk), -nk / (ni + nj + nk), 0


RULES = {
    "single": lambda ni, nj, nk: (HALF, HALF, 0, -HALF),
    "complete": lambda ni, nj, nk: (HALF, HALF, 0, HALF),
    "average": lambda ni, nj, nk: (ni / (ni + nj), nj / (ni + nj), 0, 0),
    "centroid": lambda ni, nj, nk: (ni / (ni + nj), nj / (ni + nj), -ni * nj / (ni + nj) ** 2, 0),
    "ward": ward,
    "alpha=5/8, beta=-1/4": lambda ni, nj, nk: (Fraction(5, 8), Fraction(5, 8), -HALF / 2, 0),
}
SQUARED = ("centroid", "ward")


@pytest.fixture
def exercise(command):
    return lambda method, size=5, seed=1: command(
        "exercise", "--method", method, "--size", size, "--seed", seed, "--format", "json"
    ).json()


def is_euclidean(square):
    centring = np.eye(len(square)) - 1 / len(square)
    return np.linalg.eigvalsh(-centring @ np.square(square) @ centring).min() > -1e-8


@pytest.mark.parametrize("method", RULES)
@pytest.mark.parametrize(("size", "seed"), [(3, 0), (4, 1), (5, 2), (5, 3), (6, 4), (8, 5)])
def test_the_answer_is_the_oracles_and_no_step_ties(exercise, method, size, seed):
    made = exercise(method, size, seed)
    square, squared = made["distances"], method in SQUARED
    steps = naive_agglomerate(square, RULES[method], squared)
    assert made["heights"] == pytest.approx([float(step["value"]) ** (0.5 if squared else 1) for step in steps])
    assert [step["ties"] for step in steps] == [[]] * (size - 1)
    assert all(type(cell) is int and 0 <= cell < 60 for row in square for cell in row)
    assert all(square[a][c] <= square[a][b] + square[b][c] for a, b, c in permutations(range(size), 3))
    assert not squared or is_euclidean(square)


@pytest.mark.parametrize("seed", range(8))
def test_the_default_problem_needs_no_more_than_two_decimals(exercise, seed):
    steps = naive_agglomerate(exercise("average", seed=seed)["distances"], RULES["average"])
    assert {100 % value.denominator for step in steps for value in step["row"].values()} == {0}


@pytest.mark.parametrize("method", ["divisive", "diana"])
@pytest.mark.parametrize(("size", "seed"), [(3, 1), (5, 2), (8, 3)])
def test_divisive_problems_have_the_right_heights_and_no_ties(exercise, method, size, seed):
    made = exercise(method, size, seed)
    for step, height in zip(made["steps"], made["heights"], strict=True):
        inside = [made["distances"][a][b] for a, b in combinations(step["left"] + step["right"], 2)]
        assert height == pytest.approx(max(inside) if method == "diana" else np.square(inside).sum() / step["size"])
        assert not step["tied"] and not step.get("ties")
    assert method == "diana" or is_euclidean(made["distances"])


@pytest.mark.parametrize(
    ("method", "distances"),
    [
        ("average", [9, 15, 3, 10, 13, 10, 15, 17, 11, 11]),
        ("ward", [6, 6, 9, 8, 5, 6, 5, 8, 4, 8]),
        ("diana", [22, 17, 13, 6, 9, 22, 18, 13, 12, 9]),
        ("divisive", [14, 5, 5, 11, 13, 13, 7, 4, 11, 12]),
    ],
)
def test_a_seed_gives_the_problem_that_teachers_have_already_printed(exercise, method, distances):
    square = np.array(exercise(method, seed=7)["distances"])
    assert square[np.triu_indices(5, 1)].tolist() == distances
    assert exercise(method, seed=8)["distances"] != square.tolist()


@pytest.mark.parametrize("style", ["text", "markdown", "latex", "json"])
def test_the_problem_sheet_holds_no_answer(command, style):
    problem, answer, both = (
        command("exercise", "--format", style, "--sheet", sheet).out for sheet in ("problem", "answer", "both")
    )
    assert "heights" not in problem
    assert "heights" in answer and "heights" in both


@pytest.mark.parametrize(("method", "words"), [("ward", "First square"), ("moment", "First replace")])
def test_the_problem_says_how_to_prepare_its_plain_distances(command, method, words):
    problem = command("exercise", "--method", method, "--sheet", "problem").out
    assert words in problem and "The matrix holds" not in problem


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("method", ["ward", "diana"])
def test_latex_compiles_with_the_answer_on_a_new_page(command, tmp_path, method):
    assert command("exercise", "--method", method, "--output", tmp_path / "sheet.tex").code == 0
    problem, answer = (tmp_path / "sheet.tex").read_text(encoding="utf-8").split("\\clearpage")
    assert "Answer" in answer and "Answer" not in problem
    subprocess.run(["pdflatex", "-halt-on-error", "sheet.tex"], cwd=tmp_path, capture_output=True, check=True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--size", 2], "from 3 to 8"),
        (["--size", 9], "from 3 to 8"),
        (["--seed", -1], "from 0 up"),
        (["--method", "alpha=0, beta=1", "--size", 4], "ties on every problem"),
        (["--play", "--format", "json"], "leave out"),
        (["--play"], "needs a terminal"),
    ],
)
def test_what_cannot_be_set_is_refused(command, arguments, words):
    result = command("exercise", *arguments)
    assert (result.code, result.out) == (2, "")
    assert words in result.err
