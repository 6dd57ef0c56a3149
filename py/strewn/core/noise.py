"""2-D OpenSimplex noise over whole arrays, bit for bit the values of the `opensimplex` package.

The package's permutation and gradients are used as they are. Its arithmetic is repeated in the same order,
with its branches turned into table look-ups, so regrouping any sum here changes the last bits.
"""

from functools import lru_cache

import numpy as np
from opensimplex.constants import GRADIENTS2, NORM_CONSTANT2, SQUISH_CONSTANT2, STRETCH_CONSTANT2
from opensimplex.internals import _init

from strewn.core.arrays import Floats, Indices
from strewn.core.gather import take_rows

_BLOCK = 8192  # samples at a time, so that the temporaries stay in the processor's cache
_PERIOD = 256
_SIDE = _PERIOD + 3  # a sample uses lattice points from one before its cell to two after
_SQUISH: float = SQUISH_CONSTANT2

# The fourth lattice point, indexed by the bits: upper triangle, near that triangle's tip, x beyond y.
_EXTRA = ((1, 1), (1, 1), (-1, 1), (1, -1), (0, 0), (0, 0), (0, 2), (2, 0))
_EXTRA_ROWS = np.array([(x, y, (x + y) * _SQUISH, x * _SIDE + y) for x, y in _EXTRA], dtype=np.float64)


def noise_grid(seed: int, xs: Floats, ys: Floats) -> Floats:
    """Noise at every (x, y), in an array of shape (len(ys), len(xs))."""
    gradients = _gradients(seed)
    xs, ys = np.asarray(xs, dtype=np.float64), np.asarray(ys, dtype=np.float64)
    values = np.empty((len(ys), len(xs)), dtype=np.float64)
    rows = max(1, _BLOCK // max(1, len(xs)))
    for top in range(0, len(ys), rows):
        down = slice(top, top + rows)
        for left in range(0, len(xs), _BLOCK):
            across = slice(left, left + _BLOCK)
            values[down, across] = _noise(gradients, xs[None, across], ys[down, None])
    return values


def noise_at(seed: int, x: Floats, y: Floats) -> Floats:
    """Noise at each point of two arrays of one shape."""
    gradients = _gradients(seed)
    flat_x, flat_y = np.asarray(x, dtype=np.float64).ravel(), np.asarray(y, dtype=np.float64).ravel()
    values = np.empty(len(flat_x), dtype=np.float64)
    for start in range(0, len(values), _BLOCK):
        block = slice(start, start + _BLOCK)
        values[block] = _noise(gradients, flat_x[block], flat_y[block])
    return values.reshape(np.shape(x))


@lru_cache(maxsize=4)
def _gradients(seed: int) -> Floats:
    """The gradient at each lattice point of one period and its border, a row each."""
    permutation = _init(int(seed))[0].astype(np.intp)
    lattice = np.arange(-1, _SIDE - 1, dtype=np.intp) % _PERIOD
    which = (permutation[lattice, None] + lattice).ravel() & (_PERIOD - 1)
    start = permutation & 0x0E
    return take_rows(np.stack([GRADIENTS2[start], GRADIENTS2[start + 1]], axis=1, dtype=np.float64), which)


def _noise(gradients: Floats, x: Floats, y: Floats) -> Floats:
    stretch = (x + y) * STRETCH_CONSTANT2
    inside_x, inside_y = x + stretch, y + stretch
    cell_x, cell_y = np.floor(inside_x), np.floor(inside_y)
    inside_x -= cell_x
    inside_y -= cell_y
    squish = (cell_x + cell_y) * _SQUISH
    dx, dy = x - (cell_x + squish), y - (cell_y + squish)
    origin = _wrap(cell_x) * _SIDE + _wrap(cell_y) + (_SIDE + 1)
    case = _case(inside_x, inside_y)

    value = _contribution(gradients, origin + _SIDE, dx - 1.0 - _SQUISH, dy - _SQUISH)
    value += _contribution(gradients, origin + 1, dx - _SQUISH, dy - 1.0 - _SQUISH)

    upper = case >> 2
    tip = upper.astype(np.float64)
    squish = tip * (2 * _SQUISH)
    value += _contribution(gradients, origin + upper * (_SIDE + 1), dx - tip - squish, dy - tip - squish)

    extra_x, extra_y, squish, step = np.moveaxis(take_rows(_EXTRA_ROWS, case), -1, 0)
    dx, dy = dx - extra_x - squish, dy - extra_y - squish
    value += _contribution(gradients, origin + step.astype(np.intp), dx, dy)
    value += 0.0  # the package's sum starts at zero, so it is never -0.0
    value /= NORM_CONSTANT2
    return value


def _wrap(cell: Floats) -> Indices:
    return cell.astype(np.int64).astype(np.uint8).astype(np.intp)


def _case(inside_x: Floats, inside_y: Floats) -> Indices:
    """Which row of `_EXTRA` applies at each position inside a cell."""
    total = inside_x + inside_y
    upper = total > 1.0
    from_lower, from_upper = 1.0 - total, 2.0 - total
    near_lower = (from_lower > inside_x) | (from_lower > inside_y)
    near_upper = (from_upper < inside_x) | (from_upper < inside_y)
    near = (upper & near_upper) | (~upper & near_lower)
    bits = upper.view(np.uint8) * 4 + near.view(np.uint8) * 2 + (inside_x > inside_y).view(np.uint8)
    return np.asarray(bits, dtype=np.intp)


def _contribution(gradients: Floats, point: Indices, dx: Floats, dy: Floats) -> Floats:
    """One lattice point's share of the noise. Overwrites `dx` and `dy`."""
    falloff = 2.0 - dx * dx
    falloff -= dy * dy
    falloff += np.abs(falloff)  # twice max(falloff, 0), exactly, and much faster in WebAssembly
    falloff *= 0.5
    falloff *= falloff
    falloff *= falloff
    gradient = take_rows(gradients, point)
    dx *= gradient[..., 0]
    dy *= gradient[..., 1]
    dx += dy
    falloff *= dx
    return falloff
