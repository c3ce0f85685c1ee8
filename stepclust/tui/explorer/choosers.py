"""Changing the data, the distance or the method in place."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from stepclust.algorithms.agglomerative.strategy.named import DIVISIVE, MOVING_CENTRES, STRATEGIES
from stepclust.algorithms.agglomerative.strategy.parsing import Method, parse_method
from stepclust.algorithms.agglomerative.strategy.strategy import Strategy
from stepclust.algorithms.moving_centres.start import DEFAULT_SEED, Initial, given_start, random_start
from stepclust.data.catalogue import catalogue
from stepclust.data.measures import DISTANCES
from stepclust.data.problem import Problem
from stepclust.data.reading.sources import load
from stepclust.errors import InputError
from stepclust.stepping.replay import Replay
from stepclust.stepping.run import Run, Setup
from stepclust.stepping.tree_run import TreeRun
from stepclust.text import plural, printable
from stepclust.tui.dialogs import Ask, Choose, Dialog, whole_number
from stepclust.tui.explorer.view import RunView

_OWN, _FILE = "your own…", "a file…"
_LARGEST_SEED = 10**9


def dataset_choices() -> list[tuple[str, str]]:
    return [(entry.name, entry.about) for entry in catalogue().values()]


class Choosers:
    def __init__(self, view: RunView) -> None:
        self.view = view

    @property
    def replay(self) -> Replay:
        assert self.view.replay is not None
        return self.view.replay

    @property
    def setup(self) -> Setup:
        return self.replay.run.setup

    def _ask(self, dialog: Dialog[Any], then: Callable[[Any], object]) -> None:
        def answered(answer: Any) -> None:
            try:
                if answer is not None:
                    then(answer)
            except InputError as error:
                self.view.refuse(error)
                self.view.redraw()

        self.view.app.push_screen(dialog, answered)

    def use_dataset(self, name: str) -> None:
        self._change_data(Problem(load(name)))

    def use_method(self, method: Method) -> None:
        self.view.show(Setup(self.setup.problem, parse_method(method)))

    def data(self) -> None:
        def chosen(name: str) -> None:
            self.file() if name == _FILE else self.use_dataset(name)

        choices = [*dataset_choices(), (_FILE, "Your own table or distance matrix")]
        self._ask(Choose("Dataset", choices, self.setup.problem.name if self.view.replay else ""), chosen)

    def file(self) -> None:
        from stepclust.tui.open_file import OpenFile

        self._ask(OpenFile(), self._change_data)

    def _change_data(self, problem: Problem) -> None:
        method = self.setup.method if self.view.replay else None
        if method is None or (method == MOVING_CENTRES and not problem.has_variables):
            method = parse_method("average")
        self.view.show(Setup(problem, method), lambda _: self.view.say_what_was_read())

    def distance(self) -> None:
        problem = self.setup.problem

        def change(**changes: Any) -> None:
            self.view.show(replace(self.setup, problem=replace(problem, **changes)))

        def chosen(name: str) -> None:
            if name == "factors…":
                question = Ask("Cluster on how many factors? (0 for the data itself)", whole_number(0, 9999))
                self._ask(question, lambda factors: change(factors=factors or None))
            elif name in switches:
                change(**{name: not getattr(problem, name)})
            else:
                factors = problem.factors if name in ("chi2", "euclidean") else None
                change(
                    distance=name, factors=factors, standardize=problem.standardize and name not in ("chi2", "jaccard")
                )

        switches = {"standardize": "give each column unit variance", "normalize": "divide by the largest distance"}
        choices = [
            (name, about) for name, about in DISTANCES.items() if (name == "precomputed") != problem.has_variables
        ]
        choices.append(("factors…", f"cluster on the first few factors (now: {problem.factors or 'off'})"))
        choices += [
            (name, f"{about} (now: {'on' if getattr(problem, name) else 'off'})") for name, about in switches.items()
        ]
        self._ask(Choose("Distance", choices, problem.metric), chosen)

    def _choose_method(self, title: str, others: dict[str, str], first: str, then: Callable[[Method], object]) -> None:
        def chosen(name: str) -> None:
            if name == _OWN:
                method = self.setup.method
                start = method.spelling if isinstance(method, Strategy) else ""
                self._ask(Ask("Formulas in ni, nj and nk, or the path of a .toml file", parse_method, start), then)
            elif name in STRATEGIES and (beta := STRATEGIES[name].default):
                self._ask(Ask(f"β for {name}", lambda typed: parse_method(f"{name}:{typed}"), beta), then)
            else:
                then(name if name in others else parse_method(name))

        choices = [*((name, named.about) for name, named in STRATEGIES.items()), *others.items()]
        choices.append((_OWN, "four formulas, or a strategy file"))
        self._ask(Choose(title, choices, first), chosen)

    def method(self) -> None:
        def chosen(method: Method) -> None:
            self._choose_start() if method == MOVING_CENTRES else self.use_method(method)

        others = {**DIVISIVE, MOVING_CENTRES: "a partition, improved by moves (k-means)"}
        self._choose_method("Method", others, str(self.setup.method).partition(":")[0], chosen)

    def _choose_start(self) -> None:
        problem, replay = self.setup.problem, self.replay
        clusters = replay.run.grouping(replay.position).clusters

        def start(initial: Initial) -> None:
            self.view.show(Setup(problem, MOVING_CENTRES, initial), lambda replay: replay.go(replay.run.at(0)))

        def seeded(count: int) -> None:
            question = Ask("Which seed?", whole_number(0, _LARGEST_SEED), str(DEFAULT_SEED))
            self._ask(question, lambda seed: start(random_start(len(problem), count, seed)))

        def from_file(typed: str) -> Initial:
            from stepclust.results.saved import read_partition

            path, _, column = (part.strip() for part in typed.partition("--column"))
            return given_start(read_partition(path, problem.labels, column or None), printable(typed))

        def chosen(name: str) -> None:
            if name == "at random":
                self._ask(Ask("How many clusters?", whole_number(1, len(problem)), "3"), seeded)
            elif name == _FILE:
                self._ask(Ask("The partition file", from_file, hint="groups.csv --column region"), start)
            else:
                start(given_start(clusters, f"the clusters of {self.setup.method}"))

        choices = [("at random", "a seeded random partition"), (_FILE, "a column of a partition file")]
        if isinstance(replay.run, TreeRun):
            choices.insert(1, ("from here", f"the {plural(int(clusters.max()), 'cluster')} of this step or cut"))
        self._ask(Choose("Start moving centres", choices, "from here" if replay.position.cut else ""), chosen)

    def rival(self) -> None:
        """Merges are compared with merges, and splits with splits."""

        def arrive(run: Run) -> None:
            if not isinstance(run, TreeRun) or type(run) is not type(self.replay.run):
                self.view.refuse("Only methods that both merge, or both split, step side by side.")
            elif run.problem is self.setup.problem:
                self.replay.rival = run
                self.view.board.select("compare")

        def chosen(method: Method) -> None:
            self.view.start("rival", Setup(self.setup.problem, method), arrive)

        if isinstance(self.setup.method, Strategy):
            self._choose_method(
                f"Compare {self.setup.method} with",
                {},
                "complete" if self.setup.method.name == "single" else "single",
                chosen,
            )
        else:
            chosen(next(name for name in DIVISIVE if name != self.setup.method))
