"""The app as a real process, in a pseudo-terminal."""

import os
import re
import select
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")


def session(arguments, keys, awaited, piped=None, **environment):
    """Press `keys` once the app has drawn, and Ctrl-C once it has drawn `awaited`. Gives all that it wrote."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "stepclust", *arguments],
        stdin=theirs if piped is None else subprocess.PIPE,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24", **environment},
    )
    if piped is not None:
        process.stdin.write(piped)
        process.stdin.close()
    written = b""
    try:
        for cue, reply in (b"Matrix", keys), (awaited, b"\x03"), (b"\x1b[?1049l", b""):
            while cue not in written:
                assert select.select([ours], [], [], 60)[0], written[-2000:]
                written += os.read(ours, 1 << 16)
            os.write(ours, reply)
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert b"Traceback" not in written
    return written


def test_data_from_a_pipe_leaves_the_keys_working():
    written = session(["explore", "-"], b"\x1b[C", b"merge 1 of 2", piped=b"name,x\np,0\nq,1\nr,5\n")
    assert b"3 rows" in written


def test_a_locale_without_unicode():
    written = session(["explore", "bacteria"], b"\x1b[C", b"1/2*", PYTHONIOENCODING="ascii")
    assert written.isascii()
    assert b"alpha1" in written


def test_no_color():
    written = session(["explore", "bacteria"], b"\x1b[C", b"[17", NO_COLOR="1", COLORTERM="truecolor")
    colours = set(re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", written))
    assert all(red == green == blue for red, green, blue in colours)
