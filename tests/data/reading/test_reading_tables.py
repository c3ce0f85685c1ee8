"""Tables as people save and type them."""

from pathlib import Path

import numpy as np
import pytest

from stepclust.data.reading.cells import read_cells
from stepclust.data.reading.options import ReadOptions
from stepclust.data.reading.sources import load
from stepclust.data.table import Table
from stepclust.errors import InputError

TESTS = Path(__file__).parents[2]
CLEAN = "name,x,y\na,1.5,2\nb,-3,4000\nc,5,6\n"
VALUES = [[1.5, 2], [-3, 4000], [5, 6]]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load(path, ReadOptions(**options))

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", ",\n") + ",,,\n",
        CLEAN.replace(",", ",,"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " "),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").replace(".", ","),
        CLEAN.replace("-", "−"),
        CLEAN.replace("4000", '"4,000"'),
        CLEAN.replace("4000", "4\u202f000"),
        CLEAN.replace("4000", "4'000"),
        CLEAN.replace("4000", "４０００"),
        CLEAN.replace("4000", "4E+03"),
        CLEAN.replace("name", '""'),
        CLEAN.replace("name,", ""),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Results of 2020\n" + CLEAN,
        "Results,,\n,,\n" + CLEAN,
        "Exported,2020-01-01\nRows,3\n\n" + CLEAN,
        ",Size,\n" + CLEAN,
        CLEAN.replace("y\n", "y\n,cm,kg\n"),
        CLEAN.replace("y\n", "y\n,-,-\n"),
        "     x\na  1.5\nb -3.0\nc  5.0\n     y\na    2\nb 4000\nc    6\n",
        CLEAN + "Total,3.5,4008\n",
        CLEAN + ",3.5,4008\n",
        CLEAN + "\nMeasured by hand\n",
        CLEAN + "Source: a survey,,\n",
        f"```csv\n{CLEAN}```\n",
        "| name | x | y |\n|---|--:|--:|\n| a | 1.5 | 2 |\n| b | -3 | 4000 |\n| c | 5 | 6 |\n",
        "name;x;y\na;1,5;2\nb;-3;4.000\nc;5;6\n",
        'name,x,y\na,"1,5",2\nb,-3,4000\nc,5,6\n',
        '"x" "y"\n"a" 1.5 2\n"b" -3 4000\n"c" 5 6\n',
        "     x    y\na  1.5    2\nb -3.0 4000\nc  5.0    6\n",
        "Some results\n\nname  x    y\na     1.5  2\nb     -3   4000\nc     5    6\n",
        "        x     y\nname\na     1.5     2\nb    -3.0  4000\nc     5.0     6\n",
        ",name,x,y\n0,a,1.5,2\n1,b,-3,4000\n2,c,5,6\n",
        "x,y,name\n1.5,2,a\n-3,4000,b\n5,6,c\n",
    ],
)
def test_every_spelling_gives_the_same_table(read, content):
    table = read(content)
    assert (table.labels, table.variables, table.values.tolist()) == (("a", "b", "c"), ("x", "y"), VALUES)
    assert not table.discrete


@pytest.mark.parametrize("name", ["countries-excel-fr.csv", "countries-pasted.txt"])
def test_countries_from_excel_and_from_a_page(name):
    table, clean = load(TESTS / "inputs" / name), load("countries")
    assert table.labels == clean.labels
    assert table.values.tolist() == clean.values.tolist()
    assert table.variables[4] in ("Autres décès", "Other")


@pytest.mark.parametrize("name", ["mtcars-printed.txt", "mtcars-table.txt"])
def test_mtcars_from_r(name):
    table = load(TESTS / "inputs" / name)
    assert table.values.shape == (20, 11)
    assert (table.labels[2], table.labels[8], table.variables[0]) == ("Datsun 710", "Merc 230", "mpg")
    assert table.values[8].tolist() == [22.8, 4, 140.8, 95, 3.92, 3.15, 22.9, 1, 0, 4, 2]


def test_usarrests_and_its_summary():
    table = load(TESTS / "reference" / "usarrests.csv")
    assert table.name == "usarrests.csv"
    assert table.summary == "50 rows × 4 variables (Murder, Assault, UrbanPop and Rape); labels from column 1"
    assert (table.labels[-1], table.values[-1].tolist()) == ("Wyoming", [6.8, 161, 60, 15.6])


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("0\n1\n3\n", [[0], [1], [3]]),
        ("0\n0\n5\n", [[0], [0], [5]]),
        ("1\n2\n3\n", [[1], [2], [3]]),
        ("1\n2\n", [[1], [2]]),
        ("2\n5\n9\n", [[2], [5], [9]]),
        ("0,0\n10,0\n5,9\n", [[0, 0], [10, 0], [5, 9]]),
        ("0,0\n10,0\n", [[0, 0], [10, 0]]),
        ("0,0\n0,0\n1,0\n", [[0, 0], [0, 0], [1, 0]]),
        ("0,1\n0,1\n1,0\n", [[0, 1], [0, 1], [1, 0]]),
        ("1,2\n2,1\n", [[1, 2], [2, 1]]),
        ("1,2,3\n4,5,6\n7,8,9\n", [[1, 2, 3], [4, 5, 6], [7, 8, 9]]),
        ("0,1,1\n0,0,1\n1,0,0\n", [[0, 1, 1], [0, 0, 1], [1, 0, 0]]),
        ("1,1,0\n1,1,0\n0,0,1\n", [[1, 1, 0], [1, 1, 0], [0, 0, 1]]),
        ("1 22 3\n11 2 3\n", [[1, 22, 3], [11, 2, 3]]),
        ("1  2 3\n10 20 30\n", [[1, 2, 3], [10, 20, 30]]),
        ("a,1,2\nb,3,4\n", [[1, 2], [3, 4]]),
        ("p,x,y\nA,0,1\nB,1,0\n", [[0, 1], [1, 0]]),
        ("x,y\nTRUE,FALSE\nTRUE,TRUE\nFALSE,FALSE\n", [[1, 0], [1, 1], [0, 0]]),
        ("# x y\n1.0e+00 2.0e+00\n3.0e+00 4.0e+00\n", [[1, 2], [3, 4]]),
        ("     [,1] [,2]\n[1,]    1    2\n[2,]    3    4\n[3,]    5    7\n", [[1, 2], [3, 4], [5, 7]]),
    ],
)
def test_small_tables_need_no_options(read, content, values):
    table = read(content)
    assert isinstance(table, Table)
    assert table.values.tolist() == values


@pytest.mark.parametrize(
    ("content", "labels", "variables"),
    [
        ("id,x\n17,1.5\n4,2\n", "17|4", "x"),
        ("CustomerID,x\n007,1.5\n010,2\n", "007|010", "x"),
        ("Sample,x\n1,5\n2,7\n3,1\n", "1|2|3", "x"),
        (",0,1\n0,1.5,2\n1,3,4\n2,5,7\n", "0|1|2", "0|1"),
        ("0,1,2\n.5,.2,.1\n.3,.4,.9\n.5,.7,.8\n", "1|2|3", "0|1|2"),
        ("Country,1990,2000\nA,1,2\nB,3,4\n", "A|B", "1990|2000"),
        ("Country,1990,2000,Mean\nA,1,2,3\nB,3,4,5\n", "A|B", "1990|2000|Mean"),
        ("x y\nNew York 1 2\nOhio 3 4\nRio de Janeiro 5 6\n", "New York|Ohio|Rio de Janeiro", "x|y"),
        ("        x  y\nSite 1  5  2\nSite 2  3 14\n", "Site 1|Site 2", "x|y"),
        ("Town      Mean age  Size\nNew York  31        2\nOslo      45        4\n", "New York|Oslo", "Mean age|Size"),
        ('n,x\n"Korea, South",1\n"two\nlines",2\n', "Korea, South|two lines", "x"),
        ("n,x\nNA,1\nFR,2\n1_2,3\n", "NA|FR|1_2", "x"),
        ("n,x,x\na,1,2\na,2,3\na (2),3,5\n", "a|a (3)|a (2)", "x|x (2)"),
    ],
)
def test_labels_and_names(read, content, labels, variables):
    table = read(content)
    assert ("|".join(table.labels), "|".join(table.variables)) == (labels, variables)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("n,x\na,1\na,2\n", "repeated label 'a' told apart"),
        ("n,id,x\na,7,1\nb,9,2\n", "id left out (named as an id)"),
        ("t,x\n1,5\n2,3\n3,9\n", "2 variables (t and x)"),
        ("n,x,Region\na,1,N\nb,2,N\n", "category Region is not in the distances"),
        ("n,x,y\na,1,\nb,2,\nc,4,\n", "y left out (no values)"),
        ("a,1,2\nb,3,4\n", "no header"),
        ("Survey\n" + CLEAN, "title 'Survey' skipped"),
        (CLEAN + "Total,3.5,4008\n", "totals in row 5 left out"),
        ("x;y\n1,5;2\n3;4\n", "decimal commas"),
    ],
)
def test_the_summary_says_each_decision(read, content, said):
    assert said in read(content).summary


def test_awkward_labels_stay_text(read):
    labels = ["[bold]x", "a(b):c", "<b>&", "50%_$", "=1+1", "東京", "\x1b[31mred"]
    table = read("n,x\n" + "".join(f"{label},{place}\n" for place, label in enumerate(labels)))
    assert table.labels == (*labels[:-1], "\\x1b[31mred")


def test_categories_are_not_taken_for_labels(read):
    table = read("species,x\n" + "setosa,1\nvirginica,2\n" * 3)
    assert (table.labels[-1], table.discrete["species"][:2]) == ("6", ("setosa", "virginica"))


def test_a_table_of_text_only(read):
    table = read("pet,colour,size\ncat,red,big\ndog,red,small\nrat,blue,small\n")
    assert (table.labels, table.values.shape, table.default_distance) == (("cat", "dog", "rat"), (3, 0), "chi2")
    assert table.discrete == {"colour": ("red", "red", "blue"), "size": ("big", "small", "small")}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        ("x,y\n", {}, "no rows"),
        ("x,y\n1,2\n", {}, "one row"),
        ("5\n", {}, "one row"),
        ("a  1,5  2,5\nb  3,5  4,5\n", {"separator": "comma"}, "'5  2'.*--separator"),
        (CLEAN.replace("-3", "1O"), {}, r"Row 3 \(b\), column x of data.csv has '1O'"),
        (CLEAN.replace("1.5,2", "1O,2O"), {}, r"Row 2 \(a\), column x .* '1O'"),
        (CLEAN.replace("-3", ""), {}, r"Row 3 \(b\), column x .* no value.*--drop-missing"),
        (CLEAN.replace("-3", "NaN"), {}, "column x .* 'NaN'.*--drop-missing"),
        (CLEAN.replace("-3", "#DIV/0!"), {}, "column x .* '#DIV/0!'.*--drop-missing"),
        (CLEAN.replace("-3", "inf"), {}, "column x .* 'inf'"),
        (CLEAN.replace("-3", "1e200"), {}, "column x .* '1e200'"),
        (CLEAN.replace("-3", "3,5"), {"drop_missing": True}, "Row 3 .* more cells"),
        (CLEAN.replace("b", '"b'), {}, "unclosed quote"),
        ("   x  y\na  1  2\nb     4\nc  5  6\n", {}, r"Row 3 \(b\), column x"),
        ("1e-200\n2e-200\n", {}, "scale them up"),
        ("x;y\n1.234;2\n3;4\n", {}, "'1.234' .* 1.234 or 1234; add --decimal"),
        ("x\ty\n1,234\t2\n3\t4\n", {}, "'1,234' .* --decimal"),
        ("x\n1,5\n2,5\n3\n", {}, "one number or two"),
        ("n,x,y\na,5%,1\nb,$7,2\n", {}, "'5%', which is not one plain number"),
        ("0,1,2,3\n5,1,7,2\n8,8,1,0\n", {}, "--header yes or --header no"),
        (CLEAN, {"labels": "nme"}, "did you mean name"),
        (CLEAN, {"columns": ("2-9",)}, "no column '2-9'"),
        (CLEAN, {"encoding": "klingon"}, "not an encoding"),
        (b"n,x\n\xe9,1\nb,2\n", {"encoding": "utf-8"}, "--encoding"),
        (CLEAN, {"decimal": "dot"}, "point or comma"),
    ],
)
def test_refusals_name_the_cause(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    ("content", "options", "values"),
    [
        ("x;y\n1.234;2\n3;4\n", {"decimal": "comma"}, [[1234, 2], [3, 4]]),
        ("x;y\n1.234;2\n3;4\n", {"decimal": "point"}, [[1.234, 2], [3, 4]]),
        ("x\n1,5\n2,5\n3\n", {"decimal": "comma"}, [[1.5], [2.5], [3]]),
        ("1,5 2,5\n3,5 4,5\n", {"separator": "space"}, [[1.5, 2.5], [3.5, 4.5]]),
        ("7,9\n1,2\n3,4\n", {"header": "yes"}, [[1, 2], [3, 4]]),
        ("0,1,2,3\n5,1,7,2\n", {"header": "no"}, [[0, 1, 2, 3], [5, 1, 7, 2]]),
        ("id,x\n7,1\n9,2\n", {"labels": "none"}, [[7, 1], [9, 2]]),
        (CLEAN, {"labels": "y"}, [[1.5], [-3], [5]]),
        (CLEAN, {"columns": ("3", "X")}, [row[::-1] for row in VALUES]),
        (CLEAN, {"columns": ("2-3",)}, VALUES),
        (CLEAN, {"columns": ("x:y",)}, VALUES),
        (CLEAN.replace("-3", "oops"), {"columns": ("y",)}, [[2], [4000], [6]]),
    ],
)
def test_options_settle_it(read, content, options, values):
    assert read(content, **options).values.tolist() == values


def test_dropped_rows_are_named(read):
    table = read(CLEAN.replace("-3", "NA"), drop_missing=True)
    assert (table.labels, table.values.tolist()) == (("a", "c"), [[1.5, 2], [5, 6]])
    assert "1 row with missing values left out (b)" in table.summary


@pytest.mark.parametrize(("separator", "mark"), [",.", "\t.", " .", ";.", ";,", "\t,"])
def test_long_files_read_as_short_ones_do(read, separator, mark):
    values = np.random.default_rng(0).normal(size=(80, 3))
    spelled = [[repr(value).replace(".", mark) for value in row] for row in values.tolist()]
    rows = [[f"{place:03}", *row, ["a", "b."][place % 2]] for place, row in enumerate(spelled)]

    def content():
        return "".join(separator.join(row) + "\n" for row in [["id", "x", "y", "z", "kind"], *rows])

    table = read(content())
    assert (table.labels[70], table.discrete["kind"][71]) == ("070", "b.")
    assert table.values.tolist() == values.tolist()
    for fault, message in [("1O", "'1O'"), ("nan", "--drop-missing"), ("inf", "'inf'")]:
        rows[70][2] = fault
        with pytest.raises(InputError, match=rf"Row 72 \(070\), column y .*{message}"):
            read(content())


def test_cells_on_their_own(tmp_path):
    (tmp_path / "groups.txt").write_text("a 1\n\nb 2\n")
    grid = read_cells(tmp_path / "groups.txt")
    assert (grid.column(0), grid.numbers[:, 1].tolist(), grid.lines.tolist()) == (["a", "b"], [1, 2], [1, 3])
