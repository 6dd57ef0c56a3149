"""Placed circles, and the growing store that holds them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from strewn.core.arrays import Floats

NO_NEIGHBOUR = -1


@dataclass(frozen=True, eq=False)
class Circles:
    """Circles in order of placing.

    `neighbour` is the circle that stopped each one, or -1; `attempt` is the candidate that made it,
    or -1 for one of the user's own.
    """

    x: Floats
    y: Floats
    r: Floats
    neighbour: NDArray[np.int32]
    attempt: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.x)


def given_circles(rows: Floats) -> Circles:
    """Rows of x, y, r as circles that no attempt made."""
    none = np.full(len(rows), -1, np.int32)
    return Circles(rows[:, 0], rows[:, 1], rows[:, 2], none, none)


class CircleStore:
    """Only ever appended to, so a view taken earlier stays true."""

    def __init__(self) -> None:
        self._count = 0
        self._floats = np.empty((3, 0), np.float64)
        self._integers = np.empty((2, 0), np.int32)

    def __len__(self) -> int:
        return self._count

    def view(self) -> Circles:
        floats, integers = self._floats[:, : self._count], self._integers[:, : self._count]
        floats.flags.writeable = integers.flags.writeable = False
        return Circles(floats[0], floats[1], floats[2], integers[0], integers[1])

    def append(self, new: Circles) -> None:
        start, stop = self._count, self._count + len(new)
        if stop > self._floats.shape[1]:
            floats, integers = (
                np.empty((3, stop * 3 // 2), np.float64),
                np.empty((2, stop * 3 // 2), np.int32),
            )
            floats[:, :start], integers[:, :start] = self._floats[:, :start], self._integers[:, :start]
            self._floats, self._integers = floats, integers
        self._floats[:, start:stop] = new.x, new.y, new.r
        self._integers[:, start:stop] = new.neighbour, new.attempt
        self._count = stop
