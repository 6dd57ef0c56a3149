"""Smooth outlines of where a sampled field is above a level, by marching squares."""

import numpy as np

from strewn.core.arrays import Floats
from strewn.core.contours import crossings, loops_of


def contour(field: Floats, level: float, step: float) -> str:
    """Even-odd path data, with sample [row, column] at (column, row) * step.

    Outlines are closed just outside the samples, so only the part two samples in is true.
    """
    points, following = crossings(field - level, -1)
    curves = np.hstack([points, (points + points[following]) / 2]) * step
    return "".join(_loop(curves[loop]) for loop in loops_of(following))


def _loop(curves: Floats) -> str:
    template = "M%.5g %.5g" + "Q%.5g %.5g %.5g %.5g" * len(curves) + "Z"
    return template % (*curves[-1, 2:].tolist(), *curves.ravel().tolist())
