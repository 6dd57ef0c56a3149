"""Tile art: a module for each style. A tile spans 0 to 1."""

from collections.abc import Callable, Mapping

from strewn.picture.model import Sprite
from strewn.picture.palettes import Palette
from strewn.picture.tiles import pipes

STYLES: Mapping[str, Callable[[int, Palette], Sprite]] = {"pipes": pipes.tile}
"""Each draws the tile for a mask."""
