"""The names of the distances. Free of numpy, so that the command line can list them at no cost."""

from stepclust.errors import InputError
from stepclust.text import did_you_mean, printable

DISTANCES = {
    "euclidean": "the straight line between two rows",
    "chi2": "between row profiles, for tables of counts",
    "jaccard": "the share of presences that two rows do not have in common",
    "manhattan": "the sum of absolute differences",
    "cosine": "1 minus the cosine of the angle between two rows",
    "correlation": "1 minus the correlation between two rows",
    "gower": "the mean difference over numbers, ranks and categories",
    "precomputed": "the data is a distance matrix already",
}
_ALIASES = {"cityblock": "manhattan", "chi-2": "chi2", "chisq": "chi2"}


def distance_name(typed: str) -> str:
    name = _ALIASES.get(str(typed).lower(), str(typed).lower())
    if name in ("sqeuclidean", "seuclidean"):
        advice = "the methods that need squares take them themselves" if name == "sqeuclidean" else "add --standardize"
        raise InputError(f"There is no {name} distance; use euclidean, and {advice}.")
    if name not in DISTANCES:
        raise InputError(
            f"Unknown distance '{printable(name)}'{did_you_mean(name, DISTANCES)}; use {', '.join(DISTANCES)}."
        )
    return name
