"""Scattered objects as flat arrays, and the one order in which they are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strewn.core.arrays import Bools, Bytes, Floats, Indices, Ints
from strewn.core.flotsam.window import Window

ROLES = ("prop", "placed", "barnacle", "footing", "greeble")


@dataclass(frozen=True, eq=False)
class Objects:
    """One entry in each array for each object. Lengths are in units."""

    i: Ints  # the slot that the object belongs to
    j: Ints
    kind: Indices  # into the kit's assets
    role: Bytes  # into ROLES
    x: Floats
    y: Floats
    rotation: Floats  # degrees, clockwise
    scale: Floats  # of the asset, not counting the size of a slot
    height: Floats
    half_width: Floats  # scaled, not turned; both are the radius for a circle
    half_height: Floats
    round: Bools
    variation: Floats  # in [0, 1), for colour

    def __len__(self) -> int:
        return len(self.x)

    def ids(self) -> list[str]:
        """Names that depend on nothing but the object's slot, so edits elsewhere leave them alone."""
        return [f"{i},{j}" for i, j in zip(self.i.tolist(), self.j.tolist(), strict=True)]

    def parents(self) -> list[str | None]:
        """The id of the object that each one is attached to. Props stand alone."""
        return [None] * len(self)

    def take(self, which: Bools | Indices | Ints) -> "Objects":
        """The objects chosen by a mask or by indices."""
        indices = np.flatnonzero(which) if which.dtype == np.bool_ else which.astype(np.intp, copy=False)
        return Objects(*(getattr(self, name)[indices] for name in _COLUMNS))

    def inside(self, window: Window) -> Bools:
        """Which objects belong to the window's slots."""
        return (self.i >= window.i0) & (self.i < window.i1) & (self.j >= window.j0) & (self.j < window.j1)

    def within(self, window: Window) -> "Objects":
        return self.take(self.inside(window))

    @staticmethod
    def empty() -> "Objects":
        return Objects(*(np.empty(0, dtype=_DTYPES.get(name, np.float64)) for name in _COLUMNS))

    @staticmethod
    def merge(parts: Sequence["Objects"]) -> "Objects":
        """Disjoint parts, given in any order, as one set in draw order."""
        if not parts:
            return Objects.empty()

        def joined(name: str) -> NDArray[Any]:
            return np.concatenate([getattr(part, name) for part in parts])

        order = _draw_order(joined("y"), joined("i"), joined("j"))
        return Objects(*(joined(name)[order] for name in _COLUMNS))


_COLUMNS = tuple(field.name for field in fields(Objects))
_DTYPES: dict[str, type] = {
    "i": np.int64,
    "j": np.int64,
    "kind": np.intp,
    "role": np.uint8,
    "round": np.bool_,
}


def _draw_order(y: Floats, i: Ints, j: Ints) -> Indices:
    """By y, then column, then row: a total order that no window has a say in."""
    order = np.argsort(y, kind="stable")
    sorted_y, sorted_i = y[order], i[order]
    # Parts usually come in reading order, which settles the ties and saves two sorts.
    if ((sorted_y[1:] == sorted_y[:-1]) & (sorted_i[1:] <= sorted_i[:-1])).any():
        return np.lexsort((j, i, y))
    return order
