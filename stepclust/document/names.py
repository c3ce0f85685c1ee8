"""Names made short enough for a table or a sentence."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from stepclust.arrays import Ints
from stepclust.document.spans import cropped, plain
from stepclust.text import clip, width


def abbreviations(labels: list[str], cells: int) -> list[str]:
    """The labels cut to `cells`. Those that would be the same end instead in what tells them apart: IreN and IreS."""

    def start(label: str, cells: int) -> str:
        return label if width(label) <= cells else plain(cropped([(label, "")], 0, cells)).rstrip()

    cut = [start(label, cells) for label in labels]
    twins = defaultdict(list)
    for place, beginning in enumerate(cut):
        twins[beginning].append(place)
    for beginning, places in twins.items():
        if len(places) == 1 or cells <= 1:
            continue
        letters = zip(*(labels[place] for place in places), strict=False)
        shared = sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, letters))
        for place in places:
            label = labels[place]
            tail = label[len(label.rstrip("0123456789")) :][1 - cells :] or start(label[shared : shared + 1], cells - 1)
            cut[place] = start(beginning, cells - width(tail)) + tail
    return cut


def group_name(members: Ints, labels: Sequence[str], cells: int) -> str:
    """{a, b, c}, or {Austria, France and 4 more}, with as many labels as fit in `cells`."""
    names = [labels[member] for member in members[: cells // 3].tolist()]
    for shown in range(len(names), 0, -1):
        rest = f" and {len(members) - shown:,} more" if shown < len(members) else ""
        if width(text := f"{{{', '.join(names[:shown])}{rest}}}") <= cells:
            return text
    rest = f" +{len(members) - 1:,}" if len(members) > 1 else ""
    return f"{{{clip(names[0], cells - 2 - len(rest))}{rest}}}"
