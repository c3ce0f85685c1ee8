"""Ctrl-C, and what Windows does differently. Its system calls are stood in for."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from stepclust.tui import launch

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal, and stands in for Windows")


def python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=300)


def test_ctrl_c_stops_the_solver():
    """Left alone, the solver would use all of its time, which is far more than the test allows."""
    result = python("""
import os, signal, sys, threading, z3
from stepclust.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
check = z3.Solver.check

def interrupted_once_stuck(solver):
    timer = threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    try:
        return check(solver)
    finally:
        timer.cancel()

z3.Solver.check = interrupted_once_stuck
sys.exit(main(["check", "alpha=1/2, beta=(ni^3+nj^3-nk^3)^2-1/2", "--seconds", "9999"]))
""")
    assert (result.returncode, result.stdout, result.stderr) == (130, "", "")


@pytest.mark.parametrize("platform, code", [("win32", 141), ("linux", 2)])
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(platform, code):
    result = python(f"""
import sys
from stepclust.cli import datasets, main

def closed(args):
    sys.platform = {platform!r}
    raise OSError({errno.EINVAL}, "Invalid argument")

datasets.run = closed
sys.exit(main.main(["datasets"]))
""")
    assert result.returncode == code and bool(result.stderr) == (code == 2)


def test_on_windows_the_keys_come_from_the_consoles_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("CONIN$").write_text("keys")
    with open(os.devnull) as piped, monkeypatch.context() as windows:
        windows.setattr(sys, "stdin", piped)
        windows.setattr(sys, "platform", "win32")
        launch._take_keys_from_the_terminal()
        assert os.read(piped.fileno(), 9) == b"keys"


def test_the_readme_has_each_command_for_windows_too():
    lines = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8").splitlines()
    for line in (line for line in lines if line.startswith("python3 -m venv")):
        for step in line.split(" && "):
            step = step.replace("pytest -n auto", "python -X utf8 -m pytest")  # the tests' own files are UTF-8
            assert step.replace("python3", "py").replace(".venv/bin/", ".\\.venv\\Scripts\\") in lines
