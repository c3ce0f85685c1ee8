"""The rules for columns: what they decide, when they ask, and that the order of the rows is nothing to them."""

import re
import shlex

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

import stepclust
from stepclust.course.scene import Scene
from stepclust.data.problem import Problem
from stepclust.data.reading import format_one, rules
from stepclust.data.reading.options import AS_GIVEN, FORMAT_1_RULES, ReadOptions
from stepclust.data.reading.sources import load
from stepclust.errors import InputError

POINTS = ["1,1", "9,9", "1,2", "9,8"]
YEARS = "country,year,x / A,2001,1.0 / B,2015,1.1 / C,2001,5.0 / D,2015,5.1"
GENES = (
    "Geneid,Chr,Start,End,s1,s2 / g1,c1,100,900,5,6 / g2,c1,1000,1900,500,600 / g3,c1,90000,90900,5,7"
    " / g4,c1,91000,91900,510,600"
)


@pytest.fixture
def clusters(command):
    def cut(path, *options):
        return command("tree", path, "--clusters", 2, "--format", "json", *options).json()["clusters"]

    return cut


def roles_of(table):
    return {column.name: column.role for column in table.columns}


def before_points(name, ids):
    return " / ".join([f"{name},x,y", *(f"{one},{point}" for one, point in zip(ids.split(), POINTS, strict=True))])


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        *(pytest.param(rule, ReadOptions(), id=rule.name) for rule in rules.RULES),
        *(pytest.param(rule, ReadOptions(rules=FORMAT_1_RULES), id=f"1-{rule.name}") for rule in format_one.RULES),
    ],
)
def test_each_rule_decides_its_example(saved, rule, options):
    table = load(saved(rule.example), options)
    assert rule.role in [column.role for column in table.columns if column.rule == rule.name]
    assert bool(Problem(table, asks=False).question) == bool(rule.doubt)


@pytest.mark.parametrize(
    "content",
    [
        *(
            before_points(name, "1 2 40 41")
            for name in ["ID#", "#ID", "Id Number", "PATIENTID", "Record number", "Sample #", "S.No", "Case No", "UID"]
        ),
        before_points("Student", "1 2 40 40"),
        before_points("isolate", "0071 0072 0471 0472"),
        before_points("tube", "0071 0072 0471 0472"),
        "x,y,, / 1,2,, / 8,9,,x is in euros / 1,3,, / 8,8,,",
        "x,y / 1,2,checked twice / 8,9 / 1,3 / 8,8",
        "x,y,, / 1,2,,odd / 8,9,,twice / 1,3,,late / 8,8,,",
        "1,2,,, / 8,9,,mean,4.5 / 1,3,,, / 8,8,,,",
    ],
)
def test_ids_and_notes_are_not_clustered(saved, clusters, content):
    assert clusters(saved(content)) == [1, 2, 1, 2]


def test_a_note_is_left_out_and_is_no_label(saved):
    path = saved("x,y,, / 1,2,, / 8,9,,x is in euros / 1,3,, / 8,8,,")
    for options in ReadOptions(), ReadOptions(columns=("x", "y")):
        table = load(path, options)
        assert table.labels == ("1", "2", "3", "4") and "V4 left out (notes beside the table)" in table.summary


def test_the_index_that_pandas_repeats(saved, clusters):
    assert clusters(saved(",x / 0,0.1 / 1,0.9 / 2,0.1 / 0,0.9 / 1,0.1 / 2,0.9")) == [1, 2, 1, 2, 1, 2]


@pytest.mark.parametrize(
    ("content", "named", "without", "with_it"),
    [
        (YEARS, "year", [1, 1, 2, 2], [1, 2, 1, 2]),
        (GENES, "Start and End", [1, 2, 1, 2], [1, 1, 2, 2]),
        ("x,my group / 1.0,1 / 1.1,3 / 2.0,1 / 2.1,3", "my group", [1, 1, 2, 2], [1, 2, 1, 2]),
        (
            "731001,M,1.1,2.0 / 731002,B,9.0,8.5 / 88410003,M,1.2,2.1 / 88410007,B,9.1,8.4",
            "V1",
            [1, 2, 1, 2],
            [1, 1, 2, 2],
        ),
    ],
)
def test_a_question_names_the_column_and_two_options_that_work(
    saved, command, clusters, content, named, without, with_it
):
    path = saved(content)
    result = command("tree", path)
    question = result.err.splitlines()[-1]
    assert (result.code, result.out) == (2, "") and f" {named} of data.csv may " in question
    leave_out, keep = map(shlex.split, re.findall(r"--\w+ \S+", question))
    assert (clusters(path, *leave_out), clusters(path, *keep)) == (without, with_it)


def test_it_asks_only_where_the_column_would_change_the_answer(saved):
    table = load(saved("country,year,people / A,2001,1000000 / B,2015,1100000 / C,2001,5000000 / D,2015,5100000"))
    assert stepclust.hierarchy(table).cut(2).tolist() == [1, 1, 2, 2]
    with pytest.raises(InputError, match=r"year .* would make 50% of the distances"):
        stepclust.distances(table, standardize=True)
    assert len(stepclust.hierarchy(saved("name,year / A,1914 / B,1918 / C,1989"))) == 3


def test_a_doubt_that_an_id_hides_is_raised_with_it(saved):
    with pytest.raises(InputError, match=r"Columns Matricule and year .* --columns x "):
        Problem(load(saved("Matricule,year,x / 731001,2001,1 / 731002,2015,2 / 88410003,2001,3")))


def test_the_shared_file_of_mothur(saved):
    path = saved("label,Group,numOtus,Otu1,Otu2 / 0.03,A,2,5,0 / 0.03,B,2,4,1 / 0.03,C,2,0,9")
    found = stepclust.distances(path, "jaccard")
    assert (found.labels, found.condensed.tolist()) == (("A", "B", "C"), [0.5, 1, 0.5])


def test_known_classes_travel_with_the_table(saved, clusters):
    path = saved("x,y,Class / 1.0,1.0,1 / 1.1,1.0,3 / 2.0,1.0,1 / 2.1,1.0,3")
    table = load(path)
    assert clusters(path) == [1, 1, 2, 2]
    assert (table.class_column, table.classes, table.variables) == ("Class", ("1", "3", "1", "3"), ("x", "y"))
    assert clusters(path, "--keep", "Class") == [1, 2, 1, 2]
    table = stepclust.load(saved("x,y / 1,5 / 2,NA / 3,5 / NA,7"), classes="y", drop_missing=True)
    assert (table.classes, table.variables) == (("5", "NA", "5"), ("x",))


@pytest.mark.parametrize("order", [1, -1])
def test_ages_in_order_are_a_variable(saved, order):
    rows = [f"{age},{age % 2},5" for age in range(20, 28)][::order]
    assert load(saved(" / ".join(["age,a,b", *rows]))).variables == ("age", "a", "b")


def test_a_made_up_name_does_not_displace_a_real_one(saved):
    table = stepclust.load(saved('"","V1","V2" / "1",0,0 / "2",100,0 / "3",0,1'), columns="V1,V2")
    assert stepclust.distances(table).condensed == pytest.approx([100, 1, 100.005])


@pytest.mark.parametrize("mark", ["ND", "<0.5", "bdl", "none"])
@pytest.mark.parametrize("options", [(), ("--columns", "lead,pH")])
def test_numbers_among_many_marks_are_refused_at_the_mark(saved, command, mark, options):
    path = saved(f"site,lead,pH / A,90,7.0 / B,{mark},7.1 / C,{mark},7.9 / D,{mark},8.0 / E,95,8.1")
    result = command("tree", path, *options)
    assert result.code == 2 and f"Row 3 (B), column lead of data.csv has '{mark}'" in result.err


def test_categories_are_said_to_be_outside_the_distances(saved, command, clusters):
    path = saved("name,colour,shape,legs / A,red,round,4 / B,red,round,2 / C,blue,flat,4 / D,blue,flat,2")
    assert "colour and shape are not in the distances (--distance gower counts them)" in command("tree", path).err
    assert (clusters(path), clusters(path, "--distance", "gower")) == ([1, 2, 1, 2], [1, 1, 2, 2])


@pytest.mark.parametrize("last", ["Total sales,8,7", "Overall,8,7", "Total (n=3),8,7", "Class average,2.67,2.33"])
def test_a_row_that_sums_up_is_left_out_and_can_be_kept(saved, last):
    path = saved(f"name,a,b / A,1,2 / B,5,3 / C,2,2 / {last}")
    with pytest.warns(UserWarning, match="in row 5 left out"):
        assert stepclust.hierarchy(path).labels == ("A", "B", "C")
    assert len(stepclust.load(path, keep_rows=True)) == 4


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("12%;7.5%;-3%", [12, 7.5, -3]),
        ('$5;"$1,200.50";-$3', [5, 1200.5, -3]),
        ("170 cm;165cm;0", [170, 165, 0]),
        ('"12,5 €";7 €;"1.200,00 €"', [12.5, 7, 1200]),
        ("−3 °C;20 °C;4 °C", [-3, 20, 4]),
    ],
)
def test_one_unit_all_down_a_column_is_numbers(saved, cells, values):
    rows = [f"{name},{cell}" for name, cell in zip("ABC", cells.split(";"), strict=True)]
    for header in ["name,v"], []:
        assert load(saved(" / ".join([*header, *rows]))).values[:, 0].tolist() == values


@pytest.mark.parametrize(
    "content",
    [
        "name height / A 170 cm / B 180 cm / C 171 cm",
        "name  height / A     170 cm / B     180 cm / C     171 cm",
        "height / 170 cm / 180 cm / 171 cm",
        "170 cm / 180 cm / 171 cm",
    ],
)
def test_units_among_spaces(saved, content):
    table = load(saved(content))
    assert (table.values.tolist(), dict(table.discrete)) == ([[170], [180], [171]], {})
    assert list(load(saved("x sex / 1 m / 2 m / 4 m")).discrete) == ["sex"]


def test_a_column_of_emails_is_no_variable(saved, command):
    rows = [f"p{row},{row}@example.org,{'uv'[row % 2]},{row % 7},{row / 3}" for row in range(5000)]
    path = saved(" / ".join(["name,email,kind,x,y", *rows]))
    partition = saved(" / ".join(str(row % 2 + 1) for row in range(5000)), "partition.txt")
    for options, variables in [((), ["kind"]), (("--ignore", "kind"), ["x"])]:
        result = command("inertia", path, "--discrete", "--partition", partition, "--format", "json", *options)
        assert result.json()["variables"] == variables
        assert "email left out (too many different texts)" in result.err


def test_an_empty_column_is_left_out_of_a_range_but_not_of_data_as_given(saved):
    path = saved("x,y,z / 1,NA,2 / 3,NA,5")
    assert stepclust.load(path, columns="1-3").variables == ("x", "z")
    with pytest.raises(InputError, match=r"column y .* no row has a value there"):
        load(path, AS_GIVEN)


def test_options_give_roles(saved):
    path = saved("id,a,b,c,d,Total / 1,1,1,1,1,4 / 2,2,3,4,5,14 / 3,2,1,1,1,5")
    table = stepclust.load(path, keep="id", categorical="a", ordered=[3], classes="c", ignore="d")
    assert list(roles_of(table).values()) == ["number", "category", "ordered", "classes", "unused", "number"]
    assert stepclust.load(path, keep="Total").variables == ("a", "b", "c", "d", "Total")
    with pytest.raises(InputError, match="--classes and --ordered both name column a"):
        stepclust.load(path, classes="a", ordered="a:b")
    with pytest.raises(InputError, match="no column 'e' for --categorical"):
        stepclust.load(path, categorical="e")


@pytest.mark.parametrize(
    "content",
    [
        "x,y / 1,1 / 2,1 / 3,4 / 4,4 / 5,9 / 6,9 / 7,2 / 8,2 / 9,3",
        "x,y,z / 1,1,0 / 2,1,0 / 3,4,1 / 4,4,1 / 5,9,0 / 6,9,1 / 7,2,0 / 8,2,0",
        "2,10 / 2,5 / 8,4 / 5,8 / 7,5 / 6,4 / 1,2 / 4,9",
        "1.5,1 / 1.7,1 / 8.2,2 / 8.4,2",
        "city,Einwohner,Fläche / Köln,1087863,405 / Bonn,330579,141 / Ulm,126405,119",
        "income,age / 52310,25 / 53875,47 / 51204,33",
        "name,kcal,protein / A,1950,60 / B,2010,75 / C,2050,80",
        "name,start,end / A,80,75 / B,92,90 / C,66,67",
        "island,Species,Area / A,58,25.1 / B,31,1.2 / C,3,0.2 / D,25,0.1",
        "firm,Years,Group size,Sales per year / A,1,2,2010 / B,3,2,1950 / C,1,5,2005 / D,3,5,1800",
        "site,NO,NO2 / A,12,30 / B,7,22 / C,40,51",
        " / ".join(["height,weight", *(f"{58 + row},{115 + 3 * row}" for row in range(30))]),
        " / ".join(["judge A,judge B,judge C", *(f"{r + 1},{7 * r % 30 + 1},{30 - r}" for r in range(30))]),
        " / ".join(f"{664159 + 7919 * row},{550946 - 4241 * row}" for row in range(30)),
    ],
)
@pytest.mark.parametrize("standardize", [False, True])
def test_plain_tables_are_clustered_whole_without_a_question(saved, content, standardize):
    path = saved(content)
    assert Problem(load(path), standardize=standardize).source.variables == load(path, AS_GIVEN).variables


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes", "linnerud"])
def test_the_tables_of_scikit_learn(tmp_path, name):
    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    bunch.frame.to_csv(tmp_path / "data.csv", index=False)
    table = Problem(load(tmp_path / "data.csv"), standardize=True).source
    has_classes = name not in ("diabetes", "linnerud")
    assert table.variables == tuple(bunch.data if has_classes else bunch.frame)
    assert (table.class_column == "target") == has_classes


def planted(generator, count):
    """Columns in the order in which people sort them, and by name the role and the doubt that each should get."""
    ids = [
        ("ID#", np.sort(generator.choice(9000, count, replace=False)), ("label", "")),
        ("Student", np.sort(generator.integers(1, 9000, count)), ("label", "")),
        ("n", np.arange(1, count + 1), ("label", "")),
        ("tube", [f"{number:04}" for number in range(998, 998 + 7 * count, 7)], ("label", "")),
        ("Matricule", 731001 + 13 * np.arange(count), ("number", "an id")),
        ("ref", np.arange(301, 301 + count), ("number", "an id")),
    ]
    years = np.sort(generator.integers(1990, 2020, count))
    codes = np.arange(count) * 3 // count + 1
    others = [
        [("year", years, ("number", "a year")), ("built", years, ("number", "a year"))],
        [
            ("Class", codes, ("classes", "")),
            ("Species", np.array(["", "u", "v", "w"])[codes], ("classes", "")),
            ("Group", codes, ("number", "a class code")),
        ],
        [("age", np.sort(generator.integers(20, 60, count)), ("number", ""))],
        [("x", generator.normal(size=count).round(3), ("number", ""))],
    ]
    chosen = [kinds[generator.integers(len(kinds))] for kinds in [ids, *others]]
    chosen[1:] = [chosen[place] for place in 1 + generator.permutation(len(others))]
    return pd.DataFrame({name: values for name, values, _ in chosen}), {name: role for name, _, role in chosen}


@pytest.mark.parametrize("seed", range(60))
def test_shuffling_the_rows_changes_no_role(tmp_path, seed):
    generator = np.random.default_rng(seed)
    frame, expected = planted(generator, int(generator.integers(20, 90)))
    shuffles = [frame.iloc[generator.permutation(len(frame))] for _ in range(4)]
    for rows in [frame, frame.iloc[::-1], *shuffles]:
        rows.to_csv(tmp_path / "data.csv", index=False)
        for source in tmp_path / "data.csv", rows.reset_index(drop=True):
            assert {column.name: (column.role, column.doubt) for column in load(source).columns} == expected


def test_leading_zeros_count_wherever_they_stand_in_a_long_file(saved):
    rows = [f"{row / 7},{number:04}" for row, number in enumerate(range(1500, 990, -10))]
    for ordered in rows, rows[::-1]:
        assert roles_of(load(saved(" / ".join(["x,tube", *ordered[:-1], "0.5,0071"])))) == {
            "x": "number",
            "tube": "label",
        }


def test_a_frame_keeps_every_row_and_says_which_columns_it_loses():
    frame = pd.DataFrame({"x": [1, 2, 6, 3], "y": [2, 2, 5, 3]}, index=["A", "B", "C", "Average"])
    nested = [["name", "x", "y"], *frame.reset_index().to_numpy().tolist()]
    for data in frame, nested:
        with pytest.warns(UserWarning, match="means in row . clustered like any other row"):
            assert stepclust.hierarchy(data).labels == ("A", "B", "C", "Average")
    frame = pd.DataFrame({"x": [1, 2, 6, 9], "y": [2, 2, 5, 1]})
    extras = {"id": [7, 8, 9, 11], "total": frame.x + frame.y, "Class": [1, 1, 2, 2], "colour": list("uuvv")}
    for name, values in extras.items():
        with pytest.warns(UserWarning, match=name):
            assert stepclust.load(frame.assign(**{name: values})).variables == ("x", "y")


@pytest.mark.filterwarnings("error")
def test_no_warning_for_what_is_used_or_left_out_on_request():
    frame = pd.DataFrame({"name": list("abc"), "id": [7, 8, 9], "x": [1, 2, 6]})
    assert stepclust.load(frame, ignore="id").labels == ("a", "b", "c")


def test_data_can_be_taken_exactly_as_given():
    frame = pd.DataFrame({"id": [1, 2, 3], "year": [2001, 2005, 4006], "Class": [1, 1, 2]}, ["a", "b", "Total"])
    frame["total"] = frame.sum(axis=1)
    assert Problem(load(frame, AS_GIVEN)).prepared.values.tolist() == frame.to_numpy().tolist()


@pytest.mark.parametrize(
    ("content", "shape"),
    [
        (YEARS, (4, 2)),
        ("x,y,Class / 1.0,1.0,1 / 1.1,1.0,3 / 2.0,1.0,1 / 2.1,1.0,3", (4, 3)),
        (before_points("ID#", "1 2 40 41"), (4, 3)),
        (before_points("id", "1 2 40 41"), (4, 2)),
        (" / ".join(["age,a,b", *(f"{age},{age % 2},5" for age in range(20, 28))]), (8, 2)),
        ("name,a,b / A,1,2 / B,5,3 / C,2,2 / Overall,8,7", (4, 2)),
        ("name,a,b / A,1,2 / B,5,3 / C,2,2 / Total,8,7", (3, 2)),
        ("site,lead,pH / A,90,7.0 / B,ND,7.1 / C,ND,7.9 / D,ND,8.0 / E,95,8.1", (5, 1)),
        ("n,dose,x / A,10mg,1 / B,10mg,2 / C,20mg,4 / D,20mg,8", (4, 1)),
    ],
)
def test_a_lesson_of_format_1_reads_its_file_as_release_0_1_did(saved, tmp_path, content, shape):
    saved(content)
    assert Scene(tmp_path, {"data": "data.csv"}, format=1).problem.prepared.values.shape == shape
