"""Where a sampled field is above zero, by marching squares."""

import numpy as np

from strewn.core.arrays import Floats, Indices

# For each set of corners inside (top left 1, top right 2, bottom right 4, bottom left 8), the side by which
# a line that enters at the top, right, bottom or left leaves the square, or -1.
_EXITS = np.array(
    [
        [
            next(out % 4 for out in range(side + 1, side + 4) if not corners >> (out + 1) % 4 & 1)
            if corners >> (side + 1) % 4 & 1 and not corners >> side & 1
            else -1
            for side in range(4)
        ]
        for corners in range(16)
    ],
    dtype=np.intp,
)


def crossings(field: Floats, outside: float) -> tuple[Floats, Indices]:
    """The points of the outlines, with sample [row, column] at (column, row), and the successor of each.

    The field is taken to be `outside`, which is below zero, all round the samples.
    """
    values = np.pad(field, 1, constant_values=outside)
    across, flat = values.shape[1], values.ravel()
    inside = (values > 0).astype(np.uint8)
    corners = inside[:-1, :-1] + 2 * inside[:-1, 1:] + 4 * inside[1:, 1:] + 8 * inside[1:, :-1]
    row, column = np.nonzero((corners > 0) & (corners < 15))
    exits = _EXITS[corners[row, column]]
    square, side = np.nonzero(exits >= 0)
    # An edge is numbered twice its first sample, plus one if it runs down.
    first, sides = 2 * (row * across + column)[square], np.array([0, 3, 2 * across, 1])
    edge, onward = first + sides[side], first + sides[exits[square, side]]
    order = np.argsort(edge, kind="stable")
    following = order[np.searchsorted(edge[order], onward)]
    start, down = edge // 2, edge % 2
    share = flat[start] / (flat[start] - flat[start + np.where(down, across, 1)])
    points = np.column_stack([start % across - 1 + share * (1 - down), start // across - 1 + share * down])
    return points, following


def loops_of(successors: Indices) -> list[list[int]]:
    """The points of each outline, in order."""
    following = successors.tolist()
    loops, seen = [], bytearray(len(following))
    for start in range(len(following)):
        loop, point = [], start
        while not seen[point]:
            seen[point] = 1
            loop.append(point)
            point = following[point]
        if loop:
            loops.append(loop)
    return loops
