"""The named methods. A strategy is written here just as a user would type it."""

from typing import NamedTuple


class Named(NamedTuple):
    formulas: str
    about: str
    default: str = ""  # for the {b} of a family such as flexible:β, in which {rest} is (1-β)


_WARD = "alpha1=(ni+nk)/(ni+nj+nk), alpha2=(nj+nk)/(ni+nj+nk), beta=-nk/(ni+nj+nk)"

STRATEGIES = {
    "single": Named("alpha=1/2, gamma=-1/2", "the nearer of the two distances"),
    "complete": Named("alpha=1/2, gamma=1/2", "the farther of the two distances"),
    "average": Named("alpha1=ni/(ni+nj), alpha2=nj/(ni+nj)", "the mean over all pairs of members (UPGMA)"),
    "weighted": Named("alpha=1/2", "the mean of the two distances, whatever the sizes (WPGMA)"),
    "centroid": Named(
        "alpha1=ni/(ni+nj), alpha2=nj/(ni+nj), beta=-ni*nj/(ni+nj)^2, squared=true",
        "the distance between centres of gravity (UPGMC)",
    ),
    "median": Named("alpha=1/2, beta=-1/4, squared=true", "the distance between midpoints (WPGMC)"),
    "ward": Named(f"{_WARD}, squared=true", "the smallest gain in inertia, as SciPy and R's ward.D2"),
    "ward.D": Named(_WARD, "Ward's coefficients on distances left unsquared, as R's ward.D"),
    "moment": Named(f"{_WARD}, squared=half", "Ward's tree, with the inertia gained as the height"),
    "flexible": Named("alpha={rest}/2, beta={b}", "Lance and Williams's family, tuned by β", "-0.25"),
    "gaverage": Named(
        "alpha1={rest}*ni/(ni+nj), alpha2={rest}*nj/(ni+nj), beta={b}",
        "average link, tuned by β",
        "-0.1",
    ),
}

ALIASES = {
    "upgma": "average",
    "wpgma": "weighted",
    "mcquitty": "weighted",
    "upgmc": "centroid",
    "wpgmc": "median",
    "ward.d2": "ward",
    "ward.d": "ward.D",
}
