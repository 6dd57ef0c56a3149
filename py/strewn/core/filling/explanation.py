"""Why one attempt ended as it did."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from strewn.core.filling.circles import NO_NEIGHBOUR, Circles
from strewn.core.filling.rules import Rules, distance


@dataclass(frozen=True)
class Attempt:
    """`radius` is the best fit, even if too small; `other` is the circle that set it, or -1."""

    x: float
    y: float
    radius: float
    kept: bool
    limit: Literal["circle", "edge", "cap"]
    other: int


def explain(rules: Rules, circles: Circles, k: int) -> Attempt:
    """Replay attempt `k`. `circles` must hold all placed before it; later ones are ignored."""
    if not 0 <= k < rules.total:
        raise IndexError(f"there is no attempt {k} among {rules.total}")
    x, y = rules.candidates(k, k + 1)
    radius, other = float(rules.room(x, y)[0]), NO_NEIGHBOUR
    limit: Literal["circle", "edge", "cap"] = "cap" if radius == rules.max_radius else "edge"
    count = int(circles.attempt.searchsorted(np.int32(k)))
    if count:
        with np.errstate(over="ignore"):  # a user's point may lie absurdly far outside
            clearance = distance(x - circles.x[:count], y - circles.y[:count]) - circles.r[:count] - rules.gap
        nearest = int(clearance.argmin())
        if clearance[nearest] < radius:
            radius, other, limit = float(clearance[nearest]), nearest, "circle"
    return Attempt(float(x[0]), float(y[0]), radius, radius >= rules.min_radius, limit, other)
