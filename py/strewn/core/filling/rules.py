"""What fixes a filling: its candidates, and the room that each has."""

from dataclasses import dataclass, field
from typing import Any as Picture
from typing import Any as Region

import numpy as np

from strewn.core.arrays import Floats
from strewn.core.hashing import draw, index_keys


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules:
    """`points`, of shape (n, 2), replace the random candidates, and `attempts` is then ignored."""

    seed: int
    width: float
    height: float
    attempts: int
    min_radius: float
    max_radius: float
    gap: float
    points: Floats | None = None
    region: Region | None = None
    placed: Floats = field(default_factory=lambda: np.empty((0, 3)))
    obstacles: Floats = field(default_factory=lambda: np.empty((0, 3)))
    finish: bool = False
    radius_by: str = "none"
    frequency: float = 3
    invert: bool = False
    image: Picture | None = None

    @property
    def total(self) -> int:
        """The number of attempts."""
        return self.attempts if self.points is None else len(self.points)

    def candidates(self, start: int, stop: int) -> tuple[Floats, Floats]:
        """The x and y of attempts `start` up to `stop`."""
        if self.points is not None:
            points = self.points[start:stop]
            return points[:, 0].astype(np.float64), points[:, 1].astype(np.float64)
        keys = index_keys(self.seed, "fill", np.arange(start, stop, dtype=np.int64))
        return draw(keys, 0) * self.width, draw(keys, 1) * self.height

    def room(self, x: Floats, y: Floats) -> Floats:
        """The radius that the cap and the edge allow at each point."""
        return np.minimum(
            np.minimum(np.minimum(x, self.width - x), np.minimum(y, self.height - y)) - self.gap,
            self.max_radius,
        )


def distance(dx: Floats, dy: Floats) -> Floats:
    """sqrt(dx*dx + dy*dy), which unlike hypot rounds alike everywhere. Overwrites its arguments."""
    dx *= dx
    dy *= dy
    dx += dy
    return np.sqrt(dx, out=dx)
