"""Starting the app."""

from __future__ import annotations

import codecs
import io
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from stepclust.document.symbols import ascii_symbols
from stepclust.errors import InputError
from stepclust.text import width

if TYPE_CHECKING:
    from textual.screen import Screen


def require_terminal() -> None:
    if not (sys.stdout.isatty() and sys.stderr.isatty()):
        raise InputError("The app needs a terminal; 'stepclust steps' and 'stepclust tree' print instead.")


def _same_width(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    spelled = ascii_symbols(letter)
    # The start of a name will do, but the start of >= would be wrong.
    if spelled.isascii() and (len(spelled) == 1 or spelled.isalpha()):
        return spelled[0], error.start + 1
    return "?" * width(letter), error.start + 1


def _take_keys_from_the_terminal() -> None:
    """For when the data came down a pipe."""
    if sys.platform == "win32":
        # There a console's input and output are separate. Setting its mode takes the right to write.
        terminal = os.open("CONIN$", os.O_RDWR)
    else:
        terminal = os.dup(sys.stderr.fileno())
    os.dup2(terminal, sys.stdin.fileno())
    os.close(terminal)


def launch(first: Callable[[], Screen[None]] | None = None) -> int:
    require_terminal()
    if not sys.stdin.isatty():
        _take_keys_from_the_terminal()
    codecs.register_error("stepclust-app", _same_width)
    if isinstance(sys.__stderr__, io.TextIOWrapper):  # where Textual draws
        sys.__stderr__.reconfigure(errors="stepclust-app")
    from stepclust.tui.app import StepclustApp

    app = StepclustApp(first)
    app.run()
    return app.return_code or 0
