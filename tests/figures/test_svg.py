import re
from xml.etree import ElementTree

import numpy as np
import pytest
from samples import NASTY, plane_of

import stepclust
from stepclust.figures.dendrogram.svg import dendrogram_svg
from stepclust.figures.map.svg import map_svg
from stepclust.results.hierarchy import Hierarchy
from stepclust.text import printable


def found(picture, name):
    return ElementTree.fromstring(picture).findall(f".//{{*}}{name}")


def corners(shape):
    return np.array([point.split(",") for point in shape.get("points").split()], dtype=float)


def chain(heights, labels=None):
    count = len(heights) + 1
    rows = [[count + step - 1 if step else 0, step + 1, height] for step, height in enumerate(heights)]
    return Hierarchy.from_linkage(rows, labels or tuple(map(str, range(count))))


def test_labels_stay_text():
    tree, plane = chain(range(6), NASTY), plane_of([[place, place % 3] for place in range(7)], NASTY)
    title = "</title><script>"
    for picture in (
        dendrogram_svg(tree, title=title),
        dendrogram_svg(tree, True, 3, title),
        map_svg(plane, tree.cut(3), title),
    ):
        assert {text.text for text in found(picture, "text")} >= {title, *map(printable, NASTY)}
        assert not found(picture, "script")


@pytest.mark.parametrize("vertical", [False, True])
def test_heights_are_to_scale(vertical):
    heights = [-2, 1, 10, 9]
    picture = dendrogram_svg(chain(heights), vertical)
    forks = [corners(line) for line in found(picture, "polyline")]
    levels = [fork[1, int(vertical)] for fork in forks if len(fork) == 4]
    assert np.corrcoef(levels, heights)[0, 1] == pytest.approx(-1 if vertical else 1)
    assert [title.text for title in found(picture, "title")] == ["inversion"]


def test_a_cut_line_only_where_a_height_gives_the_cut():
    tree = chain([1, 10, 9])
    assert "dasharray" in dendrogram_svg(tree, clusters=3)
    assert "dasharray" not in dendrogram_svg(tree, clusters=2)
    assert len(found(dendrogram_svg(tree, clusters=2), "circle")) == 2


@pytest.mark.parametrize("heights", [np.arange(2999) ** 2, [0, 0, 0], [1e-130], [1e270, 2e270]])
def test_deep_flat_and_extreme_trees(heights):
    picture = dendrogram_svg(chain(heights), clusters=2)
    assert len(found(picture, "text")) > len(heights) and "nan" not in picture


def test_the_map_keeps_distances(command):
    points = stepclust.factors("countries").coordinates[:, :2]
    picture = command("map", "countries", "--clusters", 3, "--format", "svg").out
    pair = corners(found(picture, "polygon")[2])
    assert len(found(picture, "polygon")) == 3 and len(pair) == 2
    across, down = np.abs(pair[0] - pair[1]) / np.abs(points[9] - points[18])
    assert across == pytest.approx(down, rel=1e-3)
    assert "nan" not in map_svg(plane_of([[0, 0]] * 3), np.array([1, 1, 2]))


@pytest.mark.parametrize(
    "clusters, hulls, legend",
    [
        ([1, 1, 0, 0, 0, -1], 1, ["Cluster 1 (2)", "Noise (3)"]),
        ([0] * 6, 0, ["Noise (6)"]),
        ([-1] * 6, 0, []),
    ],
)
def test_noise_and_unassigned_elements_have_no_hull(clusters, hulls, legend):
    picture = map_svg(plane_of([[0, 0], [1, 0], [0, 3], [2, 2], [3, 1], [4, 4]]), np.array(clusters))
    assert picture.count("<polygon") == hulls
    assert re.findall(r">((?:Cluster|Noise)[^<]*)<", picture) == legend
