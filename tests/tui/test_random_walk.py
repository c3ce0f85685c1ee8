"""Thousands of seeded key presses, clicks and resizes, over every screen, raise nothing."""

import random

import numpy as np
import pytest
from driving import LARGE, exploring, in_app, running
from textual import events

MOVES = ["left", "right", "right", "right", "up", "down", "down", "enter", "enter", "home", "end", "tab"]
OTHERS = [
    *"0123456789abcCdefgiklmnNoprstuUvwxzZ+-?.,/[]<>",
    *["space", "escape", "escape", "escape", "backspace", "pageup", "pagedown", "shift+tab", "ctrl+p"],
    *["shift+up", "shift+down", "shift+left", "shift+right", "ctrl+r", "ctrl+s", "ctrl+o", "ctrl+n", "f2", "f3"],
]
SIZES = [(80, 24), (80, 24), (160, 50), (160, 50), (120, 30), (90, 45), (40, 12), (26, 9), (8, 3), (1, 1)]
MOUSE = [events.MouseDown, events.MouseDown, events.MouseMove, events.MouseScrollDown, events.MouseScrollUp]


def from_menu(choice):
    return lambda: running(size=LARGE), ["down"] * choice + ["enter"]


STARTS = {
    "course": from_menu(0),
    "countries": from_menu(1),
    "file": from_menu(3),
    "lab": from_menu(4),
    "draw": from_menu(5),
    "gallery": from_menu(6),
    "practice": from_menu(7),
    "splits": (lambda: exploring("countries", "diana"), []),
    "centres": (lambda: exploring("countries", "kmeans"), []),
    "medoids": (lambda: exploring("countries", "pam"), []),
    "density": (lambda: exploring("countries", "dbscan", options={"min_points": 3}), []),
    "negative": (lambda: exploring("bacteria", "alpha=1/4, beta=-1, squared=true"), []),
    "two equal": (lambda: exploring([[1], [1]]), []),
    "large": (lambda: exploring(np.random.default_rng(0).integers(0, 6, (150, 3)), "centroid"), []),
}


async def walk(user, chance, length):
    seen = set()
    for _ in range(length):
        draw = chance.random()
        if draw < 0.03:
            await user.pilot.resize_terminal(*chance.choice(SIZES))
        elif draw < 0.2:
            x, y = chance.randrange(user.app.size.width), chance.randrange(max(user.app.size.height - 1, 1))
            kind = chance.choice(MOUSE)
            for each in [kind, events.MouseUp][: 1 + (chance.random() < 0.7)]:
                user.app.post_message(each(None, x, y, 0, 0, 1, False, False, False))
            await user.pilot.pause(0)
        else:
            await user.press(chance.choice(MOVES if draw < 0.6 else OTHERS))
        seen.add(user.text)
    return seen


@pytest.mark.parametrize("start", STARTS)
@in_app
async def test_a_random_walk(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opening, keys = STARTS[start]
    async with opening() as user:
        monkeypatch.setattr(user.app, "exit", lambda *_, **__: None)
        await user.press(*keys)
        seen = await walk(user, random.Random(start), 300)
        assert user.app.is_running
    assert len(seen) > 20
