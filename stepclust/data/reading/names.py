"""Labels and names, made fit to show and to tell apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from stepclust.text import clip, listing, printable

_ID_NAME = re.compile(
    r"(?i:|id|idx|index|#|n[°º]|nr\.?|no\.|row( ?names?)?|obs|name|label|code|unnamed: \d+|\.\.\.1"
    r"|.*[ _.-](id|no\.|nr)|id[ _.-].*|(sample|subject|patient|user|customer|row)id)|No|.*[a-z](ID|Id)"
)
# A count can go by one of these too, so the values must decide.
_SERIAL_NAME = r"(?i:(.*[ _.-])?(no|num|number|#|code)|key|record|[pu]id)|.*[a-z](No|Num|Number)"

_ELEMENT_NOUNS = (
    "sample subject patient participant respondent student pupil candidate case item object element individual "
    "specimen observation point site station plot year"
)
# These head a column of text labels too, but a column of numbers under them may well be a variable.
_LABEL_NOUNS = (
    "gene probe protein species taxon otu strain region country state city town area district store product "
    "customer person group treatment category class type model variable time month day dose wavelength"
)


def is_element_noun(name: str, *, above_numbers: bool = False) -> bool:
    return name.lower() in (_ELEMENT_NOUNS if above_numbers else f"{_ELEMENT_NOUNS} {_LABEL_NOUNS}").split()


def is_total_name(name: str) -> bool:
    words = "totals?|totaux|totale|sum|summe|somme|gesamt|all|all (?!others)[a-z]+s"
    return bool(re.fullmatch(rf"(?i)(grand |column |row )?({words}):?", name))


def overlap(above: list[str], beside: list[str]) -> bool:
    """Whether rows and columns name the same elements; without a diagonal, each lacks one of them."""
    return len(above) > 1 and (above == beside or above[1:] == beside[:-1] or above[:-1] == beside[1:])


def is_id_name(name: str) -> bool:
    return bool(_ID_NAME.fullmatch(name))


def is_serial_name(name: str) -> bool:
    return bool(re.fullmatch(_SERIAL_NAME, name))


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
