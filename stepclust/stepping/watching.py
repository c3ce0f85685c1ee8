"""How long work lets someone watch it, or stop it."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

Item = TypeVar("Item")

# Passes items through, and may show progress meanwhile. It is told how many will come, if known, and what they are.
Watcher = Callable[[Iterable[Any], int | None, str], Iterable[Any]]
# Told how much of one long step is done, from 0 to 1. It may raise, to cancel the run.
Tick = Callable[[float], object]


def unwatched(items: Iterable[Item], total: int | None, description: str) -> Iterable[Item]:
    return items


def no_tick(fraction: float) -> None:
    pass


class Cancelled(Exception):
    """Raised inside a computation that nobody waits for any more."""
