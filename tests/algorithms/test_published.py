"""The figures of the MacDendro manual, of R and of published examples, from the raw data."""

import numpy as np
import pytest

import stepclust


@pytest.fixture(scope="module")
def table_3():
    return stepclust.distances("countries", factors=3, normalize=True)


def test_table_2_factors(manual):
    ours, printed = np.asarray(stepclust.factors("countries"))[:, :3], np.array(manual["factors"])
    assert np.abs(ours * np.sign(ours[0] * printed[0]) - printed).max() <= 0.5e-4 + 1e-6


def test_table_3_distances(manual, table_3):
    assert np.abs(table_3.square() - manual["distances"]).max() <= 0.005 + 1e-4


def test_table_4_nodes_with_elder_and_benjamin(manual, table_3):
    rows = stepclust.hierarchy(table_3, "average").node_table()
    assert [list(row[:4]) for row in rows] == [row[:4] for row in manual["nodes"]]
    assert [row.height for row in rows] == pytest.approx([row[4] for row in manual["nodes"]], abs=0.6e-4)


def test_table_6_levels(manual, table_3):
    assert [level.tolist() for level in stepclust.hierarchy(table_3, "average").levels()] == manual["levels"]


def test_centroid_inverts_at_merge_13():
    merges = list(stepclust.agglomerate(stepclust.distances("countries", factors=3), "centroid"))
    assert [merge.index + 1 for merge in merges if merge.inversion] == [13]
    assert [round(merge.height, 4) for merge in merges[11:13]] == [0.2820, 0.2672]
    cause = merges[12].cause
    assert (cause.index, cause.k, cause.result) == (11, 5, merges[12].value)
    assert [condition.holds for condition in merges[11].conditions] == [True, True, False]


def test_every_agglomerative_answer_of_r(r_answers, usarrests):
    distances = stepclust.distances(usarrests)
    answers = {method: answer for method, answer in r_answers["trees"].items() if method != "diana"}
    assert len(answers) == 12
    for method, answer in answers.items():
        tree = stepclust.hierarchy(distances, method)
        assert tree.heights == pytest.approx(answer["heights"], rel=1e-10), method
        assert tree.cut(4).tolist() == answer["clusters4"], method


def line(*points):
    return np.array(points, dtype=float)[:, None]


@pytest.mark.parametrize(
    ("data", "method", "heights"),
    [
        ("bacteria", "single", [17, 21, 21, 28]),
        ("bacteria", "complete", [17, 23, 28, 43]),
        ("bacteria", "average", [17, 22, 28, 33]),
        ("bacteria", "weighted", [17, 22, 28, 35]),
        ("inversion", "centroid", [10, 9]),
        ("ties", "complete", [2, 3, 7]),
        (line(0, 1, 4), "ward", [1, 4.041452]),
        (line(0, 1, 4), "ward.D", [1, 4.333333]),
        (line(0, 1, 4), "moment", [0.5, 8.166667]),
        (line(0, 1, 4), "centroid", [1, 3.5]),
        (line(0, 1, 3, 7, 15), "average", [1, 2.5, 17 / 3, 12.25]),
        (line(0, 1, 3, 7, 15), "weighted", [1, 2.5, 5.25, 10.625]),
        (line(0, 0, 5), "average", [0, 5]),
    ],
)
def test_worked_examples(data, method, heights):
    assert stepclust.hierarchy(data, method).heights == pytest.approx(heights, abs=1e-6)


def test_ward_and_ward_d_build_different_trees():
    points = line(0, 4, 9, 15, 16)
    assert stepclust.hierarchy(points, "ward").cut(2).tolist() == [1, 1, 2, 2, 2]
    assert stepclust.hierarchy(points, "ward.D").cut(2).tolist() == [1, 1, 1, 2, 2]
