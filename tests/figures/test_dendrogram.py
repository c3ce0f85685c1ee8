import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepclust.document.spans import line_width, plain
from stepclust.document.symbols import spelled
from stepclust.errors import InputError
from stepclust.figures.axis import Axis
from stepclust.figures.dendrogram.outline import outline, whole_tree
from stepclust.figures.dendrogram.strokes import StrokeGrid
from stepclust.figures.dendrogram.text import draw
from stepclust.results.hierarchy import Hierarchy


def chain(heights):
    """Each merge adds the next element."""
    count = len(heights) + 1
    rows = [[count + step - 1 if step else 0, step + 1, height] for step, height in enumerate(heights)]
    return Hierarchy.from_linkage(rows, tuple("abcdefghi"[:count]))


def clusters_at(tree, height):
    try:
        return tree.clusters_at(height)
    except InputError:
        return None


@given(st.lists(st.integers(-2, 6), min_size=1, max_size=8))
def test_a_cut_is_drawn_at_a_height_that_gives_it_if_any_does(heights):
    tree = chain(heights)
    possible = {clusters_at(tree, height) for height in np.arange(-2.5, 7)}
    for clusters in range(1, len(tree) + 1):
        assert tree.has_cut_height(clusters) == (clusters in possible)
        assert (clusters_at(tree, tree.cut_height(clusters)) == clusters) == (clusters in possible)


def test_a_cut_clears_an_earlier_merge_that_is_higher():
    tree = chain([1, 5, 2, 6])
    assert tree.cut_height(2) == whole_tree(tree, 2).cut == 5.5


def test_a_cut_fits_in_a_gap_that_is_barely_more_than_a_tie():
    tree = chain([1, 1 + 1.5e-12])
    assert tree.clusters_at(tree.cut_height(2)) == 2


@pytest.mark.parametrize("vertical", [False, True])
def test_in_ascii_a_dendrogram_keeps_its_shape_and_its_inversions(vertical):
    drawing = draw(outline(whole_tree(chain([1, 2, 5, 3, 6]), 2), 5), 60, 16, vertical=vertical)
    lines = [*drawing.rows, *drawing.foot]
    assert [line_width(spelled(line)) for line in lines] == list(map(line_width, lines))
    text = "".join(plain(spelled(line)) for line in lines)
    assert text.isascii() and "!" in text


@pytest.mark.parametrize("vertical", [False, True])
@pytest.mark.parametrize("heights", [[5, 3, 6], [1, 2, 5, 3, 6], [6, 5, 4, 3], [4, 2, 2, 5, 1]])
def test_the_lines_of_an_inversion_never_run_along_a_leaf(heights, vertical):
    shown = outline(whole_tree(chain(heights)), 9)
    grid = StrokeGrid(shown, Axis(0, 6, 30), 2 if vertical else 1, vertical)
    inverted = [fork for fork in shown.forks if fork.above is not None]
    assert len(inverted) == (np.diff(heights) < 0).sum()
    lanes = [grid.joints[node][0] for node in {node for fork in inverted for node in (fork.node, fork.above)}]
    assert len(set(lanes)) == len(lanes) and not set(lanes) & set(grid.labels)
