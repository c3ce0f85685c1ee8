"""Inputs that tests of several parts share."""

import numpy as np

from stepclust.data.matrix import numbered
from stepclust.figures.map.plane import Plane

NASTY = ("[bold]x", "a(b):c", "<b>&", "50%_$", "=1+1", "東京", "\x1b[31mred")


def plane_of(points, labels=None):
    return Plane(labels or numbered(len(points)), np.array(points, dtype=float), ("F1", "F2"), "")
