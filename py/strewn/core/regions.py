"""Regions to fill. A region is a function from points to their distance inside its edge."""

from collections.abc import Callable

import numpy as np

from strewn.core.arrays import Floats

Region = Callable[[Floats, Floats], Floats]


def rectangle(width: float, height: float) -> Region:
    """From the origin to (width, height). Distances are negative outside."""

    def depth(x: Floats, y: Floats) -> Floats:
        return np.minimum(np.minimum(x, width - x), np.minimum(y, height - y))

    return depth
