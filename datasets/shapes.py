"""Writes the built-in shapes:  python datasets/shapes.py

They lie on the playground's paper, 100 wide and 80 high. The files are what is released; this is how they were made.
"""

from pathlib import Path

import numpy as np


def blob(chance, x, y, spread, count):
    return (x, y) + spread * np.clip(chance.normal(size=(count, 2)), -2, 2)


def arc(chance, x, y, radius, first, last, count):
    angles = np.radians(np.linspace(first, last, count, endpoint=False))
    return (x, y) + radius * np.column_stack([np.cos(angles), np.sin(angles)]) + chance.uniform(-1.5, 1.5, (count, 2))


def stripe(chance, y, count):
    return np.column_stack([np.linspace(5, 95, count), np.full(count, y)]) + chance.uniform(-1.5, 1.5, (count, 2))


def bridged(chance, x, towards):
    """A blob with its half of the bridge."""
    planks = np.column_stack([50 - towards * np.arange(1.6, 18, 3.2), 40 + chance.uniform(-0.5, 0.5, 6)])
    return np.vstack([blob(chance, x, 40, 7, 40), planks])


SHAPES = {
    "blobs": lambda c: {
        "west": blob(c, 20, 22, 5, 30),
        "north": blob(c, 48, 60, 5, 30),
        "east": blob(c, 80, 26, 5, 30),
    },
    "rings": lambda c: {"inner": arc(c, 50, 40, 13, 0, 360, 28), "outer": arc(c, 50, 40, 36, 0, 360, 72)},
    "moons": lambda c: {"upper": arc(c, 35, 33, 30, 0, 184, 45), "lower": arc(c, 65, 47, 30, 180, 364, 45)},
    "stripes": lambda c: {"low": stripe(c, 20, 32), "middle": stripe(c, 40, 32), "high": stripe(c, 60, 32)},
    "uneven": lambda c: {"large": blob(c, 36, 40, 15, 80), "small": blob(c, 82, 40, 2.5, 12)},
    "bridge": lambda c: {"west": bridged(c, 20, 1), "east": bridged(c, 80, -1)},
    "noise": lambda c: {"": c.uniform((5, 5), (95, 75), (90, 2))},
}

if __name__ == "__main__":
    for name, make in SHAPES.items():
        classes = make(np.random.default_rng(1))
        rows = [f"{x:.1f},{y:.1f},{known}".rstrip(",") for known, points in classes.items() for x, y in points]
        header = "x,y" if "" in classes else "x,y,class"
        Path(__file__).with_name(f"{name}.csv").write_text("\n".join([header, *rows]) + "\n")
