"""A raster that names a circle near each place, so that most candidates are dropped without a search."""

import math

import numpy as np

from strewn.core.arrays import Floats, Indices
from strewn.core.filling.circles import Circles
from strewn.core.filling.rules import Rules, distance
from strewn.core.neighbours import gather, members, owners, span

_MOST_CELLS = 2**19
_CELLS_AN_ATTEMPT = 1
_UNLIMITED = 2**31 - 1


class Cover:
    """Only a hint: whichever circle a cell names, its clearance is a true term of the rule."""

    def __init__(self, rules: Rules) -> None:
        self._gap, self._halo = rules.gap, rules.gap + rules.min_radius
        cells = _MOST_CELLS if rules.finish else min(_CELLS_AN_ATTEMPT * rules.total + 1, _MOST_CELLS)
        width, height = rules.width, rules.height
        self._scale = 1 / max(math.sqrt(width * height / cells), max(width, height) / cells, rules.min_radius)
        self._columns, self._rows = int(width * self._scale) + 1, int(height * self._scale) + 1
        self._named = np.zeros(self._columns * self._rows, np.intp)
        self._table = np.array([[0, 0, -np.inf]])  # row 0 stands for no circle
        self._count = 1

    def bound(self, x: Floats, y: Floats) -> Floats:
        """A radius that each candidate cannot exceed."""
        cell = (y * self._scale).astype(np.intp)
        cell *= self._columns
        cell += (x * self._scale).astype(np.intp)
        other_x, other_y, other_r = gather(self._table, self._named.take(cell, mode="clip"))
        clearance = distance(x - other_x, y - other_y)
        clearance -= other_r
        clearance -= self._gap
        return clearance

    def paint(self, new: Circles) -> None:
        """Name each circle in the cells whose centres it rules out."""
        first = self._remember(new)
        # In cells, and shifted so that a span holds the cells whose centres it covers.
        discs = np.stack([new.x, new.y, new.r + self._halo], axis=1) * self._scale
        row, bounds = members(*span(discs[:, 1], discs[:, 2] - 0.5, 1, self._rows), _UNLIMITED)
        circle = owners(bounds)
        x, y, r = gather(discs, circle)
        down = row + 0.5 - y
        left, right = span(x, np.sqrt(np.abs(r * r - down * down)) - 0.5, 1, self._columns)
        row *= self._columns
        cell, cell_bounds = members(row + left, row + right, _UNLIMITED)
        named: Indices = owners(cell_bounds[bounds])
        self._named[cell] = named + first

    def _remember(self, new: Circles) -> int:
        first, self._count = self._count, self._count + len(new)
        if self._count > len(self._table):
            self._table = np.concatenate([self._table[:first], np.empty((self._count, 3))])
        self._table[first : self._count] = np.stack([new.x, new.y, new.r], axis=1)
        return first
