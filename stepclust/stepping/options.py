"""An algorithm's options. Each is declared once, and becomes a flag, a keyword, a dialog's field and a scene's key."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

# The options that were given, by name, each read according to its kind.
Options = Mapping[str, Any]


class Kind(Enum):
    WHOLE = auto()
    NUMBER = auto()
    TEXT = auto()
    FILE = auto()  # in a lesson, relative to the lesson's folder
    METHOD = auto()  # read as an Algorithm
    POINTS = auto()  # typed as 1,2;3,4
    PARTITION = auto()  # one of the option's `words`, a method, or each element's cluster


class Option(NamedTuple):
    name: str  # as a Python keyword
    kind: Kind
    metavar: str
    about: str
    words: tuple[str, ...] = ()
    in_dialog: bool = True

    @property
    def key(self) -> str:
        """Its name in a scene and in a dialog."""
        return self.name.replace("_", "-")

    @property
    def flag(self) -> str:
        return f"--{self.key}"


CLUSTERS = Option("clusters", Kind.WHOLE, "K", "how many clusters")


def with_some_clusters(options: Options, elements: int) -> Options:
    """Three, unless the options say how many."""
    return {CLUSTERS.name: min(3, elements), **options}
