"""Built-in data, workbooks, .npy files, standard input, arrays and DataFrames; and the limits."""

import io
import subprocess
import sys
import tracemalloc

import numpy as np
import openpyxl
import pandas as pd
import pytest

from stepclust.data.catalogue import catalogue
from stepclust.data.reading.bounds import MAX_BYTES
from stepclust.data.reading.options import ReadOptions
from stepclust.data.reading.sources import load
from stepclust.errors import InputError

FRAME = pd.DataFrame({"x": [1.5, 2, 4], "y": [3, 9, 5], "kind": ["u", "v", "u"]}, index=["a", "b", "c"])


def assert_is_frame(table):
    assert (table.labels, table.variables) == (("a", "b", "c"), ("x", "y"))
    assert table.values.tolist() == [[1.5, 3], [2, 9], [4, 5]]
    assert table.discrete == {"kind": ("u", "v", "u")}


def test_built_in_data():
    assert [load(name).name for name in catalogue()] == list(catalogue())
    countries = load("countries")
    assert (countries.values.shape, countries.values[0, 0], countries.default_distance) == ((19, 6), 241, "chi2")
    assert load("bacteria").condensed.tolist() == [17, 21, 31, 23, 30, 34, 21, 28, 39, 43]
    assert load(countries) is countries


def test_slow_libraries_stay_unloaded(tmp_path):
    np.save(tmp_path / "d.npy", [1.0, 4, 3])
    script = """
import sys, stepclust.data.reading.options, stepclust.data.catalogue
assert stepclust.data.catalogue.catalogue() and "numpy" not in sys.modules
from stepclust.data.reading.sources import load
load("countries"), load(sys.argv[1])
assert not {"chardet", "python_calamine", "pandas"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "d.npy"], check=True)


def test_a_file_wins_over_a_built_in_only_as_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "countries").write_text("0\n1\n3\n")
    assert (len(load("countries")), len(load("./countries"))) == (19, 3)
    with pytest.raises(InputError, match="did you mean bacteria"):
        load("bacteira.csv")
    with pytest.raises(InputError, match="Cannot read"):
        load(tmp_path)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FRAME.to_csv().encode())))
    assert_is_frame(load("-"))


@pytest.mark.parametrize("name", ["book.xlsx", "book.ods"])
def test_workbooks(tmp_path, name):
    with pd.ExcelWriter(tmp_path / name) as book:
        FRAME.to_excel(book, sheet_name="Data", startrow=2, startcol=1)
        pd.DataFrame([[0, 1, 4], [1, 0, 3], [4, 3, 0]]).to_excel(book, sheet_name="Matrix")
    table = load(tmp_path / name)
    assert_is_frame(table)
    assert "sheet 'Data' of 2" in table.summary
    for sheet in ("matrix", "2"):
        assert load(tmp_path / name, ReadOptions(sheet=sheet)).condensed.tolist() == [1, 4, 3]
    with pytest.raises(InputError, match="sheet 'Data' of 2; --sheet picks another"):
        load(tmp_path / name, ReadOptions(labels="nothing"))
    with pytest.raises(InputError, match="'Data' and 'Matrix'"):
        load(tmp_path / name, ReadOptions(sheet="3"))
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:500])
    with pytest.raises(InputError, match="as a workbook"):
        load(tmp_path / name)


def test_data_frames():
    assert_is_frame(load(FRAME))
    assert_is_frame(load(FRAME.reset_index()))
    assert load(FRAME, ReadOptions(columns=("2",))).variables == ("y",)
    assert load(FRAME.x).values.tolist() == [[1.5], [2], [4]]
    assert load(FRAME.set_axis([2001, 2005, 2003])).labels == ("2001", "2005", "2003")
    matrix = load(pd.DataFrame([[0, 1, 4], [1, 0, 3], [4, 3, 0]], list("abc"), list("abc")))
    assert (matrix.labels, matrix.condensed.tolist()) == (("a", "b", "c"), [1, 4, 3])
    with pytest.raises(InputError, match=r"Row 2 \(b\), column y"):
        load(FRAME.assign(y=pd.array([1, None, 2], dtype="Int64")))


def test_arrays():
    condensed = np.array([1.0, 4, 3])
    assert load(condensed).condensed is condensed
    assert load(condensed, ReadOptions(distance="euclidean")).values.tolist() == [[1], [4], [3]]
    counting = np.arange(20.0)[:, None] * [1, 2, 3]
    assert load(counting).values.tolist() == counting.tolist()
    assert load([["n", "x"], ["a", 1], ["b", 2]]).labels == ("a", "b")


@pytest.mark.parametrize(
    "source",
    [None, {}, [], [[]], [1, 2], [[1, 2], [3]], [[1, None], [2, 3], [4, 5]], np.zeros((2, 2, 2)), [[1j], [2j]]],
)
def test_what_is_not_data_is_refused(source):
    with pytest.raises(InputError):
        load(source)


def test_pickles_are_never_loaded(tmp_path):
    np.save(tmp_path / "d.npy", np.array([{}, {}]))
    with pytest.raises(InputError, match="pickled"):
        load(tmp_path / "d.npy")


def test_a_square_npy_is_not_copied(tmp_path):
    points = np.arange(2000.0)
    np.save(tmp_path / "d.npy", abs(points[:, None] - points))
    tracemalloc.start()
    found = load(tmp_path / "d.npy")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.condensed[[0, 1998, -1]].tolist() == [1, 1999, 1]
    assert peak < 8 * 2000**2


def test_sizes_past_the_limits_are_refused_unread(tmp_path):
    with open(tmp_path / "long.csv", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    (tmp_path / "wide.csv").write_text("1," * 40_000 + "\n" + "1,2\n" * 2000)
    with open(tmp_path / "huge.npy", "wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "<f8", "fortran_order": False, "shape": (10**6,) * 2})
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["CA1000000"] = 1
    book.save(tmp_path / "sparse.xlsx")
    for name, message in [
        ("long.csv", "500 MB"),
        ("wide.csv", "50,000,000 cells"),
        ("huge.npy", "damaged"),
        ("sparse.xlsx", "1,000,000 rows × 79 columns"),
    ]:
        with pytest.raises(InputError, match=message):
            load(tmp_path / name)
