"""Computing a run without holding up the screen."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from stepclust.errors import InputError
from stepclust.stepping.run import Cancelled, Run, Setup

# A run that fails this soon never replaces the one on the screen.
_PROBATION_SECONDS = 0.15


class Job:
    """A quick run is computed at once. A long one gets a thread, and the screen polls it."""

    def __init__(self, setup: Setup, on_ready: Callable[[Run], object]) -> None:
        self.run, self.on_ready = setup.start(), on_ready
        self.ready = self.delivered = self.finished = False
        self.error = ""
        if setup.quick:
            self._work()
        else:
            # Not a Textual worker: quitting would wait for one that is deep in a numpy call.
            threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        run, started = self.run, time.monotonic()
        try:
            for _ in run.compute():
                self.ready = self.ready or (not run.setup.quick and time.monotonic() - started > _PROBATION_SECONDS)
            self.ready = True
            if not run.setup.quick:
                with suppress(InputError):  # the map pane says why
                    run.analyses.axes()
        except InputError as error:
            self.error = str(error)
        except MemoryError:
            self.error = "There is not enough free memory for this run."
        except Cancelled:
            pass
        finally:
            self.finished = True

    def cancel(self) -> None:
        self.run.cancelled = True

    @property
    def status(self) -> str:
        run = self.run
        if run.done:
            return ""
        if not run.available:
            return f"first {run.noun}… {run.fraction:.0%}" if run.fraction else "working…"
        return f"working… {run.available / run.total:.0%}" if run.total else "working…"
