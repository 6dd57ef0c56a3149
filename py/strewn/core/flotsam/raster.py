"""Rectangles of slots on a window's grid. Spans are four rows: i0, j0, i1, j1, half-open."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from strewn.core.arrays import Bools, Floats, Indices, Ints
from strewn.core.flotsam.window import Window

_BATCH = 1 << 18  # slots listed at once


def spans_around(x: Floats, y: Floats, half_width: Floats, half_height: Floats) -> Ints:
    """The slots that each upright box touches. Lengths are in slots."""
    spans: Floats = np.floor(np.array([x - half_width, y - half_height, x + half_width, y + half_height]))
    spans[2:] += 1.0
    return spans.astype(np.int64)


def meeting(spans: Ints, window: Window) -> Indices:
    """Which spans reach into the window."""
    return np.flatnonzero(
        (spans[0] < window.i1) & (spans[1] < window.j1) & (spans[2] > window.i0) & (spans[3] > window.j0)
    )


def clipped(spans: Ints, window: Window) -> Indices:
    """Spans cut to the window, and counted from its corner."""
    rows, columns = window.shape
    corner, size = np.array([window[:2] * 2, (columns, rows) * 2], dtype=np.int64)[:, :, None]
    inside: Ints = np.minimum(np.maximum(spans - corner, 0), size)
    return inside.astype(np.intp)


def cover(spans: Indices, shape: tuple[int, int]) -> Bools:
    """Which slots lie in any of the clipped spans."""
    rows, columns = shape
    (left, right), (top, bottom) = spans[0::2], spans[1::2] * (columns + 1)
    # Signed corners, summed down and across, count the areas over each slot whatever their size.
    size = (rows + 1) * (columns + 1)
    corners = np.bincount(np.concatenate([top + left, bottom + right]), minlength=size)
    corners -= np.bincount(np.concatenate([top + right, bottom + left]), minlength=size)
    return corners.reshape(rows + 1, columns + 1).cumsum(axis=0).cumsum(axis=1)[:rows, :columns] > 0


def totals(grid: Bools | Indices, spans: Indices) -> Indices:
    """The sum of the grid over each clipped span."""
    table = np.zeros((grid.shape[0] + 1, grid.shape[1] + 1), dtype=np.intp)
    table[1:, 1:] = grid.cumsum(axis=0, dtype=np.intp).cumsum(axis=1)
    (left, right), (top, bottom), flat = spans[0::2], spans[1::2] * table.shape[1], table.ravel()
    found: Indices = flat[bottom + right] - flat[bottom + left] - flat[top + right] + flat[top + left]
    return found


def areas(spans: Indices) -> Indices:
    found: Indices = (spans[2] - spans[0]) * (spans[3] - spans[1])
    return found


def members(counts: Indices) -> tuple[Indices, Indices]:
    """For groups of the given sizes, each member's group and its number in that group."""
    group = np.arange(len(counts), dtype=np.intp).repeat(counts)
    return group, np.arange(len(group), dtype=np.intp) - (counts.cumsum() - counts)[group]


def slots_in(spans: Indices) -> Iterator[tuple[Indices, Indices, Indices]]:
    """Every slot of each clipped span in turn, a batch at a time: the span, the column and the row."""
    sizes = areas(spans)
    batch = sizes.cumsum(dtype=np.int64) // _BATCH
    cuts = np.flatnonzero(batch[1:] != batch[:-1]) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(sizes)]):
        span, number = members(sizes[start:stop])
        span += start
        down, across = np.divmod(number, (spans[2] - spans[0])[span])
        yield span, spans[0][span] + across, spans[1][span] + down
