"""Plain random placement, to compare flotsam with."""

from dataclasses import replace

from strewn.core.flotsam.objects import Objects
from strewn.core.hashing import draw, slot_keys


def shuffled(objects: Objects, x: float, y: float, width: float, height: float, seed: int) -> Objects:
    """The same objects at uniform random positions in a rectangle, in draw order. They may overlap."""
    keys = slot_keys(seed, "uniform", objects.i, objects.j)
    return Objects.merge([replace(objects, x=x + draw(keys, 0) * width, y=y + draw(keys, 1) * height)])
