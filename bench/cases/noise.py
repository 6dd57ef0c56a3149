"""Noise over a grid, against the opensimplex package."""

import numpy as np
from opensimplex import OpenSimplex

from bench.measure import Row, best_time
from strewn.core.noise import noise_grid


def package_time(side: int) -> float:
    """Seconds that `noise2array` takes on the centres of `side` by `side` default slots."""
    axis = (np.arange(side) + 0.5) * 0.12
    package = OpenSimplex(0)
    return best_time(lambda: package.noise2array(axis, axis), repeats=2)


def measure() -> list[Row]:
    axis = (np.arange(512) + 0.5) * 0.12
    ours = best_time(lambda: noise_grid(0, axis, axis), repeats=9)
    return [Row("noise, 512x512, against noise2array", package_time(512) / ours, "times faster", at_least=60)]
