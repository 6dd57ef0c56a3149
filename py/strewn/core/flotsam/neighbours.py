"""Which props are in adjacent slots, and how far each may stray from its own. Lengths are in slots."""

from typing import NamedTuple

import numpy as np

from strewn.core.arrays import Bools, Floats, Indices
from strewn.core.flotsam.bodies import Pairs
from strewn.core.geometry import Shapes, separation

REST = 0.03  # the gap left between props that have closed up, so that their outlines stay distinct
_FORWARD = ((1, 0), (-1, 1), (0, 1), (1, 1))  # half of the eight directions: each pair is found once


class Links(NamedTuple):
    """Every pair of adjacent or tethered props, from both sides: the second half mirrors the first."""

    prop: Indices
    other: Indices
    dx: Floats  # from the prop's slot to the other's
    dy: Floats
    gap: Floats  # the width of an empty strip between the two at their slots' centres
    normal_x: Floats  # across that strip, towards the other
    normal_y: Floats


class Leash(NamedTuple):
    """The least and greatest shift of each prop along one axis."""

    least: Floats
    most: Floats


def find_links(occupied: Bools, shapes: Shapes, tethers: Pairs) -> Links:
    """Links among props that are numbered in reading order of the occupied slots, tethers included."""
    padded = _padded(occupied)
    cells = np.flatnonzero(padded)
    number = np.zeros(padded.size, dtype=np.intp)
    number[cells] = np.arange(len(cells), dtype=np.intp)
    steps = [dj * padded.shape[1] + di for di, dj in _FORWARD]
    firsts = [np.flatnonzero(padded.ravel()[cells + step]) for step in steps]
    a = np.concatenate(firsts)
    b = np.concatenate([number[cells[first] + step] for first, step in zip(firsts, steps, strict=True)])
    dx, dy = np.array(_FORWARD, dtype=np.float64).T.repeat([len(first) for first in firsts], axis=1)
    if len(tethers[0]):
        (row, column), (other_row, other_column) = (np.divmod(cells[end], padded.shape[1]) for end in tethers)
        a, b = np.concatenate([a, tethers[0]]), np.concatenate([b, tethers[1]])
        dx, dy = np.concatenate([dx, other_column - column]), np.concatenate([dy, other_row - row])
    strip = separation(shapes.take(a), shapes.take(b), dx, dy)
    return Links(
        prop=np.concatenate([a, b]),
        other=np.concatenate([b, a]),
        dx=np.concatenate([dx, -dx]),
        dy=np.concatenate([dy, -dy]),
        gap=np.concatenate([strip.gap, strip.gap]),
        normal_x=np.concatenate([strip.x, -strip.x]),
        normal_y=np.concatenate([strip.y, -strip.y]),
    )


def find_leashes(occupied: Bools, full: Bools, shapes: Shapes, small: Bools) -> tuple[Leash, Leash]:
    """Limits along x and y that keep a prop's centre in its slot, and all of it out of full slots.

    A small prop is at most a slot wide, so on this leash it can only meet those that it is linked to.
    A large prop cannot move at all.
    """
    padded = _padded(full)
    north, south, west, east = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    # A corner counts only where it juts out. Part of a straight wall, it must not stop props sliding along.
    north_west, north_east = padded[:-2, :-2] & ~(north | west), padded[:-2, 2:] & ~(north | east)
    south_west, south_east = padded[2:, :-2] & ~(south | west), padded[2:, 2:] & ~(south | east)
    cells = np.flatnonzero(occupied)

    def room(walls: Bools, extent: Floats) -> Floats:
        return np.maximum(0.5 - REST - extent * walls.ravel()[cells], 0.0) * small

    x, y = shapes.extents()
    return (
        Leash(-room(west | north_west | south_west, x), room(east | north_east | south_east, x)),
        Leash(-room(north | north_west | north_east, y), room(south | south_west | south_east, y)),
    )


def _padded(grid: Bools) -> Bools:
    padded = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), dtype=np.bool_)
    padded[1:-1, 1:-1] = grid
    return padded
