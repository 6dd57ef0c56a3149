"""Neighbour masks for a whole grid at once."""

import numpy as np
from numpy.typing import NDArray

from strewn.core.arrays import Bools

Masks = NDArray[np.int16]


def edge_masks(cells: Bools) -> Masks:
    """The bits north, west, south, east of each cell that is on, and -1 for the rest."""
    padded = np.pad(cells, 1).view(np.uint8)
    north, south = padded[:-2, 1:-1], padded[2:, 1:-1]
    west, east = padded[1:-1, :-2], padded[1:-1, 2:]
    masks = north * np.uint8(8) + west * np.uint8(4) + south * np.uint8(2) + east
    shapes: Masks = ((masks + np.uint8(1)) * cells.view(np.uint8)).astype(np.int16) - np.int16(1)
    return shapes
