"""The choices that settle how a source is read. The command line offers each field as an option."""

from dataclasses import dataclass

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
        for option, choices in CHOICES.items():
            if (value := getattr(self, option)) not in (None, *choices):
                raise InputError(f"--{option} takes {' or '.join(choices)}, not {value!r}.")


DEFAULTS = ReadOptions()
