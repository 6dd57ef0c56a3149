"""Tile sheets drawn with Pillow from the layouts' tables, and the real ones in ../shared."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from strewn.core.tilesheets.layouts import LAYOUTS

SHARED = Path(__file__).parents[3] / "shared"
REAL = {
    "godot3_3x3_minimal.png": ("godot-blob", 16),
    "wangblob.png": ("wang-blob", 32),
    "godot3_3x3_16_tiles.png": ("godot-edge", 16),
    "godot3_2x2.png": ("dual-grid", 16),
}
_CELLS = {
    "edge": {8: (1, 0), 4: (0, 1), 2: (1, 2), 1: (2, 1)},
    "blob": {1: (1, 0), 2: (2, 0), 4: (2, 1), 8: (2, 2), 16: (1, 2), 32: (0, 2), 64: (0, 1), 128: (0, 0)},
    "corner": {1: (1, 0), 2: (1, 1), 4: (0, 1), 8: (0, 0)},
}


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is absent")
    return SHARED / name


def drawn_tile(scheme, mask, size, ground):
    """Green terrain with a dark shore."""
    width, height = size
    if scheme == "corner":
        xs, ys = ((0, side // 2, side) for side in size)
    else:
        xs, ys = ((0, side // 5, side - side // 5, side) for side in size)
    land = Image.new("L", size)
    for x, y in [cell for bit, cell in _CELLS[scheme].items() if mask & bit] + [(1, 1)] * (
        scheme != "corner"
    ):
        ImageDraw.Draw(land).rectangle((xs[x], ys[y], xs[x + 1] - 1, ys[y + 1] - 1), fill=255)
    tile = Image.new("RGBA", (width, height), ground)
    tile.paste((60, 50, 40, 255), mask=land)
    tile.paste((110, 170, 80, 255), mask=land.filter(ImageFilter.MinFilter(3)))
    return np.array(tile)


def drawn_sheet(name, size=(16, 16), margin=0, spacing=0, *, opaque=False, grain=0):
    layout, (width, height) = LAYOUTS[name], size
    across, down = (
        2 * margin + count * (side + spacing) - spacing
        for count, side in zip(layout.shape, size, strict=True)
    )
    sheet = np.full((down, across, 4), (255, 0, 255, 255) if opaque else 0, dtype=np.uint8)
    random = np.random.default_rng(1)
    for (column, row), mask in layout.cells.items():
        tile = drawn_tile(layout.scheme, mask, size, (70, 130, 200, 255) if opaque else (0, 0, 0, 0))
        tile[..., :3] += random.integers(0, grain + 1, (height, width, 1), dtype=np.uint8) * (
            tile[..., 3:] > 0
        )
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
        sheet[y : y + height, x : x + width] = tile
    return sheet


def saved(pixels, path):
    Image.fromarray(pixels).save(path)
    return path


def opened(path):
    return np.asarray(Image.open(path).convert("RGBA"))
