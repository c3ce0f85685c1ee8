import numpy as np
import pytest
from samples import NASTY, plane_of

import stepclust
from stepclust.document.spans import line_width, plain
from stepclust.document.symbols import ascii_label, spelled
from stepclust.figures.map.marks import CENTRE, HIGHLIGHT, Flag, Marks, Spot
from stepclust.figures.map.plane import factor_plane
from stepclust.figures.map.text import CROSS, DOT, SHAPES, Clusters, points_figure
from stepclust.figures.plots import line_plot
from stepclust.text import printable


def factor_map(plane, width, height, clusters=None, marks=Marks(), **about):  # noqa: B008
    return points_figure(plane, width, height, None if clusters is None else Clusters(clusters, **about), marks).lines


def text_of(lines):
    return "\n".join(map(plain, lines))


def test_the_countries(command):
    out = command("map", "countries", "--clusters", 3).out
    assert all(label in out for label in stepclust.load("countries").labels)
    assert "F1 (44.3%)" in out and "● 1  ■ 2  ▲ 3" in out
    assert any("⠁" <= letter <= "⣿" for letter in out)
    out = command("map", "countries", "--clusters", 3, "--axes", "3,1", "--ascii").out
    assert out.isascii() and "across F3" in out


@pytest.mark.parametrize("ascii_only", [False, True])
def test_labels_stay_text_and_aligned(ascii_only):
    plane = plane_of([[place, place] for place in range(7)], NASTY)
    lines = factor_map(plane.relabelled(ascii_label) if ascii_only else plane, 60, 20, clusters=np.arange(7) % 2 + 1)
    if ascii_only:
        lines = list(map(spelled, lines))
    text = text_of(lines)
    assert "\x1b" not in text and {line_width(line) for line in lines[1:-1]} == {60}
    assert text.isascii() if ascii_only else all(printable(label) in text for label in NASTY)


def test_points_are_where_they_belong():
    plane = plane_of([[0, 0], [1, 0], [0, 1]], ("corner", "east", "north"))
    lines = factor_map(plane, 40, 14, marks=Marks(centres=[Spot(np.array([0.5, 0.5]), "", "c1")], flags=[Flag([1])]))
    at = {
        word: (row, plain(line).index(word))
        for row, line in enumerate(lines)
        for word in ("corner", "◉", "north", "✚c1")
        if word in plain(line)
    }
    assert at["north"][0] < at["✚c1"][0] < at["corner"][0] == at["◉"][0]
    assert at["north"][1] == at["corner"][1] < at["✚c1"][1] < at["◉"][1]


@pytest.mark.parametrize("scale", [0, 1e-130, 1, 1e130])
@pytest.mark.parametrize("width, height", [(0, 0), (5, 3), (16, 5), (17, 7), (200, 60)])
def test_any_size_and_scale(scale, width, height):
    points = np.random.default_rng(0).normal(size=(2000, 2)) * scale
    drawn = factor_map(plane_of(points), width, height, clusters=np.arange(2000) % 700 + 1)
    for lines in drawn, line_plot(points[:, 0], width, height, marks={"current": [5]}):
        assert len(lines) <= height and all(line_width(line) <= width for line in lines)


def test_one_axis():
    plane = factor_plane(stepclust.factors([[0], [1], [5]]))
    assert plane.titles == ("F1 (100.0%)",)
    assert [plain(line).count("•") for line in factor_map(plane, 50, 20) if "•" in plain(line)] == [3]


def test_line_plot_marks_and_survives_nan():
    lines = line_plot([1, 3, np.nan, 2, 4], 40, 10, marks={"bad": [3], "current": [4, 2]}, count=8)
    spans = [span for line in lines for span in line]
    assert spans.count(("▼", "bad")) == spans.count(("◆", "current")) == 1
    assert text_of(map(spelled, line_plot([], 30, 6))).isascii()


@pytest.mark.parametrize("axes, words", [("1,9", "no axis 9"), ("2,2", "different"), ("x", "such as 1,2")])
def test_bad_axes(command, axes, words):
    result = command("map", "countries", "--axes", axes)
    assert result.code == 2 and words in result.err


def test_the_legend_lists_only_marked_clusters_and_numbers_get_a_key():
    plane = plane_of([[place % 5, place // 5] for place in range(20)], tuple(f"a long name {at}" for at in range(20)))
    clusters, colours = np.array([*range(1, 19), 18, 18]), [-1] * 17 + [2]
    title, *_, legend = map(plain, factor_map(plane, 50, 16, clusters=clusters, colours=colours))
    assert legend.split() == ["▲", "18"] and title.endswith("numbers are rows")


SQUARES = [[0, 0], [1, 0], [1, 1], [0, 1], [3, 3], [4, 3], [4, 4], [3, 4]]


def has_hull(lines):
    return any("⠁" <= letter <= "⣿" for letter in text_of(lines))


def test_noise_is_faint_and_last_in_the_legend():
    clusters = np.array([1, 1, 2, 2, 0, 0, 0, -1])
    _, *plot, legend = factor_map(plane_of(SQUARES), 60, 20, clusters=clusters, colours=[2, 0], name="AB".__getitem__)
    assert plain(legend) == "▲ A  ● B  ✕ Noise"
    assert [text_of(plot).count(mark) for mark in "▲●✕•"] == [2, 2, 3, 1]
    assert {role for line in plot for text, role in line if "✕" in text} == {"dim"}


@pytest.mark.parametrize("number, mark, legend", [(0, "✕", "✕ Noise"), (-1, "•", "")])
@pytest.mark.parametrize("colours", [None, []])
def test_a_map_without_any_cluster_has_no_hull(number, mark, legend, colours):
    _, *plot, last = factor_map(plane_of(SQUARES), 60, 20, clusters=np.full(8, number), colours=colours)
    assert text_of(plot).count(mark) == 8 and plain(last) == legend and not has_hull(plot)


@pytest.mark.parametrize("width", [16, 17, 30, 80])
def test_noise_keeps_its_place_in_a_crowded_legend(width):
    points = np.random.default_rng(0).normal(size=(300, 2))
    legend = factor_map(plane_of(points), width, 20, clusters=np.arange(300) % 150)[-1]
    assert plain(legend).endswith("✕ Noise") and line_width(legend) <= width


@pytest.mark.parametrize("highlighted", [[], [0]])
def test_a_medoid_is_named_once(highlighted):
    plane = plane_of([[0, 0], [1, 0], [0, 1]], ("corner", "east", "north"))
    text = text_of(factor_map(plane, 40, 14, marks=Marks(flags=[Flag([0], CENTRE), Flag(highlighted)])))
    assert text.count("corner") == 1 and "c1" not in text


def test_the_marks_stay_distinct_and_one_cell_wide_in_ascii():
    marks = SHAPES + DOT + CROSS + CENTRE + HIGHLIGHT + "⠁"
    letters = plain(spelled([(marks, "")]))
    assert letters.isascii() and len(set(letters)) == len(letters) == len(marks)
