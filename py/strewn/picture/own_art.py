"""The sprites of a user's own kit."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from strewn.picture.model import Rect, Sprite
from strewn.recipe.bitmaps import read_bitmap
from strewn.recipe.kits.inline import OwnKit, image_of
from strewn.recipe.model import Recipe

_NONE: Mapping[str, Sprite] = MappingProxyType({})


def own_sprites(recipe: Recipe) -> Mapping[str, Sprite]:
    """Images by asset name, in slots, about the footprint's centre. Missing images are left out."""
    if isinstance(recipe["kit"], str) or not recipe["art"]:
        return _NONE
    return _sprites(recipe["kit"], tuple(recipe["art"].items()))


@lru_cache(maxsize=8)
def _sprites(kit: OwnKit, stored: tuple[tuple[str, str], ...]) -> Mapping[str, Sprite]:
    art = dict(stored)
    return {
        asset["name"]: _sprite(asset["name"], asset["art"]["box"], art[image], crisp=asset["art"]["crisp"])
        for asset in kit["assets"]
        if (image := image_of(asset)) and image in art
    }


@lru_cache(maxsize=512)
def _sprite(name: str, box: tuple[float, ...], uri: str, *, crisp: bool) -> Sprite:
    """Cached by itself, so that editing one asset leaves the painter's copies of the others in use."""
    return Sprite(name, Rect(*box), (), read_bitmap(uri), crisp)
