"""What stepclust refuses to attempt. docs/limits.md states each figure."""

import os

from stepclust.errors import InputError

MAX_ELEMENTS = 30_000
# Squares of these, and sums of many such squares, are still ordinary doubles.
LARGEST_MAGNITUDE = 1e140
SMALLEST_MAGNITUDE = 1e-140


def require_elements(count: int, most: int, task: str, instead: str) -> None:
    if count > most:
        raise InputError(f"{task} takes at most {most:,} elements and this data has {count:,}; {instead}.")


def require_memory(doubles: float, task: str, instead: str) -> None:
    """Refuse, before allocating, work that would fill more than four fifths of the machine's memory."""
    if not hasattr(os, "sysconf"):
        return
    installed = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    if 8 * doubles > 0.8 * installed:
        raise InputError(
            f"{task} needs {8 * doubles / 1e9:.1f} GB of memory and this machine has "
            f"{installed / 1e9:.1f} GB; {instead}."
        )


def require_matrix(count: int) -> None:
    """Refuse a distance matrix, with the history that clustering adds to it, that is too large."""
    instead = "use a sample of the rows, or moving centres ('stepclust partition'), which needs no matrix"
    require_elements(count, MAX_ELEMENTS, "A distance matrix", instead)
    require_memory(1.1 * count * count, f"Clustering {count:,} elements", instead)
