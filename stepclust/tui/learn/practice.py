"""Practice: a fresh exercise, played in predict mode."""

import random
from typing import Any

from textual.app import App

from stepclust.algorithms import DEFAULT_TREE, METHODS, parse_method
from stepclust.course.exercise import make_exercise
from stepclust.tui.dialogs import Choose
from stepclust.tui.explorer.screen import ExplorerScreen


def start_practice(app: App[Any]) -> None:
    def play(name: str | None) -> None:
        if name is not None:
            setup = make_exercise(parse_method(name), seed=random.randrange(1, 10_000))
            app.push_screen(ExplorerScreen(setup, predicting=True))

    app.push_screen(Choose("Practise which method?", list(METHODS.items()), DEFAULT_TREE), play)
