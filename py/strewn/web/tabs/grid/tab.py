"""The smart grid: turn cells on and off, and see why each has its shape."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from strewn.api.results import Result
from strewn.core.smartgrid import Rules, masks_of
from strewn.core.smartgrid.masks import Masks
from strewn.picture.grid import grid_picture
from strewn.picture.ground import lattice
from strewn.picture.model import Picture, Rect
from strewn.picture.palettes import PALETTES
from strewn.recipe import cells as cell_rows
from strewn.recipe.model import Recipe
from strewn.web import markup
from strewn.web.camera import Point
from strewn.web.dom import by_id, data
from strewn.web.overlay import Overlay
from strewn.web.rects import Cell, cell_at, cells_between
from strewn.web.tabs.base import PAN, Hand, Mode, Tab
from strewn.web.tabs.grid import inspector

if TYPE_CHECKING:
    from strewn.web.app import App

_BRUSH = Mode("brush", "Turn cells on and off", "b", "Click or drag to turn cells on and off.")
_CELLS_A_PIECE = 12_000


class GridTab(Tab):
    """Strokes edit a working copy of the cells, which enters the recipe when they end."""

    def __init__(self, app: "App", recipe: Recipe) -> None:
        super().__init__(app, recipe)
        self._cells = cell_rows.to_array(recipe["cells"])
        self._last: Cell = (0, 0)
        self._turning_on = True
        self._inspected: tuple[int | None, bool] | None = None

    def make_hands(self) -> list[Hand]:
        brush = Hand()
        brush.mode = _BRUSH
        return [brush, Hand()]

    def bar(self) -> str:
        clear = markup.button("clear", "Clear", symbol="trash", tip="Turn every cell off")
        return f'<div id="working" class="working"></div>{clear}'

    def extras(self) -> Mapping[str, str]:
        return {"Shapes": '<div id="sheet" class="sheet"></div>'}

    def update(self, changed: set[str], *, afresh: bool) -> None:
        if changed - {"cells"}:
            by_id("sheet").innerHTML = inspector.sheet(self.recipe)
            self._inspected = None
            self.surface.invalidate()
        self._take_cells()

    def finished(self, result: Result) -> None:
        rows, columns = self._cells.shape
        self.describe(f"{np.count_nonzero(self._cells):,} of {columns:,} \u00d7 {rows:,} cells are on")

    @property
    def frame(self) -> Rect:
        return Rect(0, 0, self._cells.shape[1], self._cells.shape[0])

    @property
    def scales(self) -> tuple[float, float]:
        return math.inf, 200

    def picture(self, area: Rect, scale: float) -> Picture:
        near = area.overlap(self.frame) or Rect(0, 0, 1, 1)
        x, y = math.floor(near.x), math.floor(near.y)
        tiles = grid_picture(
            self.recipe, self._masks(x, y, math.ceil(near.right), math.ceil(near.bottom)), x, y
        )
        lines = lattice("cells", 1, PALETTES[self.recipe["palette"]].tone(0.09), near, scale)
        return replace(tiles, layers=(lines, *tiles.layers))

    def piece_area(self, scale: float) -> float:
        return _CELLS_A_PIECE

    def mark(self, overlay: Overlay) -> None:
        cell = cell_at(self.pointer) if self.pointer else None
        if cell is None or not self._holds(cell):
            self._inspect(None, on=False)
            return
        x, y = cell
        around = np.pad(self._cells[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2], ((y == 0, 0), (x == 0, 0)))
        around[1, 1] = True
        mask = int(masks_of(around, Rules())[1, 1])
        inspector.mark(overlay, cell, mask)
        overlay.rect(Rect(x, y, 1, 1), "cursor")
        self._inspect(mask, on=bool(self._cells[y, x]))

    def press(self, at: Point) -> bool:
        x, y = self._last = cell_at(at)
        if self.mode is PAN or not self._holds(self._last):
            return False
        self._turning_on = not self._cells[y, x]
        self.drag(at)
        return True

    def drag(self, at: Point) -> None:
        walk = cells_between(self._last, cell_at(at))
        self._last = walk[-1]
        if inside := [cell for cell in walk if self._holds(cell)]:
            xs, ys = np.array(inside, dtype=np.intp).T
            self._cells[ys, xs] = self._turning_on
            self._invalidate(xs, ys)

    def release(self) -> None:
        rows = zip(self.recipe["cells"], cell_rows.to_rows(self._cells), strict=True)
        # Unchanged rows stay the same objects, so steps of undo share them.
        self.app.change({"cells": [old if old == new else new for old, new in rows]})

    def abandon(self) -> None:
        self._take_cells()

    def act(self, action: str, value: str) -> None:
        if action == "clear":
            self.app.change({"cells": np.zeros_like(self._cells)})

    def _holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._cells.shape[1] and 0 <= cell[1] < self._cells.shape[0]

    def _masks(self, x: int, y: int, right: int, bottom: int) -> Masks:
        left, top = max(x - 1, 0), max(y - 1, 0)
        masks = masks_of(self._cells[top : bottom + 1, left : right + 1], Rules())
        return masks[y - top : bottom - top, x - left : right - left]

    def _take_cells(self) -> None:
        """Make the working copy the recipe's, and repaint where they differed."""
        before, self._cells = self._cells, cell_rows.to_array(self.recipe["cells"])
        if before.shape != self._cells.shape:
            self.surface.invalidate()
        elif (differing := before != self._cells).any():
            self._invalidate(np.flatnonzero(differing.any(axis=0)), np.flatnonzero(differing.any(axis=1)))

    def _invalidate(self, xs: np.ndarray, ys: np.ndarray) -> None:
        x, y = int(xs.min()), int(ys.min())
        self.surface.invalidate(Rect(x, y, int(xs.max()) + 1 - x, int(ys.max()) + 1 - y).grown(1))
        self.app.runner.wake()

    def _inspect(self, mask: int | None, *, on: bool) -> None:
        if (mask, on) != self._inspected:
            self._inspected = (mask, on)
            by_id("working").innerHTML = inspector.working(mask, on=on)
            for shape in by_id("sheet").children:
                shape.classList.toggle("chosen", data(shape, "mask") == str(mask))


TAB = GridTab
