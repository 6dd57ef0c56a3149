"""A smart grid as tiles."""

from functools import lru_cache

from strewn.core.smartgrid.masks import Masks
from strewn.picture.model import Picture, Rect, Sprite, Tiles
from strewn.picture.palettes import PALETTES
from strewn.picture.tiles import STYLES
from strewn.recipe.model import Recipe


def grid_picture(recipe: Recipe, masks: Masks, x: int = 0, y: int = 0) -> Picture:
    """A block of masks whose top left cell is (x, y)."""
    rows, columns = masks.shape
    longer = max(rows, columns, 1)
    # Whole pixels to a cell keep every tile of an export alike.
    scale = max(min(2048 // longer, 64), min(4096 // longer, 16), 1)
    tiles = Tiles("tiles", tile_sprites(recipe), masks, x, y)
    return Picture(Rect(x, y, columns, rows), PALETTES[recipe["palette"]].ground, (tiles,), scale)


def tile_sprites(recipe: Recipe) -> tuple[Sprite, ...]:
    """The sixteen tiles, by mask."""
    return _sprites(recipe["style"], recipe["palette"])


@lru_cache(maxsize=32)
def _sprites(style: str, palette: str) -> tuple[Sprite, ...]:
    return tuple(STYLES[style](mask, PALETTES[palette]) for mask in range(16))
