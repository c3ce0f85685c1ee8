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
    assert newick(stepclust.hierarchy("bacteria")) == "(((a:17.0,b:17.0):5.0,e:22.0):11.0,(c:28.0,d:28.0):5.0);"
    tree = Hierarchy.from_linkage([[0, 1, 1], [2, 3, 2]], ("a(b):c", "it's", "x_y"))
    assert newick(tree) == "(('a(b):c':1.0,'it''s':1.0):1.0,'x_y':2.0);"


@pytest.mark.parametrize(
    "rows", [[[0, 1, 1], [0, 2, 2]], [[0, 3, 1], [1, 2, 2]], [[0, 1, 1]], [[0, 1, 1], [2, 3, None]]]
)
def test_rows_that_are_not_a_tree_are_refused(rows):
    with pytest.raises(InputError):
        Hierarchy.from_linkage(rows, ("a", "b", "c"))
