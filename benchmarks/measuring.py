"""What the benchmarks share: data, clocks and tables."""

import os
import subprocess
import sys
import time
from functools import partial

import numpy as np

# Without its bytecode, Python imports several times more slowly than it does for users.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
STEPCLUST = [os.path.join(os.path.dirname(sys.executable), "stepclust")]
SHAPES = ("blobs", "uniform", "chain", "all equal", "duplicates")


def points(count, shape="blobs", variables=10):
    generator = np.random.default_rng(count)
    if shape == "blobs":
        centres = 3 * generator.normal(size=(10, variables))
        return generator.normal(size=(count, variables)) + centres[generator.integers(0, 10, count)]
    if shape == "chain":
        return np.arange(count, dtype=float)[:, None] ** 2 * np.ones(variables)
    if shape == "duplicates":
        return generator.random((12, variables))[generator.integers(0, 12, count)]
    return generator.random((count, variables))


def race(works, repeats=3, doubles=0):
    """Each one's shortest time, with its result. They take turns, so that a slow minute slows them all.

    Fresh pages are slow, so `doubles` are touched before each run.
    """
    runs = [[] for _ in works]
    for _ in range(repeats):
        for work, own in zip(works, runs, strict=True):
            np.ones(int(doubles))
            started = time.perf_counter()
            result = work()
            own.append((time.perf_counter() - started, result))
    return [min(own, key=lambda run: run[0]) for own in runs]


def best(work, repeats=3):
    return race([work], repeats)[0]


def user_time(work):
    """Leaves out what the kernel spends on supplying fresh pages, which differs greatly between machines."""
    started = os.times().user
    work()
    return os.times().user - started


def output_of(command):
    done = subprocess.run(list(map(str, command)), env=ENVIRONMENT, capture_output=True, text=True, check=False)
    if done.returncode > 1:
        raise RuntimeError(done.stderr)
    return done.stdout


def command_time(command, repeats=3):
    return best(partial(output_of, command), repeats)[0]


def heading(title, *columns):
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|", flush=True)


def row(*cells):
    print(f"| {' | '.join(f'{cell:.3g}' if isinstance(cell, float) else str(cell) for cell in cells)} |", flush=True)


def times(ratio):
    return f"{ratio:.2f}×"
