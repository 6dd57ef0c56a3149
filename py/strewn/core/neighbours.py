"""A bucket grid over fixed points, asked for the points near many places at once."""

import math

import numpy as np
from numpy.typing import NDArray

from strewn.core.arrays import Floats, Indices, Ints

_CROWDED = 8  # the mean number of cell-mates above which cells are made smaller
_MOST_CELLS_ACROSS = 2**30  # so that a cell's number fits in 64 bits
_ROUNDING = 1e-12  # far more than the relative error of a computed distance


class TooManyPairsError(Exception):
    """The answer would be larger than allowed: ask about fewer places at once."""


class NeighbourGrid:
    """Points sorted by cell, row after row, so that each row of a box is one run of points.

    Evenly spread points get about a cell each, and a table of where each cell starts. Clustered
    points get smaller cells, down to `finest`, and these are found by binary search instead.
    `x` and `y` are the sorted points, and `order` is where each came from.
    """

    def __init__(self, x: Floats, y: Floats, finest: float) -> None:
        self._left, self._top = float(x.min()), float(y.min())
        self._width, self._height = float(x.max()) - self._left, float(y.max()) - self._top
        longest = max(self._width, self._height)
        self._slack = _ROUNDING * (abs(self._left) + abs(self._top) + longest)
        finest = max(finest, longest / _MOST_CELLS_ACROSS)
        spacing = max(math.sqrt(self._width * self._height / len(x)), longest / len(x), finest)

        cells = self._divide(x, y, spacing)
        counts = np.bincount(cells.astype(np.intp), minlength=self._rows * self._columns)
        self._starts: Indices | None = None
        if spacing > finest and counts.take(cells.astype(np.intp)).mean() > _CROWDED:
            self._index_clusters(x, y, finest)
        else:
            self._starts = np.zeros(len(counts) + 1, np.intp)
            np.cumsum(counts, out=self._starts[1:])
            self.order = _radix_order(cells, len(counts))
        self.x, self.y = x.take(self.order), y.take(self.order)

    def near(self, x: Floats, y: Floats, reach: Floats, most: int) -> tuple[Indices, Indices]:
        """Pairs (place, sorted point) that include every point within `reach` of each place.

        Raises `TooManyPairsError`, before allocating them, if several places give over `most` pairs.
        """
        if len(x) == 1:
            most = len(self.x) + self._rows
        reach = reach * (1 + _ROUNDING) + self._slack
        left, right = self._span(x - self._left, reach, self._columns)
        top, bottom = self._span(y - self._top, reach, self._rows)
        if self._starts is None:
            top, bottom = self._used_rows.searchsorted(top), self._used_rows.searchsorted(bottom)
        place, row = _expand(top, bottom, most)
        if self._starts is None:
            row_start = self._used_rows.take(row).astype(np.int64) * self._columns
            first = self._cells.searchsorted(row_start + left.take(place))
            stop = self._cells.searchsorted(row_start + right.take(place))
        else:
            row *= self._columns
            first = self._starts.take(row + left.take(place))
            stop = self._starts.take(row + right.take(place))
        run, point = _expand(first, stop, most)
        return place.take(run), point

    def _divide(self, x: Floats, y: Floats, cell: float) -> Ints:
        """Take `cell` as the cell size, and number each point's cell."""
        self.cell, self._scale = cell, 1 / cell
        self._columns = int(self._width * self._scale) + 1
        self._rows = int(self._height * self._scale) + 1
        column = ((x - self._left) * self._scale).astype(np.int64)
        return ((y - self._top) * self._scale).astype(np.int64) * self._columns + column

    def _index_clusters(self, x: Floats, y: Floats, finest: float) -> None:
        while True:
            cells = self._divide(x, y, max(self.cell / 4, finest))
            self.order = cells.argsort(kind="stable")
            self._cells = cells.take(self.order)
            counts = np.diff(np.flatnonzero(np.diff(self._cells, prepend=-1, append=-1))).astype(np.int64)
            if self.cell <= finest or int((counts * counts).sum()) <= _CROWDED * len(x):
                break
        rows = (self._cells // self._columns).astype(np.intp)
        self._used_rows = rows[np.diff(rows, prepend=-1) > 0]

    def _span(self, centre: Floats, reach: Floats, cells: int) -> tuple[Indices, Indices]:
        """The half-open range of cells along one axis."""
        first = ((centre - reach) * self._scale).clip(0.0, float(cells))
        stop = ((centre + reach) * self._scale + 1).clip(0.0, float(cells))
        return first.astype(np.intp), stop.astype(np.intp)


def _radix_order(cells: Ints, cell_count: int) -> Indices:
    """A stable argsort in linear time, which numpy gives only to 16-bit keys."""
    order = cells.astype(np.uint16).argsort(kind="stable")
    if cell_count > 2**16:
        high: NDArray[np.uint16] = (cells >> 16).astype(np.uint16)
        order = order.take(high.take(order).argsort(kind="stable"))
    return order


def _expand(first: Indices, stop: Indices, most: int) -> tuple[Indices, Indices]:
    """Every member of every half-open range, as (which range, member)."""
    ends = (stop - first).cumsum(dtype=np.int64)
    total = int(ends[-1]) if len(ends) else 0
    if total > most:
        raise TooManyPairsError
    bounds = ends.astype(np.intp)
    # Counting the ranges that have ended is quicker than np.repeat, which copies item by item.
    which = np.bincount(bounds, minlength=1)[:total].cumsum()
    member = (stop - bounds).take(which)
    member += np.arange(total, dtype=np.intp)
    return which, member
