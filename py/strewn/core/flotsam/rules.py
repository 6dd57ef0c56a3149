"""Everything that decides an endless level."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from strewn.core.arrays import Floats, Ints
from strewn.core.flotsam.edits import Brushes, Placed, Removed
from strewn.core.flotsam.kit import Kit

# An edge this close to a slot's edge is on it, so a painted slot of 0.1 units fills one slot and not four.
_SLACK_UNITS = 5e-10
_SLACK_RATIO = 2.0**-51
_FARTHEST_SLOT = 2.0**60


def edge_slack(positions: Floats, slot: float) -> Floats:
    """How far past an edge still counts as on it. Both are in slots."""
    return np.maximum(_SLACK_UNITS / slot, np.abs(positions) * _SLACK_RATIO)


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules:
    """A flotsam recipe without its window. `blocked` has rows of x, y, width, height, in units."""

    seed: int
    slot: float
    frequency: float
    threshold: float
    density: float
    pull: float
    rotation: float
    blocked: Floats
    kit: Kit
    hierarchy: float = 0.0
    barnacles: float = 0.0
    footing: float = 0.0
    greebles: float = 0.0
    placed: Placed = field(default_factory=Placed)
    removed: Removed = field(default_factory=Removed)
    brushes: Brushes = field(default_factory=Brushes)

    @cached_property
    def blocked_slots(self) -> Ints:
        """The slots that each blocked area overlaps, as four rows: i0, j0, i1, j1."""
        areas = np.asarray(self.blocked, dtype=np.float64).reshape(-1, 4)
        x, y, width, height = areas[(areas[:, 2] > 0) & (areas[:, 3] > 0)].T
        with np.errstate(over="ignore"):
            edges = np.array([x, y, x + width, y + height]) / self.slot
        edges = edges.clip(-_FARTHEST_SLOT, _FARTHEST_SLOT)
        slack = edge_slack(edges, self.slot)
        first, beyond = np.floor(edges[:2] + slack[:2]), np.ceil(edges[2:] - slack[2:])
        return np.concatenate([first, np.maximum(first, beyond)]).astype(np.int64)
