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
    assert command("convert", tmp_path / "in.csv", "-").out == ',x,kind\n\'=1+1,1,u\n"a,b",2.5,v\n東京,3,u\n'


def test_refusals(command, tmp_path):
    (tmp_path / "old.csv").write_text("mine")
    assert "--force" in command("convert", "countries", tmp_path / "old.csv").err
    assert "not .xlsx" in command("convert", "countries", tmp_path / "new.xlsx").err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
