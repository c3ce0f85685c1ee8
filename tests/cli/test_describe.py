import itertools

import numpy as np
import pytest

import stepclust

PANEL = "country,year,x,Class,colour / A,2001,1.0,1,red / B,2015,1.1,1,red / C,2001,5.0,2,tan / D,2015,5.1,2,red"


def test_roles_are_printed_where_other_commands_ask(saved, command):
    path = saved(PANEL)
    assert command("tree", path).code == 2
    record = command("describe", path, "--format", "json").json()
    assert [(column["name"], column["role"]) for column in record["columns"]] == [
        ("country", "label"),
        ("year", "number"),
        ("x", "number"),
        ("Class", "classes"),
        ("colour", "category"),
    ]
    assert [column["share"] for column in record["columns"]] == pytest.approx([0, 49 / 53.0025, 4.0025 / 53.0025, 0, 0])
    assert "--keep year" in record["question"]
    text = command("describe", path)
    assert text.code == 0 and "year number may be a year 92.4%" in " ".join(text.out.split())
    assert command("describe", path, "--format", "csv").out.startswith("name,role,share,reason\ncountry,label,0.0,")
    assert [column._asdict() for column in stepclust.describe(path).columns] == record["columns"]


@pytest.mark.parametrize("distance", ["euclidean", "manhattan", "chi2", "cosine", "correlation", "jaccard"])
def test_a_share_is_a_part_of_the_sum_over_all_pairs(distance):
    values = np.random.default_rng(0).integers(0, 5, (20, 4)) * [1, 2, 3, 9] + [1, 0, 0, 0]
    centred = values - values.mean(axis=1, keepdims=True)
    points = {
        "chi2": values / values.sum(axis=1, keepdims=True) / np.sqrt(values.sum(axis=0)),
        "cosine": values / np.linalg.norm(values, axis=1, keepdims=True),
        "correlation": centred / np.linalg.norm(centred, axis=1, keepdims=True),
        "jaccard": np.sign(values),
    }.get(distance, values)
    parts = sum(abs(a - b) ** (1 if distance == "manhattan" else 2) for a, b in itertools.combinations(points, 2))
    shares = [column.share for column in stepclust.describe(values, distance).columns]
    assert shares == pytest.approx(parts / parts.sum())


def test_categories_alone_and_a_matrix(command):
    assert [column.share for column in stepclust.describe("levels").columns] == pytest.approx([0, *[1 / 6] * 6])
    assert command("describe", "bacteria", "--format", "json").json()["columns"] == []
    assert "distances between 5 elements" in command("describe", "bacteria").out


def test_one_variable_that_makes_nearly_all_of_the_distance_is_named(command, usarrests):
    assert "Assault makes 96% of the distances; --standardize evens that out." in command("tree", usarrests).err
    for arguments in (usarrests, "--standardize"), (usarrests, "--columns", "Assault"), ("countries",):
        assert "of the distances" not in command("tree", *arguments).err
