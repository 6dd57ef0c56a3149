"""The chance of a prop that a slot has from the walls near it."""

import numpy as np

from strewn.core.arrays import Bools, Floats, Indices
from strewn.core.flotsam.walls import Walls
from strewn.core.flotsam.window import Window

DRIFT = 2  # slots: the farthest that debris lies from a wall
# By the distance to a wall across, then down: 1, 2, or more. A corner has a wall on both axes.
_CHANCE = np.array([[1.0, 0.7, 0.4], [0.7, 0.3, 0.05], [0.4, 0.05, 0.0]])
_IN_A_PASSAGE = 0.3  # of that chance, between walls at most two slots apart, so that one can get by


def debris(walls: Walls, window: Window, slot: float) -> Floats:
    """For each slot, from 0 in the open to 1 in a corner."""
    wall = walls.slots(window.grown(DRIFT), slot)
    down, low = _nearest(wall[:, DRIFT:-DRIFT])
    across, narrow = _nearest(wall[DRIFT:-DRIFT].T)
    chance: Floats = _CHANCE[across.T, down] * np.where(low | narrow.T, _IN_A_PASSAGE, 1.0)
    return chance


def _nearest(wall: Bools) -> tuple[Indices, Bools]:
    """Up or down from each inner row: the free slots before a wall, and whether it is a passage."""
    above = (~wall[1:-3]).astype(np.intp) * (2 - wall[:-4].astype(np.intp))
    below = (~wall[3:-1]).astype(np.intp) * (2 - wall[4:].astype(np.intp))
    return np.minimum(above, below), above + below <= 1
