"""Distance matrices in every layout, and the faulty ones that must not pass for tables."""

import numpy as np
import pytest

from stepclust.data.matrix import Distances
from stepclust.data.reading.options import ReadOptions
from stepclust.data.reading.sources import load
from stepclust.errors import InputError

UNLABELLED = [
    "0,1,4\n1,0,3\n4,3,0",
    "0\n1,0\n4,3,0",
    "1\n4,3",
    "1,\n4,3",
    ",,\n1,,\n4,3,",
    "0,1,4\n,0,3\n,,0",
    "0,1,4\n0,3\n0",
    "1,4\n,3",
    "1,4\n3",
    ",1,4\n1,,3\n4,3,",
    "-,1,4\n1,-,3\n4,3,-",
    "0,0,0\n1,0,0\n4,3,0",
    "0,1,4\n0,0,3\n0,0,0",
    "3\n0,1,4\n1,0,3\n4,3,0",
    "1e-16,1,4\n1.0000000000001,0,3\n4,3,-1e-16",
    ",1,2,3\n1,0,1,4\n2,1,0,3\n3,4,3,0",
    "1,2,3\n1,0,1,4\n2,1,0,3\n3,4,3,0",
    "1,2,3\n0,1,4\n1,0,3\n4,3,0",
    "1,0,1,4\n2,1,0,3\n3,4,3,0",
    "  1 2\n2 1  \n3 4 3",
    "0 1 4\n  0 3\n    0",
]
LABELLED = [
    ",a,b,c\na,0,1,4\nb,1,0,3\nc,4,3,0",
    "Distances\n\nname,a,b,c\na,0,1,4\nb,1,0,3\nc,4,3,0",
    ",c,a,b\na,4,0,1\nb,3,1,0\nc,0,4,3",
    "a,b,c\na,0,1,4\nb,1,0,3\nc,4,3,0",
    "a,b,c\n0,1,4\n1,0,3\n4,3,0",
    "a,0,1,4\nb,1,0,3\nc,4,3,0",
    ",a,b,c\na,0\nb,1,0\nc,4,3,0",
    ",a,b,c\na\nb,1\nc,4,3",
    ",a,b,c\na,-\nb,1,-\nc,4,3,-",
    ",a,b\nb,1\nc,4,3",
    "a,b,c\n0\n1,0\n4,3,0",
    "a,b,c\n1\n4,3",
    "a,0\nb,1,0\nc,4,3,0",
    "a\nb,1\nc,4,3",
    ",a,b,c\na,0,1,4\nb,,0,3\nc,,,0",
    ",a,b,c\na,,1,4\nb,,,3\nc,,,",
    ",b,c\na,1,4\nb,,3",
    "a,0,1,4\nb,0,3\nc,0",
    "c,b,a,name\n4,1,0,a\n3,0,1,b\n0,3,4,c",
    ",a,b,c\na,0,1,4\nb,1,0,3\nc,4,3,0\nTotal,5,4,7",
    ",a,b,c,kind\na,0,1,4,u\nb,1,0,3,u\nc,4,3,0,v",
    "a,1,4\nb,3\nc",
    "  a b\nb 1  \nc 4 3",
    "  a\nb 1\nc 4\n  b\nb  \nc 3",
    "    3\na          0.0 1.0 4.0\nb          1.0 0.0 3.0\nc          4.0 3.0 0.0",
    "    3\na          0.0 1.0\n 4.0\nb          1.0 0.0\n 3.0\nc          4.0 3.0\n 0.0",
    "    3\na\nb          1.0\nc          4.0 3.0",
    "3\na\t0\t1\t4\nb\t1\t0\t3\nc\t4\t3\t0",
]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "d.txt").write_text(content + "\n")
        return load(tmp_path / "d.txt", ReadOptions(**options))

    return read


@pytest.mark.parametrize("distance", [None, "precomputed"])
@pytest.mark.parametrize("content", UNLABELLED + LABELLED)
def test_every_layout_gives_the_same_distances(read, content, distance):
    spellings = [content, content.replace(",", ";"), content.replace(",", "\t")]
    if ",," not in content and "\n," not in content and not content.startswith(",1,4"):
        spellings.append(content.replace(",", " "))
    for spelling in spellings:
        found = read(spelling, distance=distance)
        assert isinstance(found, Distances), spelling
        assert found.condensed.tolist() == [1, 4, 3], spelling
        assert found.labels == (("a", "b", "c") if content in LABELLED else ("1", "2", "3")), spelling
        assert found.summary.startswith("distances between 3 elements")


@pytest.mark.parametrize(
    ("content", "condensed"),
    [
        ("0,5\n5,0", [5]),
        (",a,b\na,0,5\nb,5,0", [5]),
        ("0,0,5\n0,0,5\n5,5,0", [0, 5, 5]),
        ("0,1,1\n1,0,1\n1,1,0", [1, 1, 1]),
        ("0\n5,5", [0, 5, 5]),
        ("2\n4,3\n5,6,7", [2, 4, 5, 3, 6, 7]),
        (",0,1,2\n0,0.0,1.0,4.0\n1,1.0,0.0,3.0\n2,4.0,3.0,0.0", [1, 4, 3]),
        ("         New York Oslo\nOslo            1     \nSan Jose        4    3", [1, 4, 3]),
    ],
)
def test_small_matrices(read, content, condensed):
    assert read(content).condensed.tolist() == condensed


@pytest.mark.parametrize("distance", [None, "precomputed"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0,1,5\n9,0,3\n2,3,0", "row 1, column 2 has 1 but row 2, column 1 has 9"),
        (",a,b,c\na,0,1,4\nb,1,0,3\nc,4,3,0\nd,5,6,7", "'d' names a row or a column and not both"),
        ("1,.2,.5\n.2,1,.3\n.5,.3,1", "similarity matrix.*1 − s"),
        (",a,b,c\na,1\nb,.2,1\nc,.5,.3,1", "similarity matrix"),
        ("0,1,NaN\n1,0,2\nNaN,2,0", "row 1, column 3 has 'NaN'"),
        ("0,1,-4\n1,0,2\n-4,2,0", "row 1, column 3 has -4"),
        (",a,b,c\na,0,1,4\nb,1,0,3\nc,4,,0", "row c, column b has no value"),
        (",a,b,c\na,0,1,4\nb,1,0,3\nc,4,1O,0", "row c, column b has '1O'"),
        (",a,b,c\na,0\nb,1,0\nc,,3,0", "row c, column a has no value"),
        (",a,b,c\na,0,1,4\nb,1,7,3\nc,4,3,0", "row b, column b has 7"),
    ],
)
def test_faulty_matrices_are_refused(read, content, message, distance):
    with pytest.raises(InputError, match=message):
        read(content, distance=distance)


def test_a_distance_overrides_the_rule(read):
    assert read("0,1,4\n1,0,3\n4,3,0", distance="euclidean").values.tolist() == [[0, 1, 4], [1, 0, 3], [4, 3, 0]]
    with pytest.raises(InputError, match="neither a square nor a triangle"):
        read("0,0\n10,0\n5,9", distance="precomputed")


def test_arrays_follow_the_same_rule():
    assert load([[0, 1, 4], [1, 0, 3], [4, 3, 0]]).condensed.tolist() == [1, 4, 3]
    with pytest.raises(InputError, match="row 1, column 2 has 1 but row 2, column 1 has 9"):
        load([[0, 1, 5], [9, 0, 3], [2, 3, 0]])
    with pytest.raises(InputError, match="row 1, column 3 is nan"):
        load([1, np.nan, 2])


def test_a_fault_far_into_a_large_matrix_is_found():
    points = np.random.default_rng(0).random(450)
    square = abs(points[:, None] - points)
    for layout in (square, np.tril(square), np.triu(square)):
        assert np.array_equal(load(layout).square(), square)
    square[440, 300] += 1
    with pytest.raises(InputError, match=r"row 301, column 441 .* row 441, column 301"):
        load(square)
