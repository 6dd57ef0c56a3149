import numpy as np
import pytest
from opensimplex import OpenSimplex

from strewn.core.noise import noise_at, noise_grid


@pytest.mark.parametrize("seed", [0, 7, 2**31, 2**53 - 1])
@pytest.mark.parametrize("centre", [0.0, -1e6, 3e9, -1e13])
def test_a_grid_equals_the_package_bit_for_bit(seed, centre):
    random = np.random.default_rng(seed)
    xs, ys = centre + random.uniform(-400, 400, 50), centre / 3 + random.uniform(-400, 400, 40)
    assert noise_grid(seed, xs, ys).tobytes() == OpenSimplex(seed).noise2array(xs, ys).tobytes()


def test_points_on_the_edges_between_cases_equal_the_package():
    steps = np.arange(-6, 7) / 6
    i, j = np.meshgrid(steps, steps)
    squish = (i + j) * 0.366025403784439
    x, y = np.append(i + squish, i), np.append(j + squish, j)
    expected = np.array(list(map(OpenSimplex(3).noise2, x, y)))
    assert noise_at(3, x, y).tobytes() == expected.tobytes()


@pytest.mark.parametrize(("columns", "rows"), [(20000, 2), (2, 20000), (300, 100), (0, 5), (5, 0)])
def test_blocks_join_up_whatever_the_shape(columns, rows):
    xs, ys = np.arange(columns) * 0.37, np.arange(rows) * -0.21
    grid = noise_grid(5, xs, ys)
    x, y = np.meshgrid(xs, ys)
    assert np.array_equal(grid, noise_at(5, x, y))
    assert grid.ravel()[::97].tolist() == list(map(OpenSimplex(5).noise2, x.ravel()[::97], y.ravel()[::97]))
