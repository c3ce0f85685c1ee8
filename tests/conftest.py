import json
from pathlib import Path
from typing import NamedTuple

import pytest

from stepclust.cli.main import main

REFERENCE = Path(__file__).parent / "reference"


@pytest.fixture(scope="session")
def manual():
    """The figures printed in the MacDendro manual."""
    return json.loads((REFERENCE / "countries-answers.json").read_text())


@pytest.fixture(scope="session")
def r_answers():
    return json.loads((REFERENCE / "usarrests-answers.json").read_text())


@pytest.fixture(scope="session")
def usarrests():
    return REFERENCE / "usarrests.csv"


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test reads or writes the real user's progress."""
    monkeypatch.setenv("STEPCLUST_DATA", str(tmp_path / "user-data"))


class Result(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        return json.loads(self.out)

    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(capsys):
    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    """Writes a file, given with " / " between its lines, and gives its path."""

    def save(content, name="data.csv"):
        (tmp_path / name).write_text(content.replace(" / ", "\n") + "\n", encoding="utf-8")
        return tmp_path / name

    return save
