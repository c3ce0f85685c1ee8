"""A strategy from its named parts, whether typed as key=formula or read from a file."""

from collections.abc import Mapping

from stepclust.algorithms.agglomerative.strategy.strategy import Scale, Strategy
from stepclust.errors import InputError
from stepclust.formula import parse_formula
from stepclust.text import clip, did_you_mean, printable

KEYS = ("alpha", "alpha1", "alpha2", "beta", "gamma", "squared")
_SCALES = {"false": Scale.PLAIN, "true": Scale.SQUARED, "half": Scale.MOMENT}


def from_fields(fields: Mapping[str, str]) -> Strategy:
    """From formulas under the names in KEYS."""
    for key in fields:
        if key not in KEYS:
            raise InputError(
                f"Unknown key '{clip(printable(key), 40)}'{did_you_mean(key, KEYS)}; a strategy has {', '.join(KEYS)}."
            )
    alphas = sorted(key for key in fields if key.startswith("alpha"))
    if alphas not in (["alpha"], ["alpha1", "alpha2"]):
        raise InputError("A strategy needs either alpha, or both alpha1 and alpha2.")
    scale = _SCALES.get(fields.get("squared", "false").strip().lower())
    if scale is None:
        raise InputError("squared must be true, false or half.")
    texts = fields[alphas[0]], fields[alphas[-1]], fields.get("beta", "0"), fields.get("gamma", "0")
    alpha1, alpha2, beta, gamma = map(parse_formula, texts)
    return Strategy(alpha1, alpha2, beta, gamma, scale)
