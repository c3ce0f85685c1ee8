"""`linkage` gives SciPy's answer for what SciPy takes."""

import sys

import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy as scipy_hierarchy
from scipy.spatial import distance as scipy_distance

import stepclust

pytestmark = pytest.mark.filterwarnings("error", "ignore:These distances are not Euclidean")
METHODS = ["single", "complete", "average", "weighted", "ward", "centroid", "median"]


def assert_as_scipy(*arguments):
    np.testing.assert_allclose(stepclust.linkage(*arguments), scipy_hierarchy.linkage(*arguments), rtol=1e-9)


@pytest.mark.parametrize("name", ["year", "id", "row", "total", "Class", "index", ""])
def test_every_column_of_a_frame_is_a_variable(name):
    frame = pd.DataFrame({name: [2001, 2005, 2010, 2020], "x": [1, 2, 4, 8]})
    assert stepclust.linkage(frame)[:, 2] == pytest.approx([4.12, 5.39, 10.77], abs=0.005)


POINTS = np.random.default_rng(3).normal(size=(9, 3))
TAKEN = {
    "series": pd.Series([1, 4, 3]),
    "series with an index": pd.Series([1.0, 4, 3], index=list("abc")),
    "list": [1, 4, 3],
    "tuple of tuples": ((0, 0), (1, 5), (9, 2)),
    "one distance": [2.5],
    "one column": POINTS[:, :1],
    "first column counts the rows": np.column_stack([np.arange(9), POINTS]),
    "last column is the sum": pd.DataFrame(POINTS).assign(Total=POINTS.sum(axis=1)),
    "last row is the sum": pd.DataFrame([*POINTS, POINTS.sum(axis=0)], index=[*"abcdefghi", "Total"]),
    "looks like a list of pairs": np.array([[1, 2, 0.5], [1, 3, 7], [2, 3, 2], [1, 4, 3.3], [2, 4, 19], [3, 4, 40]]),
    "square of points": POINTS[:3],
    "numbers as text": np.array([["1", "2"], ["5", "3"], ["20", "1"]]),
    "objects": POINTS.astype(object),
    "single precision": POINTS.astype(np.float32),
    "booleans": np.array([[1, 0, 0, 0], [1, 1, 0, 0], [0, 1, 1, 1]], dtype=bool),
    "bytes that would overflow": np.array([[0, 255], [250, 3], [100, 100]], dtype=np.uint8),
    "strided": np.asfortranarray(POINTS)[::-2],
    "nullable and categorical": pd.DataFrame({"a": pd.array([1, 5, 20]), "b": pd.Categorical([7, 2, 1])}),
    "repeated names": pd.DataFrame(POINTS, index=["a"] * 9, columns=["x"] * 3),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kind", TAKEN)
def test_every_kind_of_data(kind, method):
    assert_as_scipy(TAKEN[kind], method)


@pytest.mark.parametrize("metric", sorted(scipy_distance._METRIC_ALIAS))
@pytest.mark.parametrize("kind", ["real", "positive", "presences"])
def test_every_metric_of_pdist(metric, kind):
    """With ties the trees may differ, so the rule is applied to SciPy's distances. Single link has no such choice."""
    random = np.random.default_rng(7)
    points = {
        "real": random.normal(size=(40, 12)),
        "positive": random.random((40, 12)),
        "presences": random.random((40, 12)) < 0.5,
    }[kind]
    condensed = scipy_distance.pdist(points.astype(float), metric)
    if not np.isfinite(condensed).all():
        with pytest.raises(ValueError):
            stepclust.linkage(points, "single", metric)
        return
    ours, theirs = (each.linkage(pd.DataFrame(points), "single", metric) for each in (stepclust, scipy_hierarchy))
    np.testing.assert_allclose(ours[:, 2], theirs[:, 2], atol=1e-9)
    for method in "complete", "average", "weighted":
        if len(np.unique(condensed.round(9))) == len(condensed):
            assert_as_scipy(points, method, metric)
        else:
            np.testing.assert_allclose(stepclust.linkage(points, method, metric), stepclust.linkage(condensed, method))


def test_a_function_as_the_metric_may_pass_over_gaps():
    points = POINTS.copy()
    points[2, 1] = np.nan
    assert_as_scipy(points, "average", lambda first, second: np.nansum(abs(first - second)))
    assert_as_scipy(POINTS, "complete", scipy_distance.canberra)


def test_negative_distances():
    condensed = -scipy_distance.pdist(POINTS)
    for method in METHODS[:4]:
        assert_as_scipy(condensed, method)
    with pytest.raises(stepclust.InputError, match="from 0"):
        stepclust.linkage(condensed, "ward")


def test_data_options_come_before_a_metric_of_scipy_s():
    frame = pd.DataFrame(POINTS, columns=list("xyz"))
    scaled = (frame / frame.std())[["x", "z"]]
    for metric in "chebyshev", "cityblock":
        ours = stepclust.linkage(frame, "average", metric, columns="x,z", standardize=True)
        np.testing.assert_allclose(ours, scipy_hierarchy.linkage(scaled, "average", metric))


def test_without_scipy(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.spatial.distance", None)
    with pytest.raises(stepclust.InputError, match="chebyshev has to come from SciPy; install it"):
        stepclust.linkage(POINTS, metric="chebyshev")
    assert len(stepclust.linkage(POINTS > 0, metric="jaccard")) == len(stepclust.linkage(POINTS, metric="cosine")) == 8


def test_an_unknown_metric():
    with pytest.raises(stepclust.InputError, match="nonsense"):
        stepclust.linkage(POINTS, metric="nonsense")
