"""Plain random placement, to compare flotsam with."""

from dataclasses import replace

import numpy as np

from strewn.core.flotsam.objects import Objects
from strewn.core.hashing import draw, text_key


def shuffled(objects: Objects, x: float, y: float, width: float, height: float, seed: int) -> Objects:
    """The same solids at uniform random positions in a rectangle, in draw order. They may overlap.

    Footing and greebles go along with their solid.
    """
    keys = objects.key + np.uint64(text_key(f"{seed}/uniform"))
    to_x, to_y = x + draw(keys, 0) * width, y + draw(keys, 1) * height
    moved_x, moved_y = to_x + (objects.x - objects.anchor_x), to_y + (objects.y - objects.anchor_y)
    return Objects.merge([replace(objects, x=moved_x, y=moved_y, anchor_x=to_x, anchor_y=to_y)])
