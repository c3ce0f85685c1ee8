"""What the benchmarks share: data, clocks and tables."""

import os
import subprocess
import sys
import time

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


def best(work, repeats=3, doubles=0):
    """The shortest of several runs, and its result. Fresh pages are slow, so `doubles` are touched first."""
    times = []
    for _ in range(repeats):
        np.ones(int(doubles))
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return min(times), result


def command_time(command, repeats=7):
    """After one run that writes the bytecode. Also gives the output."""

    def run():
        done = subprocess.run(list(map(str, command)), env=ENVIRONMENT, capture_output=True, text=True, check=False)
        if done.returncode > 1:
            raise RuntimeError(done.stderr)
        return done.stdout

    if repeats > 1:
        run()
    return best(run, repeats)


def heading(title, *columns):
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|", flush=True)


def row(*cells):
    print(f"| {' | '.join(f'{cell:.3g}' if isinstance(cell, float) else str(cell) for cell in cells)} |", flush=True)


def times(ratio):
    return f"{ratio:.2f}×"
