"""Rectangles of slots. Slot (i, j) is the square from (i, j) * slot to (i + 1, j + 1) * slot."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np

from strewn.core.arrays import Ints


class Window(NamedTuple):
    """The slots with i0 <= i < i1 and j0 <= j < j1."""

    i0: int
    j0: int
    i1: int
    j1: int

    @property
    def shape(self) -> tuple[int, int]:
        """Rows, then columns."""
        return max(0, self.j1 - self.j0), max(0, self.i1 - self.i0)

    def columns(self) -> Ints:
        return np.arange(self.i0, self.i1, dtype=np.int64)

    def rows(self) -> Ints:
        return np.arange(self.j0, self.j1, dtype=np.int64)

    def grown(self, slots: int) -> "Window":
        return Window(self.i0 - slots, self.j0 - slots, self.i1 + slots, self.j1 + slots)

    def pieces(self, side: int) -> Iterator["Window"]:
        """Disjoint windows of at most `side` by `side` slots that cover this one, in reading order."""
        for j in range(self.j0, self.j1, side):
            for i in range(self.i0, self.i1, side):
                yield Window(i, j, min(i + side, self.i1), min(j + side, self.j1))


def window_of(x: float, y: float, width: float, height: float, slot: float) -> Window:
    """The slots whose centres lie in the half-open rectangle."""
    return Window(*(_first_slot_from(edge, slot) for edge in (x, y, x + width, y + height)))


def _first_slot_from(edge: float, slot: float) -> int:
    # The division can round either way, so the centres themselves have the last word.
    guess = ceil(edge / slot - 0.5)
    return next((i for i in (guess - 1, guess) if (i + 0.5) * slot >= edge), guess + 1)
