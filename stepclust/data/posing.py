"""From the options that a user gives, and the settings of any earlier result, to a Problem. The user's options win."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from stepclust.data.matrix import Distances
from stepclust.data.problem import Problem
from stepclust.data.reading.cells import file_name
from stepclust.data.reading.options import ReadOptions
from stepclust.data.table import Table
from stepclust.settings import Settings, as_flag
from stepclust.text import listing

READING = {field.name for field in fields(ReadOptions)}
MEASURING = {field.name for field in fields(Problem)} - {"source"}


def applicable(earlier: Settings | None, data: Any) -> Settings | None:
    """How a matrix was read says nothing of any other data, such as the table that is to explain its tree."""
    if earlier and earlier.of_a_matrix and not (isinstance(data, str) and file_name(data) == earlier.data):
        return None
    return earlier


def reading_options(given: Mapping[str, Any], earlier: Settings | None = None) -> ReadOptions:
    return ReadOptions.from_typed({**earlier.reading, **given} if earlier else given)


def posed(source: Table | Distances, given: Mapping[str, Any], earlier: Settings | None = None) -> Problem:
    choices = {name: value for name, value in given.items() if name in MEASURING}
    if earlier and earlier.of_a_matrix == isinstance(source, Distances):
        choices = {**earlier.measuring, **choices}
    return Problem(source, **choices)


def contradiction(problem: Problem, earlier: Settings | None, name: str) -> str:
    """A sentence if the problem is not posed as it was for the result of this name, and otherwise empty."""
    if earlier is None or earlier.of_a_matrix == problem.has_variables:
        return ""
    then, now = earlier.data_options, problem.settings.data_options
    differing = [option for option in {**then, **now} if then.get(option) != now.get(option)]
    if not differing:
        return ""
    before, here = (listing([as_flag(option, side.get(option)) for option in differing]) for side in (then, now))
    return f"{name} was made with {before}, but here there is {here}, so the data is not as it was clustered."
