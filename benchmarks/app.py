"""The app: launch, and a key or a drag to its repainted screen."""

import statistics
import sys

import numpy as np
from measuring import STEPCLUST, heading, points, row, times
from terminal import DRAGGED, PRESSED, Terminal

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Austria")
Empty().run()
"""
SIZES = (80, 24), (160, 50)


def first_frame(command, size):
    with Terminal(command, *size) as terminal:
        return terminal.until("Austria")


def launch(folder):
    heading("Launch to first frame, seconds", "Window", "`explore countries`", "An empty Textual app", "Ratio")
    for size in SIZES:
        rivals = [*STEPCLUST, "explore", "countries"], [sys.executable, "-c", EMPTY_APP]
        ours, empty = np.min([[first_frame(command, size) for command in rivals] for _ in range(15)], axis=0)
        row("{}×{}".format(*size), ours, empty, times(ours / empty))


def keys(folder):
    actions = {
        "Step": ([], ["right"] * 18),
        "Back": (["end"], ["left"] * 18),
        "Jump": ([], ["home", "end"] * 10),
        "Scroll": (["home", "right", "1"], ["down", "up"] * 10),
        "Move the cut": (["end", "c", "2"], ["left"] * 10 + ["right"] * 10),
        "Cut, with inertia": (["6"], ["left"] * 10 + ["right"] * 10),
        "Cut, with the points": (["7"], ["left"] * 10 + ["right"] * 10),
    }
    heading("Key to repainted screen, ms of processor time: median / 95th percentile", "Window", "n", *actions)
    for size in SIZES:
        for count in 19, 600, 5000:
            np.save(folder / "keys.npy", points(count))
            data = "countries" if count == 19 else str(folder / "keys.npy")
            with Terminal([*STEPCLUST, "explore", data], *size) as terminal:
                terminal.until("Matrix")
                terminal.settle(0.5)
                cells = []
                for before, timed in actions.values():
                    for key in before:
                        terminal.press(key)
                    spent = [1000 * terminal.press(key) for key in timed]
                    cells.append(f"{statistics.median(spent):.0f} / {np.percentile(spent, 95):.0f}")
            row("{}×{}".format(*size), f"{count:,}", *cells)


def drag(folder):
    methods = "single", "average", "ward", "centroid", "kmeans", "pam", "dbscan"
    title = "A dragged point to the repainted screen, ms of processor time: median / 95th percentile"
    heading(title, "Window", "n", *methods)
    for size in SIZES:
        for count in 100, 500:
            np.save(folder / "drag.npy", points(count)[:, :2])
            cells = []
            for method in methods:
                command = [*STEPCLUST, "draw", str(folder / "drag.npy"), "--method", method]
                if method != "dbscan":
                    command += ["--clusters", "4"]
                with Terminal(command, *size) as terminal:
                    terminal.until("Points")
                    terminal.settle(0.3)
                    terminal.mouse(PRESSED, 10, 10)  # takes the point that is there, or adds one
                    spent = [1000 * terminal.mouse(DRAGGED, column, 10) for column in range(11, 41)]
                cells.append(f"{statistics.median(spent):.0f} / {np.percentile(spent, 95):.0f}")
            row("{}×{}".format(*size), count, *cells)
