import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from scipy.stats import chi2_contingency
from sklearn.decomposition import PCA

import stepclust
from stepclust import InputError

VALUES = np.random.default_rng(0).integers(0, 4, (30, 7)).astype(float)


@pytest.mark.parametrize("distance", ["euclidean", "cityblock", "cosine", "correlation"])
@pytest.mark.parametrize("shape", [(30, 7), (200, 700)])
def test_against_scipy(distance, shape):
    values = np.random.default_rng(1).normal(size=shape)
    np.testing.assert_allclose(stepclust.distances(values, distance).condensed, pdist(values, distance), atol=1e-12)


def test_jaccard():
    np.testing.assert_allclose(stepclust.distances(VALUES, "jaccard").condensed, pdist(VALUES > 0, "jaccard"))
    assert stepclust.distances([[0, 0], [0, 0], [1, 0]], "jaccard").condensed.tolist() == [0, 1, 1]


def test_chi2_ignores_an_empty_column_and_agrees_with_its_factors():
    counts = np.asarray(stepclust.load("countries"))
    expected = pdist(counts / counts.sum(1, keepdims=True), "seuclidean", V=counts.sum(0) / counts.sum())
    np.testing.assert_allclose(stepclust.distances(np.c_[counts, np.zeros(19)], "chi2").condensed, expected)
    factors = stepclust.factors("countries")
    np.testing.assert_allclose(pdist(factors.coordinates), expected)
    assert factors.coordinates.shape == (19, 5)
    assert factors.total == pytest.approx(chi2_contingency(counts).statistic / counts.sum())


def test_principal_components_against_scikit_learn():
    ours, theirs = stepclust.factors(VALUES), PCA().fit(VALUES)
    np.testing.assert_allclose(np.abs(ours.coordinates), np.abs(theirs.transform(VALUES)), atol=1e-10)
    np.testing.assert_allclose(ours.shares, theirs.explained_variance_ratio_)
    assert (ours.coordinates[0] > 0).all()


@pytest.mark.parametrize("count", [30, 700])
def test_principal_coordinates_recover_the_points(count):
    points = np.random.default_rng(2).normal(size=(count, 4)) * [5, 3, 2, 1]
    ours, expected = stepclust.factors(pdist(points)), stepclust.factors(points)
    np.testing.assert_allclose(ours.coordinates, expected.coordinates, atol=1e-7)
    np.testing.assert_allclose(ours.shares, expected.shares)


def test_standardize_with_a_constant_column():
    found = stepclust.distances(np.c_[VALUES, np.full(30, 0.1)], standardize=True)
    np.testing.assert_allclose(found.condensed, pdist(VALUES, "seuclidean"))


def test_a_data_frame_keeps_its_labels():
    assert stepclust.distances(pd.DataFrame({"x": [0, 3], "y": [0, 4]}, index=["p", "q"])).labels == ("p", "q")


@pytest.mark.parametrize("scale", [1e-120, 1e120])
def test_extreme_magnitudes_give_right_answers(scale):
    expected = stepclust.linkage(VALUES[:, :3] + np.arange(30)[:, None] ** 1.5, "ward")[:, 2] * scale
    found = stepclust.linkage((VALUES[:, :3] + np.arange(30)[:, None] ** 1.5) * scale, "ward")[:, 2]
    np.testing.assert_allclose(found, expected)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([[1, 2], [0, 0], [3, 1]], {"distance": "chi2"}, "Row 2 is all zeros"),
        ([[1, 2], [1, -1], [3, 1]], {"distance": "chi2"}, "row 2, column V2 is -1"),
        ([[1, 2], [0, 0], [3, 1]], {"distance": "cosine"}, "Row 2 is all zeros"),
        ([[1, 2], [0.1, 0.1], [3, 1]], {"distance": "correlation"}, "Row 2 is constant"),
        ([1, np.nan, 2], {}, "row 1, column 3"),
        ([1, 2, -1], {}, "row 2, column 3"),
        ([1, 2], {}, "upper triangle"),
        ([[1e-200], [2e-200]], {}, "scale them up|too small|below"),
        ([[1e200], [2e200]], {}, r"1e\+140"),
        (np.zeros((40_000, 1)), {}, "at most 30,000 elements"),
        ("countries", {"factors": 6}, "has 5 factors"),
        ("countries", {"standardize": True}, "raw counts"),
        ("countries", {"distance": "eucledian"}, "did you mean euclidean"),
        ("bacteria", {"standardize": True}, "holds only distances"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(InputError, match=message):
        stepclust.distances(data, **options)


@pytest.mark.parametrize("variables", [3, 40, 900])
def test_near_points_far_from_the_origin_keep_their_digits(variables):
    generator = np.random.default_rng(3)
    far = generator.normal(size=(4, variables))[generator.integers(0, 4, 150)] * 1e6 + 1e9
    points = far + generator.normal(size=far.shape) * 10.0 ** generator.integers(-3, 7, (150, 1))
    points[7] = points[99]
    np.testing.assert_allclose(stepclust.distances(points).condensed, pdist(points), rtol=1e-13)
    whole = generator.integers(0, 9, (150, variables))
    assert (stepclust.distances(whole).condensed == pdist(whole)).all()


def test_no_is_an_absence_also_when_jaccard_is_chosen_after_reading(tmp_path):
    path = tmp_path / "sites.csv"
    path.write_text("site,a,b,c,d\nA,yes,no,no,no\nB,no,yes,no,no\nC,yes,yes,yes,no\n")
    for data in path, stepclust.load(path):
        assert stepclust.distances(data, "jaccard").condensed == pytest.approx([1, 2 / 3, 2 / 3])


@pytest.mark.parametrize(
    ("distance", "rows"),
    [
        ("cosine", [[0.1, 0.2, 0.7], [0.3, 0.6, 2.1]]),
        ("chi2", [[0.1, 0.2, 0.7], [0.3, 0.6, 2.1]]),
        ("correlation", [[0.1, 0.2, 0.7], [1000.3, 1000.6, 1002.1]]),
    ],
)
def test_rows_of_one_shape_are_at_exactly_zero(distance, rows):
    first, *others = stepclust.distances([*rows, [0.1, 0.2, 0.7000001], [5, 1, 1]], distance).condensed
    assert first == 0 and min(others) > 0


def test_a_column_that_varies_only_by_round_off_is_constant():
    x = np.array([1.0, 2, 8, 9])
    values = np.c_[x, [0.3, 0.30000000000000004, 0.3, 0.3]]
    assert stepclust.distances(values, standardize=True).condensed == pytest.approx(pdist(x[:, None]) / x.std(ddof=1))
    assert stepclust.distances(values, "gower").condensed == pytest.approx(pdist(x[:, None]) / 16)


@pytest.mark.parametrize("count", [600, 601])
def test_a_share_of_inertia_has_one_definition_at_every_size(count):
    values = np.random.default_rng(0).normal(size=(count, 30))
    centring = np.eye(count) - 1 / count
    eigenvalues = np.linalg.eigvalsh(-0.5 * centring @ squareform(pdist(values, "cosine")) ** 2 @ centring)
    expected = eigenvalues[-1] / eigenvalues[eigenvalues > 0].sum()
    assert stepclust.factors(values, "cosine").shares[0] == pytest.approx(expected, rel=1e-4)
