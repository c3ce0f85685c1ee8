"""How a result was made. It travels with the result, so that later analyses see the data as it was clustered."""

from collections.abc import Mapping
from copy import copy
from dataclasses import MISSING, fields
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")
_NOTHING: Mapping[str, Any] = {}


class Settings(NamedTuple):
    """An option that is not here had its default."""

    data: str = ""  # the name of what was read
    reading: Mapping[str, Any] = _NOTHING  # fields of ReadOptions
    measuring: Mapping[str, Any] = _NOTHING  # fields of Problem, always with the distance
    method: str = ""  # as it would be typed
    options: Mapping[str, Any] = _NOTHING  # the method's

    @property
    def of_a_matrix(self) -> bool:
        """Whether the data was distances from the start."""
        return self.measuring.get("distance") == "precomputed"

    @property
    def data_options(self) -> dict[str, Any]:
        return {**self.reading, **self.measuring}


def chosen_fields(choices: Any) -> dict[str, Any]:
    """The fields of a dataclass that have a default, and another value."""
    defaults = {field.name: field.default for field in fields(choices) if field.default is not MISSING}
    return {name: getattr(choices, name) for name, default in defaults.items() if getattr(choices, name) != default}


def with_settings(result: Result, settings: Settings | None) -> Result:
    """A copy that carries them. Unlike dataclasses.replace, it does not check a large matrix over again."""
    carrier = copy(result)
    object.__setattr__(carrier, "settings", settings)
    return carrier


def as_flag(name: str, value: Any) -> str:
    """An option as it would be typed."""
    flag = "--" + name.replace("_", "-")
    if value is True:
        return flag
    if value is None or value is False:
        return f"no {flag}"
    return f"{flag} {','.join(value) if isinstance(value, tuple) else value}"
