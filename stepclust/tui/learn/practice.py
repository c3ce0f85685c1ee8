"""Practice: a fresh exercise, played in predict mode."""

from __future__ import annotations

import random
from typing import Any

from textual.app import App

from stepclust.algorithms.agglomerative.strategy.named import DIVISIVE, STRATEGIES
from stepclust.algorithms.agglomerative.strategy.parsing import parse_method
from stepclust.course.exercise import make_exercise
from stepclust.tui.dialogs import Choose
from stepclust.tui.explorer.screen import ExplorerScreen


def start_practice(app: App[Any]) -> None:
    def play(name: str | None) -> None:
        if name is not None:
            setup = make_exercise(parse_method(name), seed=random.randrange(1, 10_000))
            app.push_screen(ExplorerScreen(setup, predicting=True))

    choices = [*((name, named.about) for name, named in STRATEGIES.items()), *DIVISIVE.items()]
    app.push_screen(Choose("Practise which method?", choices, "average"), play)
