import csv

import numpy as np
import pytest
from samples import NASTY

import stepclust
from stepclust.results.macdendro import SUFFIXES, harmless
from stepclust.results.saved.partitions import read_partition
from stepclust.results.saved.trees import read_hierarchy


def test_the_manuals_files_and_reading_them_back(command, manual, tmp_path):
    options = ["countries", "--factors", 3, "--normalize"]
    initial, out = tmp_path / "initial", tmp_path / "out"
    np.savetxt(initial, manual["moving_centres"]["initial"], "%d")
    assert len(command("export", *options, "--initial", initial, "--to", out).out.splitlines()) == 19
    assert np.loadtxt(out / "countries.dist") == pytest.approx(np.array(manual["distances"]), abs=0.006)
    assert np.loadtxt(out / "countries.dist.haal") == pytest.approx(np.array(manual["nodes"]), abs=1e-4)
    levels = np.loadtxt(out / "countries.dist.hsal")
    assert levels[:-1].tolist() == manual["levels"] and levels[-1, -1] == 1
    assert (np.loadtxt(out / "countries.dist.hsal.trn") == levels.T).all()
    distances = stepclust.distances("countries", factors=3, normalize=True)
    labels = distances.labels
    assert read_partition(out / "countries.hcmc", labels).clusters.tolist() == manual["moving_centres"]["final"]
    assert read_partition(out / "countries.dist.hsal.trn", labels, "6").clusters.tolist() == manual["levels"][5]
    assert (stepclust.load(out / "countries.dist").condensed == distances.condensed).all()
    for method, suffixes in SUFFIXES.items():
        for suffix in suffixes:
            saved = read_hierarchy(out / f"countries.dist.{suffix}", labels)
            assert (saved.linkage == stepclust.hierarchy(distances, method).linkage).all()


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
def test_small_trees_are_not_mistaken_for_each_other(command, tmp_path, count):
    points = np.arange(count)[:, None] ** 2
    np.save(tmp_path / "p.npy", np.hstack([points, points + 1, points]))
    command("export", tmp_path / "p.npy", "--method", "flexible:-0.25", "--to", tmp_path)
    tree = stepclust.hierarchy(tmp_path / "p.npy", "flexible:-0.25")
    for kind in "nodes", "levels":
        assert (read_hierarchy(tmp_path / f"p.dist.flexible_-0.25.{kind}", tree.labels).linkage == tree.linkage).all()


def test_nothing_is_written_if_a_file_is_in_the_way(command, tmp_path):
    old = tmp_path / "bacteria.dist.hs2d"
    old.write_text("mine")
    assert "--force" in command("export", "bacteria", "--to", tmp_path).err
    assert "only distances" in command("export", "bacteria", "--clusters", 2, "--to", tmp_path, "--force").err
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "mine"
    assert command("export", "bacteria", "--to", tmp_path, "--force").code == 0 and old.read_text() != "mine"


def test_names_stay_harmless(command, tmp_path):
    assert [harmless(name) for name in ("../../x", "-rf $(y)", "..", "東京")] == ["x", "rf_y", "data", "東京"]
    command("export", "bacteria", "--method", "alpha=1/2", "--to", tmp_path)
    assert (tmp_path / "bacteria.dist.custom.nodes").is_file()


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_nasty_labels_survive_saving(command, tmp_path, kind):
    data, saved = tmp_path / "data.csv", tmp_path / f"saved.{kind}"
    with data.open("w", newline="") as file:
        csv.writer(file).writerows([("name", "x"), *((label, place**2) for place, label in enumerate(NASTY))])
    command("tree", data, "--clusters", 3, "--output", saved)
    option = ["--partition", saved] if kind == "csv" else ["--hierarchy", saved, "--clusters", 3]
    assert "a(b):c" in command("inertia", data, *option).out
    assert command("inertia", data, *option).out == command("inertia", data, "--clusters", 3).out
