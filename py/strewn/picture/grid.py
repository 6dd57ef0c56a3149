"""A smart grid as tiles."""

from functools import lru_cache

import numpy as np

from strewn.core.arrays import Bytes
from strewn.core.smartgrid.masks import MASKS, Masks
from strewn.picture.model import Picture, Raster, Rect, Tiles
from strewn.picture.palettes import PALETTES, channels
from strewn.picture.tiles import pipes
from strewn.picture.tileset import TileSet
from strewn.recipe.model import Recipe

_MOST_PIXELS = 4096  # along an export's longer side


def tile_set(recipe: Recipe) -> TileSet:
    """The recipe's own tiles if it has them, or else those of its scheme, style and palette."""
    return _own(recipe) or _built_in(recipe["style"], recipe["scheme"], recipe["palette"])


def uses_palette(recipe: Recipe) -> bool:
    """Whether the palette changes the picture."""
    return True


def grid_picture(recipe: Recipe, masks: Masks, x: int = 0, y: int = 0) -> Picture:
    """A block of tiles whose top left tile is (x, y)."""
    tiles, frame = tile_set(recipe), _frame(recipe, masks, x, y)
    # Whole pixels to a tile keep every tile of an export alike.
    scale = max(min(tiles.size[0], _MOST_PIXELS // max(*masks.shape, 1)), 1)
    layer = Tiles("tiles", tiles.sprites, tiles.pick(masks, recipe["seed"], x, y), frame.x, frame.y)
    return Picture(frame, tiles.ground, (layer,), scale)


def far_picture(recipe: Recipe, masks: Masks, x: int = 0, y: int = 0) -> Picture:
    """The same block with one pixel to a tile, for when tiles are too small to make out."""
    tiles, frame = tile_set(recipe), _frame(recipe, masks, x, y)
    pixels = _far_colours(tiles, recipe["palette"]).take(masks.astype(np.intp) + 1, axis=0)
    return Picture(frame, tiles.ground, (Raster("tiles", pixels, frame),))


def _frame(recipe: Recipe, masks: Masks, x: int, y: int) -> Rect:
    shift = 0.5 if recipe["scheme"] == "corner" else 0
    return Rect(x - shift, y - shift, masks.shape[1], masks.shape[0])


def _own(recipe: Recipe) -> TileSet | None:
    if not recipe["tileset"]:
        return None
    from strewn.picture.own_tiles import own_tile_set

    return own_tile_set(recipe)


@lru_cache(maxsize=32)
def _built_in(style: str, scheme: str, palette: str) -> TileSet:
    sprites = tuple(pipes.tile(mask % 16, PALETTES[palette]) for mask in MASKS[scheme])
    return TileSet(style, scheme, sprites, MASKS[scheme], PALETTES[palette].ground)


def _far_colours(tiles: TileSet, palette: str) -> Bytes:
    table = np.full((257, 4), (*channels(PALETTES[palette].colours[0]), 255), dtype=np.uint8)
    table[: 2 if tiles.scheme == "corner" else 1] = (*channels(PALETTES[palette].ground), 255)
    return table
