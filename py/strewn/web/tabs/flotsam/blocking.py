"""Painting slots full, and free again, as edits to the recipe's list of rectangles."""

from collections.abc import Iterable, Sequence

from strewn.picture.model import Rect
from strewn.web.rects import Cell, covering, without

_SLIVER = 1e-5


def blocked_with(blocked: Sequence[Sequence[float]], slots: Iterable[Cell], slot: float) -> list[Rect]:
    """The rectangles, and others that make these slots full."""
    painted = set(slots)
    # Where multiples of the slot are rounded, an exact edge could spill into the next slot.
    inset = 0 if (slot * 1024) % 1 == 0 else slot * _SLIVER / 10
    added = [_in_units(rect, slot).grown(-inset) for rect in covering(painted)]
    kept = [Rect(*rect) for rect in blocked]
    return kept + [new for new in added if not any(old.overlap(new) == new for old in kept)]


def blocked_without(blocked: Sequence[Sequence[float]], slots: Iterable[Cell], slot: float) -> list[Rect]:
    """The rectangles, cut away from these slots."""
    rects = [Rect(*rect) for rect in blocked]
    margin = 0 if (slot * 1024) % 1 == 0 else slot * _SLIVER / 10
    for hole in covering(slots):
        area = _in_units(hole, slot).grown(margin)
        rects = [
            part
            for rect in rects
            for part in without(rect, area)
            if part is rect or min(part.width, part.height) > slot * _SLIVER
        ]
    return rects


def _in_units(rect: Rect, slot: float) -> Rect:
    return Rect(*(side * slot for side in rect))
