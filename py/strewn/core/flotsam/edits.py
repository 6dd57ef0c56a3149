"""Hand edits, as the core takes them. Lengths are in units."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from strewn.core.arrays import Floats, Indices

EFFECTS = ("thicken", "thin", "reroll")


@dataclass(frozen=True, eq=False)
class Placed:
    """Objects placed by hand, as columns."""

    ids: tuple[str, ...]
    kind: Indices  # into the kit's assets
    x: Floats
    y: Floats
    rotation: Floats
    scale: Floats


class Brush(NamedTuple):
    """One stroke. `area` has rows of x, y, width, height."""

    effect: str
    area: Floats
    amount: float = 0.5
    seed: int = 1


NOTHING_PLACED = Placed((), np.empty(0, dtype=np.intp), *np.empty((4, 0), dtype=np.float64))
