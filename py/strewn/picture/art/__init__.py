"""Kit art: a module for each kit, seen from above, in slots, and inside each asset's footprint."""

from collections.abc import Callable, Mapping

from strewn.core.flotsam import Asset
from strewn.picture.art import boxes
from strewn.picture.model import Shape
from strewn.picture.palettes import Palette

Artist = Callable[[Asset, Palette, str], tuple[Shape, ...]]
"""Draws an asset about the origin, in the given colour of the palette."""

ARTISTS: Mapping[str, Artist] = {"boxes": boxes.draw}
