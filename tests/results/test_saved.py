import json

import numpy as np
import pytest

from stepclust.errors import InputError
from stepclust.results.saved.partitions import read_partition
from stepclust.results.saved.trees import read_hierarchy

LABELS = ("a", "b", "c", "d")
Z = [[1, 3, 1, 2], [0, 4, 2.5, 3], [2, 5, 4, 4]]


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "saved").write_text(text)
        return tmp_path / "saved"

    return write


# These are the stored formats, typed out so that no change to a writer can hide a change to them.
@pytest.mark.parametrize(
    "text",
    [
        "5\t2\t4\t2\t1.0\n6\t1\t5\t3\t2.5\n7\t6\t3\t4\t4.0\n",
        "node,elder,benjamin,weight,height\n5,2,4,2,1\n6,1,5,3,2.5\n7,6,3,4,4\n",
        "1\t1\t1\t1\n1\t1\t2\t1\n1\t3\t2\t3\n1\t3\t2\t4\n1.0\t2.5\t4.0\t1\n",
        "1.0e+00 3.0e+00 1.0e+00 2.0e+00\n0 4 2.5 3\n2 5 4 4\n",
        json.dumps({"labels": LABELS, "linkage": Z}),
        json.dumps({"labels": list("bcda"), "linkage": [[0, 2, 1, 2], [3, 4, 2.5, 3], [1, 5, 4, 4]]}),
    ],
)
def test_hierarchy_formats(file, text):
    assert read_hierarchy(file(text), LABELS).linkage.tolist() == Z


def test_npy(tmp_path):
    np.save(tmp_path / "z.npy", Z)
    np.save(tmp_path / "clusters.npy", [0, 1, 1, 0])
    assert read_hierarchy(tmp_path / "z.npy", LABELS).linkage.tolist() == Z
    assert read_partition(tmp_path / "clusters.npy", LABELS).clusters.tolist() == [1, 2, 2, 1]


@pytest.mark.parametrize(
    "text, words",
    [
        ("0 1 1 2\n", "describes 2 elements, but the data has 4"),
        ("5 2 4 2 1\n6 1 5 9 2\n7 6 3 4 4\n", "weight is given as 9"),
        ("1 2 4 2 1\n2 1 5 3 2\n3 6 3 4 4\n", "numbered 5 to 7"),
        ("0 1 1 2\n0 4 2 3\n2 5 4 4\n", "not a tree"),
        ("0,1,1,2\n2,x,2,3\n3,5,4,4\n", "line 2, column 2"),
        ("1 1 1 1\n1 2 2 1\n1 3 2 3\n1 3 2 4\n1 2 4 1\n", "Row 3"),
        ("1\n2\n3\n", "1 column"),
        ("name\n", "1 column"),
        ('{"linkage": 3}', "not a tree in JSON"),
        (json.dumps({"labels": list("abcx"), "linkage": Z}), "lacks d"),
    ],
)
def test_bad_hierarchies(file, text, words):
    with pytest.raises(InputError, match=words):
        read_hierarchy(file(text), LABELS)


@pytest.mark.parametrize(
    "text, column, clusters",
    [
        ("2\n1\n2\n3\n", None, [2, 1, 2, 3]),
        ("group\n1\n0\n1\n2\n", None, [2, 1, 2, 3]),
        ("red\nblue\nred\ngreen\n", None, [1, 2, 1, 3]),
        ("colour\nred\nblue\nred\ngreen\n", None, [1, 2, 1, 3]),
        ("label,cluster\nd,3\nb,1\nc,2\na,2\n", None, [2, 1, 2, 3]),
        ("d,x\nb,y\nc,z\na,z\n", None, [1, 2, 1, 3]),
        (",cluster\n0,2\n1,1\n2,2\n3,3\n", None, [2, 1, 2, 3]),
        ("name,x,y\na,1,2\nb,1,1\nc,1,2\nd,2,3\n", "y", [2, 1, 2, 3]),
        ("1\t2\n1\t1\n1\t2\n1\t3\n", "2", [2, 1, 2, 3]),
    ],
)
def test_partition_formats(file, text, column, clusters):
    assert read_partition(file(text), LABELS, column).clusters.tolist() == clusters


@pytest.mark.parametrize(
    "text, column, words",
    [
        ("1\n2\n1\n2\n1\n", None, "describes 5 elements"),
        ("group\n1\n2\n1\n", None, "describes 3 elements"),
        ("a,1\nb,1\nc,2\nx,2\n", None, "lacks d"),
        ("a,1\nb,1\nc,2\nc,2\n", None, "lacks d"),
        ("1 1\n1 2\n2 1\n2 2\n", None, "--column"),
        ("name,group\na,1\nb,1\nc,2\nd,2\n", "grup", "did you mean group"),
        ("1\n2.5\n1\n2\n", None, "Line 2, column 1"),
        ("a,1\nb,\nc,2\nd,2\n", None, "empty"),
        ("a,1\nb,NA\nc,2\nd,2\n", None, "NA"),
    ],
)
def test_bad_partitions(file, text, column, words):
    with pytest.raises(InputError, match=words):
        read_partition(file(text), LABELS, column)


@pytest.mark.parametrize("header", ['"","2","3"', "name,2,3", '"2","3"'])
def test_columns_named_by_numbers_as_cutree_writes_them(file, header):
    path = file(header + "\na,1,1\nb,1,2\nc,2,3\nd,1,1\n")
    assert read_partition(path, LABELS, "2").clusters.tolist() == [1, 1, 2, 1]
    assert read_partition(path, LABELS, "3").clusters.tolist() == [1, 2, 3, 1]


def test_a_label_of_the_data_is_no_comment(file):
    assert read_partition(file("a,1\n#b,2\nc,1\n"), ("a", "#b", "c")).clusters.tolist() == [1, 2, 1]


@pytest.mark.parametrize("data", ["x,y\n0,0\n0,1\n10,0\n10,1\n", "name,x,y\np,0,0\nq,0,1\nr,10,0\ns,10,1\n"])
@pytest.mark.parametrize(
    "partition",
    [",cluster\n0,1\n2,2\n1,1\n3,2\n", '"","x"\n"1",1\n"3",2\n"2",1\n"4",2\n', "index,group\n3,2\n0,1\n2,2\n1,1\n"],
)
def test_a_partition_is_matched_by_index(command, file, tmp_path, data, partition):
    (tmp_path / "data.csv").write_text(data)
    record = command("inertia", tmp_path / "data.csv", "--partition", file(partition), "--format", "json").json()
    assert record["ratio"] == pytest.approx(0.9901, abs=5e-5)


def test_a_rank_is_no_index(file):
    assert read_partition(file("rank,cluster\n4,1\n1,1\n3,2\n2,2\n"), LABELS).clusters.tolist() == [1, 1, 2, 2]


@pytest.mark.parametrize("how", ["inertia text", "inertia csv", "inertia json", "map text", "map svg"])
def test_named_clusters_keep_their_names(command, file, how):
    iris = file("w,h,Species\n1,1,setosa\n1,2,setosa\n5,5,versicolor\n5,6,versicolor\n9,1,virginica\n9,2,virginica\n")
    name, form = how.split()
    out = command(name, iris, "--partition", iris, "--column", "Species", "--format", form).out
    assert all(species in out for species in ("setosa", "versicolor", "virginica")) and "Cluster 1" not in out
