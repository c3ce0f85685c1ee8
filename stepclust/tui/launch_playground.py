"""Starting the app on the playground, for the command and for Python."""

import os
from pathlib import Path

from stepclust.course.gallery import class_count
from stepclust.data.catalogue import catalogue
from stepclust.data.problem import Problem
from stepclust.stepping.algorithm import Algorithm
from stepclust.stepping.options import Options
from stepclust.stepping.sketchpad import Sketchpad
from stepclust.tui.launch import launch, require_terminal

DISTANCES = ("euclidean", "manhattan")


def play(
    given: object, problem: Problem | None, method: Algorithm, options: Options, clusters: int | None, distance: str
) -> tuple[int, Sketchpad]:
    """The app's exit code, and the points as they were left. `given` is what the problem was read from."""
    pad = Sketchpad()
    if problem is not None:
        pad, clusters = Sketchpad.of(problem, _file(given)), clusters or class_count(problem)
    options = options or method.asking_for(clusters)
    require_terminal()
    from stepclust.tui.playground.screen import PlaygroundScreen

    screens: list[PlaygroundScreen] = []

    def first() -> PlaygroundScreen:
        screens.append(PlaygroundScreen(pad, method, options, distance=distance, cut=clusters))
        return screens[0]

    return launch(first), screens[0].playground.pad if screens else pad


def _file(given: object) -> Path | None:
    if isinstance(given, str | Path) and given not in catalogue() and os.path.isfile(given):
        return Path(given).absolute()
    return None
