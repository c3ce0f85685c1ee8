"""The one place where a column gets its role: from the options if they name it, and otherwise from the rules."""

from collections.abc import Sequence

from stepclust.data import roles
from stepclust.data.reading import format_one, signs
from stepclust.data.reading.columns import Finder
from stepclust.data.reading.facts import Facts, Survey
from stepclust.data.reading.grid import CellGrid
from stepclust.data.reading.options import FORMAT_1_RULES, NO_RULES, ReadOptions
from stepclust.data.reading.rules import ARRAY_RULES, NUMBERS, PLAIN_RULES, RULES, Rule
from stepclust.data.roles import Column
from stepclust.errors import InputError

_ONE_COLUMN_ONLY = (roles.LABEL, roles.CLASSES)


def assign_roles(
    body: CellGrid, header: Sequence[str] | None, names: Sequence[str], options: ReadOptions, *, bare: bool
) -> dict[int, Column]:
    """By index in `body`, each column's role: those that --columns chooses first, in its order."""
    survey = Survey(body, header, by_majority=options.rules == FORMAT_1_RULES)
    finder = Finder(body, names)
    chosen = finder.several(options.columns, "columns")
    open_columns = sorted(set(range(body.width)) - set(chosen))
    survey.first_open = open_columns[0] if open_columns else 0

    def decide(index: int, role: str, reason: str, rule: str = "", doubt: str = "") -> None:
        survey.decided[index] = Column(names[index], int(body.places[index]), role, reason, rule, doubt)
        if role in _ONE_COLUMN_ONLY:
            survey.taken.add(role)

    for index, (role, option) in _stated(survey, finder, chosen, options).items():
        decide(index, role, f"as --{option} says")
    if _is_none(options.labels):
        survey.taken.add(roles.LABEL)
    if body.places[0] == 0:
        decide(0, roles.UNUSED if roles.LABEL in survey.taken else roles.LABEL, "the index")

    for rule in _rules(options, bare=bare, width=body.width):
        if rule.role == roles.CLASSES and _is_none(options.classes):
            continue
        for column in survey.columns:
            if column.index not in survey.decided and rule.fits(column):
                role = roles.UNUSED if rule.role in survey.taken else rule.role
                decide(column.index, role, rule.reason, rule.name, rule.doubt)

    for index in open_columns:
        if chosen and survey.decided[index].role in roles.VARIABLE_ROLES:
            decide(index, roles.UNUSED, "not among --columns")
    if all(survey.decided[column.index].doubt for column in survey.measured()):
        # There is nothing else to cluster, and so nothing to ask.
        for column in survey.measured():
            decide(column.index, NUMBERS.role, NUMBERS.reason, NUMBERS.name)
    return {index: survey.decided[index] for index in [*chosen, *open_columns]}


def _rules(options: ReadOptions, *, bare: bool, width: int) -> Sequence[Rule]:
    if options.rules == NO_RULES or width == 1:
        return PLAIN_RULES
    if bare:
        return ARRAY_RULES
    return format_one.RULES if options.rules == FORMAT_1_RULES else RULES


def _is_none(option: str | None) -> bool:
    return option is not None and str(option).lower() == "none"


def _stated(survey: Survey, finder: Finder, chosen: list[int], options: ReadOptions) -> dict[int, tuple[str, str]]:
    """By index, the role that an option gives, and that option. --columns and --keep yield to the others."""
    stated: dict[int, tuple[str, str]] = {}

    def state(indexes: list[int], role: str, option: str) -> None:
        for index in indexes:
            if index in stated:
                name = survey.columns[index].name or survey.body.places[index]
                raise InputError(f"--{stated[index][1]} and --{option} both name column {name}; it has one role.")
            stated[index] = role, option

    if options.labels is not None and not _is_none(options.labels):
        state([finder.one(str(options.labels), "labels")], roles.LABEL, "labels")
    if options.classes is not None and not _is_none(options.classes):
        state([finder.one(str(options.classes), "classes")], roles.CLASSES, "classes")
    state(finder.several(options.categorical, "categorical"), roles.CATEGORY, "categorical")
    state(finder.several(options.ordered, "ordered"), roles.ORDERED, "ordered")
    state(finder.several(options.ignore, "ignore"), roles.UNUSED, "ignore")

    kept = finder.several(options.keep, "keep")
    # A range such as 2-9 may well run over an empty column, which is left to its rule.
    filled = [index for index in chosen if not signs.is_empty(survey.columns[index])]
    for option, indexes in ("columns", filled), ("keep", kept):
        for index in indexes:
            stated.setdefault(index, (_as_variable(survey.columns[index]), option))
    if chosen:
        chosen += [index for index in kept if index not in chosen]
    if _is_none(options.labels) and survey.columns[0].is_numeric:
        stated.setdefault(0, (roles.NUMBER, "labels none"))
    return stated


def _as_variable(column: Facts) -> str:
    return roles.CATEGORY if column.is_text else roles.NUMBER
