"""A region of any shape: even-odd rings, cut off at a rectangle."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from strewn.core.arrays import Floats, Indices
from strewn.core.regions.edge_tree import EdgeTree
from strewn.core.regions.shapes import Rectangle

_AREA_ROWS = 1024
_MOST_CROSSINGS = 200_000


class Outline:
    def __init__(self, rings: Sequence[Floats], bounds: Rectangle) -> None:
        self.bounds = bounds
        self._rings = list(rings)

    @cached_property
    def _tree(self) -> EdgeTree:
        return EdgeTree(self._rings)

    def distance(self, x: Floats, y: Floats, cap: Floats | float = math.inf) -> Floats:
        depth = self.bounds.distance(x, y)
        within = np.flatnonzero(depth >= 0)
        reach = np.minimum(depth, cap)[within]
        depth[within] = np.minimum(depth[within], self._tree.distance(x[within], y[within], reach))
        return depth

    @cached_property
    def area(self) -> float:
        """Summed over level strips between the corners: exact, but for strips in which edges cross."""
        edges, box = edges_of(self._rings), self.bounds
        corners = edges[:, 1].clip(box.top, box.bottom)
        even = corners.min() + np.arange(_AREA_ROWS + 1) * ((corners.max() - corners.min()) / _AREA_ROWS)
        levels = np.unique(np.concatenate([corners, even]))
        low, high = np.minimum(edges[:, 1], edges[:, 3]), np.maximum(edges[:, 1], edges[:, 3])
        while True:
            rows = (levels[:-1] + levels[1:]) / 2
            first, stop = np.searchsorted(rows, low), np.searchsorted(rows, high)
            if (stop - first).sum(dtype=np.int64) <= _MOST_CROSSINGS + 16 * len(edges):
                break
            levels = np.append(levels[:-1:2], levels[-1])
        edge, row = spans(first, stop)
        x0, y0, x1, y1 = edges[edge].T
        x = (x0 + (rows[row] - y0) / (y1 - y0) * (x1 - x0)).clip(box.left, box.right)
        order = np.lexsort((x, row))
        widths = x[order[1::2]] - x[order[::2]]
        return math.fsum((widths * np.diff(levels)[row[order[::2]]]).tolist())

    def rings(self) -> list[Floats]:
        return self._rings


def edges_of(rings: Sequence[Floats]) -> Floats:
    """Every edge as a row x0, y0, x1, y1."""
    ends = [part for ring in rings for part in (ring[1:], ring[:1])]
    return np.hstack([np.concatenate(rings), np.concatenate(ends)])


def spans(first: Indices, stop: Indices) -> tuple[Indices, Indices]:
    """Every i, paired with each number from first[i] up to stop[i]."""
    counts = stop - first
    owner = np.repeat(np.arange(len(first), dtype=np.intp), counts)
    return owner, np.arange(len(owner), dtype=np.intp) + (stop - counts.cumsum(dtype=np.intp))[owner]
