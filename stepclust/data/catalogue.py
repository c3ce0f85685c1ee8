"""The built-in datasets."""

import os
import tomllib
from functools import cache
from importlib import import_module
from typing import NamedTuple

# importlib.resources would cost more start-up time than reading the data does.
FOLDER = import_module("stepclust.datasets").__path__[0]


class Entry(NamedTuple):
    name: str
    about: str
    source: str
    distance: str | None = None  # the default for a table, where it is not Euclidean
    shape: bool = False  # points in a plane, for the playground

    @property
    def path(self) -> str:
        return os.path.join(FOLDER, f"{self.name}.csv")


@cache
def catalogue() -> dict[str, Entry]:
    with open(os.path.join(FOLDER, "catalogue.toml"), "rb") as file:
        return {name: Entry(name, **fields) for name, fields in tomllib.load(file).items()}


def shapes() -> list[str]:
    return [entry.name for entry in catalogue().values() if entry.shape]
