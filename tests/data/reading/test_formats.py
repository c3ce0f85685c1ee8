"""What other programs write."""

import gzip

import openpyxl
import pytest
from openpyxl.styles import Font

import stepclust
from stepclust.data.reading import bounds, cells
from stepclust.errors import InputError

IDENTITIES = ["100.00 90.00 40.00", "90.00 100.00 45.00", "40.00 45.00 100.00"]
CLUSTAL = "# Percent Identity Matrix /  / " + " / ".join(
    f"     {place}: {name}    {row}" for place, name, row in zip("123", ["ant", "bee", "cat"], IDENTITIES, strict=True)
)
NEXUS = "#NEXUS / begin taxa; taxlabels ant bee cat; end; / BEGIN DISTANCES; / FORMAT {}; / MATRIX / {} / ; / END;"


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        (CLUSTAL, "ant bee cat"),
        (" / ".join(IDENTITIES), "1 2 3"),
        ("ant 100 / bee 90 100 / cat 40 45 100", "ant bee cat"),
        ("a,a,100 / a,b,90 / a,c,40 / b,b,100 / b,c,45 / c,c,100", "a b c"),
    ],
)
def test_similarities_are_refused_until_they_are_named(saved, command, content, labels):
    refused = command("tree", saved(content))
    assert refused.code == 2 and "similarity matrix; add --similarity" in refused.err
    tree = command("tree", saved(content), "--similarity", "--format", "json").json()
    assert ([merge[2] for merge in tree["linkage"]], tree["labels"]) == ([10, 57.5], labels.split())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("5,1,2 / 1,6,3 / 2,3,5", "row 2, column 2 has 6, but --similarity needs"),
        ("5,1,7 / 1,5,3 / 7,3,5", "row 1, column 3 has 7, but every similarity must be a number, at most 5"),
        ("a,b,3 / a,c,5 / b,c,4", "similarity to itself"),
        ("x,y / 1,2 / 3,4 / 5,9 / 6,1", "leave out --similarity"),
    ],
)
def test_what_similarity_cannot_take(saved, content, message):
    with pytest.raises(InputError, match=message):
        stepclust.load(saved(content), similarity=True)


def test_arff(saved):
    table = stepclust.load(saved("@relation r / @attribute x real / @attribute y real / @data / 1,2 / 8,9"))
    assert (table.variables, table.values.tolist()) == (("x", "y"), [[1, 2], [8, 9]])
    table = stepclust.load(
        saved(
            "% made up / @RELATION r / @ATTRIBUTE 'leaf size' NUMERIC / @ATTRIBUTE rooms {1,2} / "
            "@ATTRIBUTE class {'a, b',c} / @DATA / 1.5, 1, 'a, b' / % aside / 8,2,c / 9,2,c"
        )
    )
    assert (table.variables, list(table.categories), table.classes) == (("leaf size",), ["rooms"], ("a, b", "c", "c"))
    with pytest.raises(InputError, match="sparse ARFF"):
        stepclust.load(saved("@relation r / @attribute x real / @data / {0 1} / {0 2}"))


@pytest.mark.parametrize(
    "content",
    [
        "#mega / [1] #ant / [2] #bee / [3] #cat / [ 1 2 3 ] / [1] / [2] 0.1 / [3] 0.6 0.5",
        "#MEGA / !Title: t; / !Format DataType=Distance DataFormat=UpperRight; / !Description / 3 taxa / ; / "
        "#ant / #bee / #cat / 0.1 0.6 / 0.5",
        NEXUS.format("triangle=lower diagonal labels", "ant 0 / bee 0.1 0 / cat 0.6 0.5 0"),
        NEXUS.format("triangle=both", "[1] 'ant' 0 .1 .6 / [2] 'bee' .1 0 .5 / [3] 'cat' .6 .5 0"),
        NEXUS.format("triangle=upper nodiagonal", "ant 0.1 0.6 / bee 0.5 / cat"),
        NEXUS.format("nolabels", "0 / 0.1 0 / 0.6 0.5 0"),
    ],
)
def test_mega_and_nexus(saved, content):
    found = stepclust.load(saved(content))
    assert (found.labels, found.condensed.tolist()) == (("ant", "bee", "cat"), [0.1, 0.6, 0.5])


@pytest.mark.parametrize(
    ("content", "kind"),
    [("#mega / #ant / ACGT / #bee / ACGA", "MEGA"), ("#NEXUS / begin trees; tree t = (a,b); end;", "NEXUS")],
)
def test_sequences_and_trees_are_refused_by_the_name_of_the_format(saved, content, kind):
    with pytest.raises(InputError, match=f"is a {kind} file.*as CSV"):
        stepclust.load(saved(content))


@pytest.mark.parametrize(
    "content",
    [
        "a,b,3 / a,c,5 / b,c,4",
        "km,from,to,by / 3,a,b,rail / 5,a,c,road / 4,b,c,road",
        "from,to,km / a,b,3 / c,a,5 / b,c,4",
        "a\ta\t0 / a\tb\t3 / a\tc\t5 / b\ta\t3 / b\tb\t0 / b\tc\t4 / c\ta\t5 / c\tb\t4 / c\tc\t0",
        "a\tb\t3\t0\t456/1000 / a\tc\t5\t1e-9\t12/1000 / b\tc\t4\t0\t77/1000",
    ],
)
def test_a_list_of_pairs(saved, content):
    found = stepclust.load(saved(content))
    assert (found.labels, found.condensed.tolist()) == (("a", "b", "c"), [3, 5, 4])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b,1 / a,c,2 / a,d,3 / b,c,4 / b,d,5", "row c, column d has no value"),
        ("a,b,3 / a,c,5 / b,c,4 / b,a,7", "row a, column b has 3 but row b, column a has 7"),
        ("a,b,3 / a,c,5 / b,c,4 / a,b,7", "'3' for a and b, which another row contradicts"),
    ],
)
def test_a_faulty_list_of_pairs(saved, content, message):
    with pytest.raises(InputError, match=message):
        stepclust.load(saved(content))


def test_gzip_within_the_limit_on_size(tmp_path, monkeypatch):
    path, packed = tmp_path / "data.csv.gz", gzip.compress(b"x,y\n" + b"1,2\n8,9\n" * 500)
    path.write_bytes(packed)
    assert stepclust.load(path).values.shape == (1000, 2)
    path.write_bytes(packed[:-9])
    with pytest.raises(InputError, match="incomplete gzip"):
        stepclust.load(path)
    path.write_bytes(packed)
    for module in bounds, cells:
        monkeypatch.setattr(module, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="unpacked, holds more than"):
        stepclust.load(path)


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in ["name", "x", "y"], ["a", 1, 2], ["b", 2, 2], ["c", 8, 9], ["d", 9, 9]:
        book.active.append(row)
    return book


@pytest.mark.parametrize(
    ("area", "message"),
    [("A2:C2", "Row 2 .*column x"), ("A4:C4", "Row 4 .*column x"), ("A5:C5", "Row 5 "), ("C2:C5", "Row 2 .*column y")],
)
def test_errors_in_a_sheet_are_refused_by_row_and_column(book, tmp_path, area, message):
    for row in book.active[area]:
        for cell in row:
            cell.value = "#N/A"
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(InputError, match=f"{message}.*'#N/A'"):
        stepclust.load(tmp_path / "book.xlsx")


def test_a_cell_merged_down_holds_for_each_row(book, tmp_path):
    for place, value in {"D1": "region", "D2": "north", "D4": "south"}.items():
        book.active[place] = value
    book.active.merge_cells("D2:D3")
    book.active.merge_cells("D4:D5")
    book.save(tmp_path / "book.xlsx")
    assert stepclust.load(tmp_path / "book.xlsx").discrete == {"region": ("north", "north", "south", "south")}


@pytest.mark.parametrize("on_another_sheet", [False, True])
def test_a_formatted_blank_far_away_is_nothing(book, tmp_path, on_another_sheet):
    sheet = book.create_sheet() if on_another_sheet else book.active
    sheet["XFD1048576"].font = Font(bold=True)
    book.save(tmp_path / "book.xlsx")
    assert stepclust.load(tmp_path / "book.xlsx").values.shape == (4, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "data.csv").write_bytes("Stadt;Höhe\nZürich;1,5\nKöln;2\nBern;9\n".encode(encoding))
    table = stepclust.load(tmp_path / "data.csv")
    assert (table.labels, table.variables) == (("Zürich", "Köln", "Bern"), ("Höhe",))


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        ("n,tags,x / a,u;v;w,1 / b,u;v,2 / c,u;v,9", "a|b|c"),
        ("n,tags,x / a,u|v,1 / b,u|v,2 / c,u|v,9", "a|b|c"),
        ("Sales, by town, in euros / n;x / a;1,0 / b;2,0 / c;9,0", "a|b|c"),
        ("n\tx / Li, A\t1 / Wu, B\t2 / Xi, C\t9", "Li, A|Wu, B|Xi, C"),
        ('"x" / "Li, A" 1 / "Wu, B" 2 / "Xi" 9', "Li, A|Wu, B|Xi"),
        ("n, x / Site 1, 1 / Site 2, 2 / Site 3, 9", "Site 1|Site 2|Site 3"),
        ("     [,1] / [1,]    1 / [2,]    2 / [3,]    9", "[1,]|[2,]|[3,]"),
    ],
)
@pytest.mark.filterwarnings("ignore:data.csv")
def test_marks_that_are_not_the_separator(saved, content, labels):
    table = stepclust.load(saved(content))
    assert ("|".join(table.labels), table.values.tolist()) == (labels, [[1], [2], [9]])
