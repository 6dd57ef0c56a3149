"""Circles coloured by family: all that lean, through their neighbours, on the same first circle."""

from functools import lru_cache

import numpy as np

from strewn.core.arrays import Indices
from strewn.core.filling import Circles
from strewn.picture import model
from strewn.picture.model import Layer, Lines, Picture, Rect
from strewn.picture.palettes import PALETTES, Palette, blend
from strewn.recipe.model import Recipe

_FADES = (0.0, 0.1, 0.2, 0.28)  # each generation is paler, up to the last of these


def fill_picture(recipe: Recipe, circles: Circles, shown: Indices | slice | None = None) -> Picture:
    """The circles, or those that `shown` picks. A circle's look depends on earlier circles alone."""
    palette, outlined = PALETTES[recipe["palette"]], recipe["style"] == "outlined"
    frame = Rect(0, 0, float(recipe["width"]), float(recipe["height"]))
    longer = max(frame.width, frame.height)
    if shown is None or isinstance(shown, slice):
        shown = np.arange(*(shown or slice(None)).indices(len(circles)), dtype=np.intp)
    founder, generation = _ancestry(circles, shown)
    family = founder % len(palette.colours)
    x, y = circles.x[shown], circles.y[shown]
    pen = min(max(0.45 * recipe["min_radius"], longer / 1600), longer / 600)
    if outlined:
        discs = model.Circles("circles", _inked(palette, 0.25), family, x, y, circles.r[shown], pen)
    else:
        pick = family * len(_FADES) + np.minimum(generation, len(_FADES) - 1)
        discs = model.Circles("circles", _faded(palette), pick, x, y, circles.r[shown])
    layers: list[Layer] = [discs]
    if recipe["lines"]:
        linked = generation > 0
        to = circles.neighbour[shown][linked].astype(np.intp)
        ends = np.column_stack([x[linked], y[linked], circles.x[to], circles.y[to]])
        layers.append(Lines("lines", _line_colours(palette, outlined), family[linked], ends, pen * 0.8))
    scale = max(1, round(1920 / longer)) if longer <= 4096 else 4096 / longer
    return Picture(frame, palette.ground, tuple(layers), scale)


def _ancestry(circles: Circles, shown: Indices) -> tuple[Indices, Indices]:
    """The end of each circle's chain of neighbours, and the number of steps to it."""
    founder = np.array(shown, dtype=np.intp)
    generation = np.zeros(len(founder), dtype=np.intp)
    climbing = np.flatnonzero(circles.neighbour[founder] >= 0)
    while len(climbing):
        founder[climbing] = circles.neighbour[founder[climbing]]
        generation[climbing] += 1
        climbing = climbing[circles.neighbour[founder[climbing]] >= 0]
    return founder, generation


@lru_cache(maxsize=16)
def _faded(palette: Palette) -> tuple[str, ...]:
    return tuple(palette.lit(colour, fade) for colour in palette.colours for fade in _FADES)


@lru_cache(maxsize=32)
def _inked(palette: Palette, share: float) -> tuple[str, ...]:
    return tuple(blend(colour, palette.ink, share) for colour in palette.colours)


@lru_cache(maxsize=16)
def _line_colours(palette: Palette, outlined: bool) -> tuple[str, ...]:
    if outlined:
        return _inked(palette, 0.6)
    if palette.dark:
        return tuple(palette.shaded(colour, 0.55) for colour in palette.colours)
    return tuple(palette.lit(colour, 0.8) for colour in palette.colours)
