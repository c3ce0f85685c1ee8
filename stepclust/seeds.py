"""Random numbers that are the same in every release."""

import random
from collections.abc import Callable
from numbers import Integral

from stepclust.errors import InputError

DEFAULT_SEED = 1

Draw = Callable[[], float]  # from 0 to 1


def seeded(seed: int) -> Draw:
    """Python promises the same sequence in every version for random() alone, not for shuffle or randrange."""
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"A seed is a whole number from 0 up, not {seed}.")
    return random.Random(int(seed)).random
