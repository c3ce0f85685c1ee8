"""Text whose parts have roles. The app and the command line each choose what a role looks like."""

import re

from stepclust.text import width

# Roles: "" (plain), dim, strong, current, first, second, result, good, bad, cut, and cluster0 to cluster7.
Span = tuple[str, str]
Line = list[Span]
CLUSTER_COLOURS = 8

_ASCII = {
    **dict.fromkeys("─━═╌−–—", "-"),
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("┌┐└┘├┤┬┴┼╭╮╰╯", "+"),
    **dict.fromkeys("·×●•◆█", "*"),
    **dict(zip("₀₁₂₃ᵢⱼₖ◀▶▲▼◂▸┊┄∪’✗", "0123ijk<>^v<>:.+'x", strict=True)),
    **{"α": "alpha", "β": "beta", "γ": "gamma", "χ": "chi", "Σ": "sum", "√": "sqrt", "∞": "inf", "✓": "ok"},
    **{"²": "^2", "³": "^3", "≥": ">=", "≤": "<=", "≠": "!=", "≈": "~", "→": "->", "←": "<-", "…": "~"},
}


def cluster_role(colour: int) -> str:
    return f"cluster{colour % CLUSTER_COLOURS}"


def plain(line: Line) -> str:
    return "".join(text for text, _ in line)


def line_width(line: Line) -> int:
    return width(plain(line))


def ascii_symbols(text: str) -> str:
    """Spell out the product's own symbols. Other letters, which are the user's, stay."""
    return re.sub("[^\0-\x7f]", lambda found: _ASCII.get(found[0], found[0]), text)
