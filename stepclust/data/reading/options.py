"""The choices that settle how a source is read. The command line offers each field as an option."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from stepclust.data.measures import distance_name
from stepclust.errors import InputError

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
CHOICES = {"decimal": ("point", "comma"), "header": ("yes", "no"), "separator": tuple(SEPARATORS)}


@dataclass(frozen=True)
class ReadOptions:
    labels: str | None = None  # a column's name, its number from 1, or "none"
    columns: tuple[str, ...] | None = None  # names, numbers from 1, or ranges such as 2-5
    encoding: str | None = None
    sheet: str | None = None  # a name, or a number from 1
    distance: str | None = None  # "precomputed" forces a matrix, and any other distance a table
    drop_missing: bool = False
    decimal: str | None = None  # "point" or "comma"
    header: str | None = None  # "yes" or "no": whether the first row names the columns
    separator: str | None = None  # a key of SEPARATORS

    def __post_init__(self) -> None:
        if isinstance(self.header, bool):
            object.__setattr__(self, "header", "yes" if self.header else "no")
        if isinstance(self.labels, bool):
            object.__setattr__(self, "labels", "1" if self.labels else "none")
        for option, choices in CHOICES.items():
            if (value := getattr(self, option)) not in (None, *choices):
                raise InputError(f"--{option} takes {' or '.join(choices)}, not {value!r}.")

    @classmethod
    def from_typed(cls, typed: Mapping[str, Any]) -> "ReadOptions":
        """From options as people type them. Empty ones, and keys that are not fields, are passed over."""
        known = {field.name: typed.get(field.name) for field in fields(cls)}
        given: dict[str, Any] = {name: value for name, value in known.items() if value is not None and str(value)}
        if "distance" in given:
            given["distance"] = distance_name(given["distance"])
        if isinstance(columns := given.get("columns"), str):
            given["columns"] = tuple(name.strip() for name in columns.split(","))
        elif columns is not None:
            given["columns"] = tuple(map(str, columns if isinstance(columns, Iterable) else [columns])) or None
        given |= {name: str(value) for name, value in given.items() if type(value) is int}
        return cls(**given)


DEFAULTS = ReadOptions()
