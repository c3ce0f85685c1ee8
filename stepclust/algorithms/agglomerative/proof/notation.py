"""Exact numbers and formulas as people read them."""

import re
from decimal import Context
from fractions import Fraction

from stepclust.text import fraction

_LONGEST_EXACT = 10**24
_RAISED = str.maketrans("23", "²³")
_LOWERED = str.maketrans("ijk", "ᵢⱼₖ")
# A product that needs no dot. After a division or an exponent it stays: 1/2·nᵢ is not 1/2nᵢ.
_PRODUCT = re.compile(r"(?<![\w./)^])(?<!\*\*)(?:(?:\d+|n[ᵢⱼₖ])(?:\*n[ᵢⱼₖ])+|\d+\*[a-z]\b)")


def rounded(value: Fraction | int) -> str:
    """To seven digits. Never through a float, which could overflow."""
    return f"{Context(prec=7).divide(value.numerator, value.denominator):g}".replace("-", "−")


def exact(value: Fraction | int) -> str:
    """In full, or marked with ≈ where that would fill the line."""
    if max(abs(value.numerator), value.denominator) > _LONGEST_EXACT:
        return "≈" + rounded(value)
    return fraction(Fraction(value)).replace("-", "−")


def typeset(formula: str) -> str:
    """-ni*nj/(ni + nj)**2 becomes −nᵢnⱼ/(nᵢ+nⱼ)²."""
    text = re.sub(r"\bn_?([ijk])\b", lambda size: "n" + size[1].translate(_LOWERED), formula.replace(" ", ""))
    text = re.sub(r"(?:\*\*|\^)([23])\b", lambda power: power[1].translate(_RAISED), text)
    text = _PRODUCT.sub(lambda product: product[0].replace("*", ""), text)
    return text.replace("**", "^").replace("*", "·").replace("-", "−").replace(",", ", ")
