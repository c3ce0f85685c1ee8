"""Whatever the input, the reader gives sound data or its own one-line error."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stepclust.data.reading.options import ReadOptions
from stepclust.data.reading.sources import load
from stepclust.data.table import Table
from stepclust.errors import InputError

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

AWKWARD = ["", "", "0", "0", "1", "2", "3", "-1", "1.5", "1,5", "1.234", "1e308", "inf", "NA", "a", "b", "id"]
cells = st.sampled_from(
    [*AWKWARD, "a b", "Total", '"', "# ", "\x1b", "5%", "(m)", "2000", "#a", "(1", "2)", "a:", "yes", "x", "Mean"]
) | st.text(max_size=2)
grids = st.lists(st.lists(st.sampled_from(AWKWARD) | cells, max_size=4), max_size=5)
separators = st.sampled_from([",", ";", "\t", " ", "   "])
options = st.just(ReadOptions()) | st.builds(
    ReadOptions,
    labels=st.sampled_from([None, "none", "1", "2", "a"]),
    columns=st.sampled_from([None, None, ("1-2",), ("b",)]),
    distance=st.sampled_from([None, "precomputed", "euclidean", "jaccard"]),
    drop_missing=st.booleans(),
    decimal=st.sampled_from([None, "point", "comma"]),
    header=st.sampled_from([None, "yes", "no"]),
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("reading") / "data"


def assert_sound_or_refused(source, options):
    try:
        data = load(source, options)
    except InputError as error:
        assert not set(str(error)) & set("\n\x1b")
        return
    assert len(set(data.labels)) == len(data) >= 2
    assert not set(data.summary + "".join(data.labels)) & set("\n\x1b")
    assert np.isfinite(np.asarray(data)).all()
    if isinstance(data, Table):
        assert data.values.shape == (len(data), len(set(data.variables)))
        assert all(len(column) == len(data) for column in data.discrete.values())


@seeded
@given(grids, separators, st.sampled_from([1, 1, 1, 12]), options)
def test_any_grid(path, grid, separator, repeats, options):
    path.write_bytes("".join(separator.join(row) + "\n" for row in grid * repeats).encode())
    assert_sound_or_refused(path, options)


@seeded
@given(st.sampled_from([b"", b"", b"\xff\xfe", b"PK\x03\x04", b"\x93NUMPY", b"\xd0\xcf\x11\xe0"]), st.binary())
def test_any_bytes(path, start, content):
    path.write_bytes(start + content)
    assert_sound_or_refused(path, ReadOptions())


@seeded
@given(st.data(), st.integers(1, 3), options)
def test_any_nested_list(data, width, options):
    values = data.draw(st.sampled_from([st.floats(), st.integers(0, 2), st.none() | st.integers() | cells]))
    assert_sound_or_refused(data.draw(st.lists(st.lists(values, min_size=width, max_size=width), max_size=4)), options)


def test_a_nested_list_that_starts_with_a_blank_row():
    assert_sound_or_refused([[None], [0]], ReadOptions(header="yes"))


@seeded
@given(st.integers(2, 40), st.integers(1, 20), separators, st.booleans())
def test_a_written_table_reads_back_exactly(path, height, width, separator, header):
    values = np.random.default_rng(height).normal(size=(height, width)) * 100
    rows = [["name", *(f"x{place}" for place in range(width))]] * header
    rows += [[f"r{place}", *map(repr, row)] for place, row in enumerate(values.tolist())]
    path.write_text("".join(separator.join(row) + "\n" for row in rows))
    table = load(path)
    assert (table.labels[0], table.values.tolist()) == ("r0", values.tolist())
