import re

import numpy as np
import pytest
from scipy.cluster import hierarchy as scipy_hierarchy

import stepclust
from stepclust import Hierarchy, InputError
from stepclust.results.newick import newick


@pytest.mark.parametrize("method", ["single", "ward", "centroid"])
def test_cophenetic_distances_against_scipy(method):
    tree = stepclust.hierarchy(np.random.default_rng(0).normal(size=(60, 2)), method)
    assert (tree.cophenetic() == scipy_hierarchy.cophenet(tree.linkage)).all()


def test_cuts_against_scipy():
    tree = stepclust.hierarchy(np.random.default_rng(1).normal(size=(30, 2)), "average")
    for clusters in range(1, 30):
        theirs = scipy_hierarchy.fcluster(tree.linkage, clusters, "maxclust").tolist()
        assert tree.cut(clusters).tolist() == [list(dict.fromkeys(theirs)).index(each) + 1 for each in theirs]


def test_cuts_at_the_edges():
    tree = stepclust.hierarchy([[0], [1], [3]])
    assert tree.cut(3).tolist() == [1, 2, 3]
    assert tree.cut(height=1).tolist() == [1, 1, 2]
    with pytest.raises(InputError, match="from 1 to 3 clusters"):
        tree.cut(4)


def test_cutting_across_an_inversion():
    tree = stepclust.hierarchy("inversion", "centroid")
    assert tree.cut(2).tolist() == [1, 1, 2]
    assert (tree.clusters_at(8), tree.clusters_at(10)) == (3, 1)
    with pytest.raises(InputError, match=r"ambiguous.*--clusters"):
        tree.cut(height=9.5)


def test_newick():
    assert newick(stepclust.hierarchy("bacteria")) == "(((a:8.5,b:8.5):2.5,e:11.0):5.5,(c:14.0,d:14.0):2.5);"
    tree = Hierarchy.from_linkage([[0, 1, 1], [2, 3, 2]], ("a(b):c", "it's", "x_y"))
    assert newick(tree) == "(('a(b):c':0.5,'it''s':0.5):0.5,'x_y':1.0);"


@pytest.mark.parametrize(
    "rows", [[[0, 1, 1], [0, 2, 2]], [[0, 3, 1], [1, 2, 2]], [[0, 1, 1]], [[0, 1, 1], [2, 3, None]]]
)
def test_rows_that_are_not_a_tree_are_refused(rows):
    with pytest.raises(InputError):
        Hierarchy.from_linkage(rows, ("a", "b", "c"))


@pytest.mark.parametrize("offset", [0, 1013, 5_400_000])
def test_tied_merges_have_a_branch_of_zero_between_them(offset):
    text = newick(stepclust.hierarchy([[offset + place] for place in (0.1, 0.2, 0.3, 0.4)], "single"))
    assert re.findall(r"\):([^,)]+)", text) == ["0.0", "0.0"]


@pytest.mark.parametrize("method", ["average", "centroid"])
def test_the_newick_path_between_two_leaves_is_their_cophenetic_distance(method):
    points = np.random.default_rng(4).normal(size=(15, 3))
    open_nodes, latest, paths = [[]], [], np.zeros((15, 15))
    for token in re.findall(r"[()]|:[^,);]+|\d+", newick(stepclust.hierarchy(points, method))):
        if token == "(":
            open_nodes.append([])
        elif token[0] == ":":
            under = np.isin(np.arange(15), latest)
            paths += float(token[1:]) * (under[:, None] != under)
        else:
            latest = open_nodes.pop() if token == ")" else [int(token) - 1]
            open_nodes[-1] += latest
    assert paths[np.triu_indices(15, 1)] == pytest.approx(
        scipy_hierarchy.cophenet(scipy_hierarchy.linkage(points, method))
    )
