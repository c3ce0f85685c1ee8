"""Labels and names, made fit to show and to tell apart."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from stepclust.text import clip, listing, printable


def overlap(above: list[str], beside: list[str]) -> bool:
    """Whether rows and columns name the same elements; without a diagonal, each lacks one of them."""
    return len(above) > 1 and (above == beside or above[1:] == beside[:-1] or above[:-1] == beside[1:])


def quoted(cell: str) -> str:
    return f"'{clip(printable(cell[:100]), 40)}'"


def shown(names: Sequence[str]) -> list[str]:
    whole = "".join(names)
    if whole.isascii() and whole.isprintable():
        return list(names)
    return [printable(unicodedata.normalize("NFC", name)) for name in names]


def distinct(names: Sequence[str], noun: str) -> tuple[tuple[str, ...], list[str]]:
    """The names as shown, a repeated one as "a", "a (2)"; and what to say about that."""
    names = shown(names)
    taken = set(names)
    if len(taken) == len(names):
        return tuple(names), []
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    repeated = [quoted(name) for name, count in seen.items() if count > 1]
    return tuple(result), [f"repeated {noun} {listing(repeated, 3)} told apart by number"]
