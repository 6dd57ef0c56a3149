"""The comparison with uniform random placement, for any view."""

import math
from dataclasses import replace

import numpy as np

from strewn.core.flotsam import Objects
from strewn.picture.model import Rect

_MOST_COPIES = 16


def repeated(objects: Objects, frame: Rect, area: Rect) -> Objects:
    """The objects in `area`, when those of `frame` are repeated like tiles in every direction."""
    copies = []
    for dy in _offsets(area.y - frame.y, area.bottom - frame.y, frame.height):
        for dx in _offsets(area.x - frame.x, area.right - frame.x, frame.width):
            x, y = objects.x + dx, objects.y + dy
            seen = np.flatnonzero((x > area.x) & (x < area.right) & (y > area.y) & (y < area.bottom))
            copies.append(replace(objects.take(seen), x=x[seen], y=y[seen]))
    return Objects.merge(copies)


def _offsets(low: float, high: float, period: float) -> list[float]:
    first, last = math.floor(low / period), math.floor(high / period)
    first = max(first, (first + last - _MOST_COPIES) // 2 + 1)
    return [number * period for number in range(first, min(last + 1, first + _MOST_COPIES))]
