"""Why a cell has its shape: its neighbours, their sum, and its place on the sheet."""

from urllib.parse import quote

import numpy as np

from strewn.formats.svg import to_svg
from strewn.picture.grid import grid_picture
from strewn.picture.model import Rect
from strewn.recipe.model import Recipe
from strewn.web.overlay import Overlay
from strewn.web.rects import Cell

_SIDES = (("North", 8, 0, -1), ("West", 4, -1, 0), ("South", 2, 0, 1), ("East", 1, 1, 0))
_LEGIBLE_CELL = 16


def sheet(recipe: Recipe) -> str:
    """The sixteen shapes, numbered."""
    tiles = (to_svg(grid_picture(recipe, np.array([[mask]], dtype=np.int16))) for mask in range(16))
    return "".join(
        f'<div data-mask="{mask}"><img alt="" src="data:image/svg+xml,{quote(svg)}"><span>{mask}</span></div>'
        for mask, svg in enumerate(tiles)
    )


def working(mask: int | None, *, on: bool) -> str:
    """The four bits and their sum."""
    if mask is None:
        return "<p>Point at a cell to see how its neighbours choose its shape.</p>"
    bits = "".join(
        f'<span class="bit{" set" * bool(mask & bit)}">'
        f"<small>{side}</small><b>{int(bool(mask & bit))}</b></span>"
        for side, bit, _, _ in _SIDES
    )
    note = "" if on else "<small>if turned on</small>"
    return f'{bits}<span class="sum"><b>{mask:04b} = {mask}</b>{note}</span>'


def mark(overlay: Overlay, cell: Cell, mask: int) -> None:
    """Outline the four neighbours, each with its bit."""
    for _, bit, dx, dy in _SIDES:
        x, y = cell[0] + dx, cell[1] + dy
        state = "set" if mask & bit else "unset"
        overlay.rect(Rect(x, y, 1, 1).grown(-0.06), f"side {state}")
        if overlay.scale >= _LEGIBLE_CELL:
            overlay.text(x + 0.5, y + 0.5, "1" if mask & bit else "0", f"digit {state}")
