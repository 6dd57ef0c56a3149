import numpy as np
import pytest
import shapely

from core.flotsam_checks import cores
from strewn.core.geometry import Shapes, separation, sin_cos

COUNT = 4000


def random_footprints(seed):
    random = np.random.default_rng(seed)
    is_round = random.random(COUNT) < 0.3
    half_width, half_height = random.uniform(0.02, 0.6, (2, COUNT))
    return half_width, np.where(is_round, half_width, half_height), is_round, random.uniform(-180, 180, COUNT)


def test_sine_and_cosine_match_numpy():
    degrees = np.linspace(-720, 720, 100_001)
    sin, cos = sin_cos(degrees)
    assert np.abs(sin - np.sin(np.radians(degrees))).max() < 2e-15
    assert np.abs(cos - np.cos(np.radians(degrees))).max() < 2e-15


def test_quarter_turns_are_exact():
    sin, cos = sin_cos(np.arange(-4, 4) * 90.0)
    assert sin.tobytes() == np.array([0.0, 1, 0, -1] * 2).tobytes()
    assert cos.tobytes() == np.array([1.0, 0, -1, 0] * 2).tobytes()


def test_extents_match_shapely_bounds():
    footprints = random_footprints(0)
    shapes, radii = cores(np.zeros(COUNT), np.zeros(COUNT), *footprints)
    assert np.allclose(Shapes.of(*footprints).extents(), shapely.bounds(shapes).T[2:] + radii)


def test_a_strip_is_empty_and_nearly_as_wide_as_the_true_gap():
    a, b = random_footprints(1), random_footprints(2)
    dx, dy = np.random.default_rng(3).uniform(-2, 2, (2, COUNT))
    strip = separation(Shapes.of(*a), Shapes.of(*b), dx, dy)
    first, first_radii = cores(np.zeros(COUNT), np.zeros(COUNT), *a)
    second, second_radii = cores(dx, dy, *b)
    true = shapely.distance(first, second) - first_radii - second_radii
    assert (strip.gap <= true + 1e-12).all()
    assert (strip.gap[true > 0.2] > 0.7 * true[true > 0.2]).all()
    assert strip.gap[a[2] & b[2]] == pytest.approx(true[a[2] & b[2]])
    assert np.array_equal((strip.gap > 0)[~a[2] & ~b[2]], (true > 0)[~a[2] & ~b[2]])

    def along_normal(shapes, pick, start):
        points, owner = shapely.get_coordinates(shapes, return_index=True)
        extreme = np.full(COUNT, start)
        pick.at(extreme, owner, points[:, 0] * strip.x[owner] + points[:, 1] * strip.y[owner])
        return extreme

    width = along_normal(second, np.minimum, np.inf) - along_normal(first, np.maximum, -np.inf)
    assert strip.gap == pytest.approx(width - first_radii - second_radii, abs=1e-12)
