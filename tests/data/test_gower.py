import itertools

import numpy as np
import pandas as pd
import pytest

import stepclust
from stepclust import InputError

MIXED = (
    "name,size,legs,grade,colour,code,same / A,1.5,4,1,red,10,7 / B,2.0,2,5,red,20,7 / C,NA,4,2,blue,10,7"
    " / D,7.5,0,NA,green,30,7 / E,3.0,6,9,NA,30,7"
)
# From R's cluster::daisy, with grade as an ordered factor and code as a factor.
DAISY = [
    0.347222222222222,
    0.266666666666667,
    0.733333333333333,
    0.516666666666667,
    0.533333333333333,
    0.65,
    0.433333333333333,
    0.666666666666667,
    0.5,
    0.4375,
]


def test_against_daisy(saved, command):
    options = "--distance", "gower", "--ordered", "grade", "--categorical", "code", "--format", "json"
    result = command("distances", saved(MIXED), *options)
    assert np.array(result.json()["distances"])[np.triu_indices(5, 1)] == pytest.approx(DAISY, abs=1e-14)
    assert "6 variables" in result.err and "2 missing values passed over" in result.err


def test_distances_and_shares_against_the_definition():
    generator = np.random.default_rng(0)
    frame = pd.DataFrame({"a": generator.normal(size=25), "b": generator.integers(0, 90, 25)})
    frame["colour"] = generator.choice(["red", "green", "blue"], 25)
    parts = np.array(
        [
            [abs(p.a - q.a) / np.ptp(frame.a), abs(p.b - q.b) / np.ptp(frame.b), p.colour != q.colour]
            for p, q in itertools.combinations(frame.itertuples(), 2)
        ]
    )
    assert stepclust.distances(frame, "gower").condensed == pytest.approx(parts.mean(axis=1))
    shares = [column.share for column in stepclust.describe(frame, "gower").columns]
    assert shares == pytest.approx(parts.sum(axis=0) / parts.sum())


def test_labels_and_classes_do_not_count(saved):
    path = saved("name,colour,Class / A,red,u / B,red,v / C,blue,u / D,blue,v")
    assert stepclust.distances(path, "gower").condensed.tolist() == [0, 1, 1, 1, 1, 0]
    assert stepclust.distances(path).condensed[[0, 5]].tolist() == [0, 0]


def test_a_pair_with_nothing_in_common_is_refused_by_name(saved):
    with pytest.raises(InputError, match="Rows B and C have no variable in common"):
        stepclust.distances(saved("n,x,y / A,1,2 / B,,3 / C,5, / D,2,2"), "gower")


def test_gaps_never_reach_another_distance(saved):
    table = stepclust.load(saved(MIXED), distance="gower")
    with pytest.raises(InputError, match="Row C has no value for size"):
        stepclust.distances(table, "euclidean")
