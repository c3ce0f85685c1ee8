"""What the SVG pictures share: the page, its colours, and text that stays text."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from stepclust.text import printable, width

# Okabe and Ito's colours, which most colour-blind readers tell apart, with a darker one for their yellow.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#6a51a3", "#8c7a00")
INK, FAINT, GRID, ALERT = "#222222", "#666666", "#e4e4e4", "#c00000"
FONT, MARGIN = 12.0, 20.0
TITLE_FONT = 15.0


def cluster_colour(cluster: int) -> str:
    return _COLOURS[(cluster - 1) % len(_COLOURS)]


def text_length(words: str, size: float = FONT) -> float:
    """A generous estimate: the viewer chooses the font."""
    broad = sum(letter.isupper() or letter in "mw@%" for letter in words)
    return size * (0.56 * width(printable(words)) + 0.22 * broad)


def tag(name: str, content: str = "", **attributes: str | float) -> str:
    """`content` is markup already. An underscore in an attribute's name becomes a hyphen."""
    spelled = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else format(value, "z.6g")}"'
        for key, value in attributes.items()
    )
    return f"<{name}{spelled}>{content}</{name}>\n" if content else f"<{name}{spelled}/>\n"


def text(
    x: float, y: float, words: str, anchor: str = "start", *, size: float = FONT, upwards: bool = False, **style: str
) -> str:
    """Centred across its line on (x, y); `anchor` is start, middle or end along it."""
    if upwards:
        style["transform"] = f"rotate(-90 {x:.6g} {y:.6g})"
    content = escape(printable(words), quote=False)
    return tag("text", content, x=x, y=y + 0.35 * size, text_anchor=anchor, font_size=size, **style)


def tooltip(words: str) -> str:
    return tag("title", escape(printable(words), quote=False))


def path(points: Iterable[tuple[float, float]], stroke: str, **style: str | float) -> str:
    spelled = " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
    return tag("polyline", "", points=spelled, fill="none", stroke=stroke, **style)


def badge(x: float, y: float, cluster: int) -> str:
    """A cluster's number, so that colour is not the only sign of it."""
    ring = tag("circle", cx=x, cy=y, r=8, fill="white", stroke=cluster_colour(cluster), stroke_width=1.5)
    return ring + text(x, y, str(cluster), "middle", size=10)


def page(width: float, height: float, title: str, body: Iterable[str], notes: Iterable[str] = ()) -> str:
    """A white page that holds the title, a body of this size, and the notes, each on a line."""
    notes, top = list(filter(None, notes)), MARGIN + (28 if title else 0)
    width = round(max(width, 1.1 * text_length(title, TITLE_FONT), *map(text_length, notes)) + 2 * MARGIN)
    whole = round(top + height + 18 * len(notes) + MARGIN)
    parts = [
        tooltip(title) if title else "",
        tag("rect", width=width, height=whole, fill="white"),
        text(MARGIN, MARGIN + 6, title, size=TITLE_FONT, font_weight="bold") if title else "",
        tag("g", "\n" + "".join(body), transform=f"translate({MARGIN:g} {top:g})"),
        *(text(MARGIN, top + height + 18 * line + 12, note, fill=FAINT) for line, note in enumerate(notes)),
    ]
    return tag(
        "svg",
        "\n" + "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=whole,
        viewBox=f"0 0 {width} {whole}",
        font_family="Helvetica, Arial, sans-serif",
        fill=INK,
    )
