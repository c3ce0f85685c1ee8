import numpy as np

import stepclust


def test_numbers_go_there_and_back_exactly(command, tmp_path):
    values = np.random.default_rng(0).normal(size=(5, 3)) * [1e-20, 1, 1e20]
    np.save(tmp_path / "a.npy", values)
    command("convert", tmp_path / "a.npy", tmp_path / "b.txt", "--transpose")
    command("convert", tmp_path / "b.txt", tmp_path / "c.npy")
    assert (np.loadtxt(tmp_path / "b.txt") == values.T).all() and (np.load(tmp_path / "c.npy") == values.T).all()


def test_labels_are_kept_in_text_and_said_to_be_lost_in_npy(command, tmp_path):
    table = stepclust.load("countries")
    command("convert", "countries", tmp_path / "turned.csv", "--transpose")
    turned = stepclust.load(tmp_path / "turned.csv")
    assert (turned.labels, turned.variables) == (table.variables, table.labels)
    assert "left out" in command("convert", tmp_path / "turned.csv", tmp_path / "a.npy", "--transpose").err
    assert (np.load(tmp_path / "a.npy") == table.values).all()


def test_text_stays_text(command, tmp_path):
    (tmp_path / "in.csv").write_text('name,x,kind\n=1+1,1,u\n"a,b",2.5,v\n東京,3,u\n')
    assert command("convert", tmp_path / "in.csv", "-").out == 'name,x,kind\n\'=1+1,1,u\n"a,b",2.5,v\n東京,3,u\n'


def test_refusals(command, tmp_path):
    (tmp_path / "old.csv").write_text("mine")
    assert "--force" in command("convert", "countries", tmp_path / "old.csv").err
    assert "not .xlsx" in command("convert", "countries", tmp_path / "new.xlsx").err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_text_to_text_keeps_every_column_and_row(command, saved):
    rows = [f"p{row},{10**19 + row},1.10,2,3.1" for row in range(40)]
    path = saved(" / ".join(["name,id,x,y,Total", "q,007,,ND,TRUE", *rows, "Total,,44,80,124"]))
    before = path.read_text()
    assert command("convert", path, path, "--force").code == 0
    assert path.read_text() == before


def test_numbers_are_spelled_plainly_and_options_choose(command, saved):
    path = saved("name;id;x;y / a;7;1.200,5;2 / b;8;;3 / c;9;3;4")
    assert command("convert", path, "-").out == "name,id,x,y\na,7,1200.5,2\nb,8,,3\nc,9,3,4\n"
    assert command("convert", path, "-", "--drop-missing").out == "name,id,x,y\na,7,1200.5,2\nc,9,3,4\n"
    assert command("convert", path, "-", "--columns", "y").out == "name,y\na,2\nb,3\nc,4\n"
    assert command("convert", saved("a / b,1 / c,4,3"), "-").out == ",a,b,c\na,0,1,4\nb,1,0,3\nc,4,3,0\n"
