"""Agglomeration written the slow and obvious way, in fractions. It shares no code with the engine."""

from fractions import Fraction
from itertools import combinations


def naive_agglomerate(square, coefficients, squared=False):
    """`coefficients(ni, nj, nk)` gives the four numbers. Returns a dict a merge, on the working scale."""
    n = len(square)
    d = {
        frozenset(pair): Fraction(square[pair[0]][pair[1]]) ** (2 if squared else 1)
        for pair in combinations(range(n), 2)
    }
    members = {element: [element] for element in range(n)}
    steps = []
    while len(members) > 1:
        alive = sorted(members, key=lambda node: min(members[node]))
        pairs = list(combinations(alive, 2))
        smallest = min(d[frozenset(pair)] for pair in pairs)
        (i, j), *ties = [pair for pair in pairs if d[frozenset(pair)] == smallest]
        node, row = n + len(steps), {}
        for k in alive:
            if k not in (i, j):
                a1, a2, beta, gamma = coefficients(*(Fraction(len(members[c])) for c in (i, j, k)))
                d_ki, d_kj = d[frozenset((k, i))], d[frozenset((k, j))]
                row[k] = a1 * d_ki + a2 * d_kj + beta * smallest + gamma * abs(d_ki - d_kj)
                d[frozenset((k, node))] = row[k]
        members[node] = members.pop(i) + members.pop(j)
        inversion = bool(steps) and smallest < steps[-1]["value"]
        steps.append({"pair": (i, j), "value": smallest, "ties": ties, "row": row, "inversion": inversion})
    return steps
