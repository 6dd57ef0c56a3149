"""Circles as layers named circles, lines and outline, in each style."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from strewn.core.arrays import Floats, Indices
from strewn.core.filling import Circles
from strewn.picture import model
from strewn.picture.fill import pens
from strewn.picture.fill.colouring import Paint, paint_of, size_share
from strewn.picture.fill.edge import draws_edge, edge_layers
from strewn.picture.model import Layer, Lines, Picture, Rect
from strewn.picture.palettes import PALETTES, Palette, blend
from strewn.recipe.model import Recipe

MOST_RINGS = 12
_TAPER = (0.6, 0.85, 1.2, 1.7, 2.3, 3.1, 4.2)  # branch widths in pens, from the smallest circles up


def draws_lines(recipe: Recipe) -> bool:
    """Whether the picture has neighbour lines."""
    return bool(recipe["lines"] or recipe["style"] == "lines")


def fill_picture(
    recipe: Recipe, circles: Circles, shown: Indices | slice | None = None, *, backdrop: bool = True
) -> Picture:
    """The circles, or those that `shown` picks. A circle's look depends on earlier circles alone.

    Without `backdrop` the edge is left out, for painting over a picture that already has it.
    """
    if shown is None or isinstance(shown, slice):
        shown = np.arange(*(shown or slice(None)).indices(len(circles)), dtype=np.intp)
    drawing = _Drawing(recipe, circles, shown, _paint(recipe, circles, shown), pens.pen_width(recipe))
    layers: list[Layer] = [] if recipe["style"] == "lines" else [drawing.discs()]
    if draws_lines(recipe):
        layers += drawing.lines()
    if backdrop and draws_edge(recipe):
        colour = pens.OUTLINE_PEN if recipe["plot"] else drawing.palette.tone(0.45)
        layers += edge_layers(recipe, colour, drawing.pen)
    frame = Rect(0, 0, float(recipe["width"]), float(recipe["height"]))
    ground = pens.PAPER if recipe["plot"] else drawing.palette.ground
    return Picture(frame, ground, tuple(layers), pens.export_scale(recipe))


def _paint(recipe: Recipe, circles: Circles, shown: Indices) -> Paint:
    by_colour = recipe["layers"] == "colours"
    if recipe["plot"] and not by_colour:
        return Paint((pens.CIRCLE_PEN,), np.zeros(len(shown), dtype=np.intp))
    paint = paint_of(recipe, circles, shown, pure=by_colour)
    return paint._replace(colours=pens.inks(paint.colours)) if recipe["plot"] else paint


@dataclass(frozen=True, eq=False)
class _Drawing:
    recipe: Recipe
    circles: Circles
    shown: Indices
    paint: Paint
    pen: float

    @property
    def palette(self) -> Palette:
        return PALETTES[self.recipe["palette"]]

    @property
    def by_pen(self) -> bool:
        """Whether every colour costs a pen or a layer, so that none may be mixed."""
        return bool(self.recipe["plot"] or self.recipe["layers"] == "colours")

    def discs(self) -> model.Circles:
        (colours, pick), style = self.paint, self.recipe["style"]
        x, y, r = (column[self.shown] for column in (self.circles.x, self.circles.y, self.circles.r))
        stroked = self.recipe["plot"] or style == "outlined" or (style == "rings" and self.by_pen)
        if style == "rings":
            owner, depth, r = self._rings(r)
            x, y, pick = x[owner], y[owner], pick[owner]
            if not stroked:
                colours, pick = _banded(self.palette, colours), pick * 4 + depth % 4
        elif stroked and not self.by_pen:
            colours = _towards(colours, self.palette.ink, 0.2)
        return model.Circles("circles", colours, pick, x, y, r, self.pen if stroked else 0)

    def _rings(self, r: Floats) -> tuple[Indices, Indices, Floats]:
        """Each ring's circle, its number from the outside, and its radius. Rings keep the gap too."""
        closest = max(self.pen * 3.2, self.recipe["gap"] * 1.02)
        count = np.clip(r / closest + 0.25, 1, MOST_RINGS).astype(np.intp)
        owner = np.repeat(np.arange(len(r), dtype=np.intp), count)
        depth = np.arange(len(owner), dtype=np.intp) - (np.cumsum(count) - count)[owner]
        return owner, depth, r[owner] - depth * np.maximum(r / count, closest)[owner]

    def lines(self) -> list[Lines]:
        circles, style = self.circles, self.recipe["style"]
        linked = circles.neighbour[self.shown] >= 0
        own = self.shown[linked]
        to = circles.neighbour[own].astype(np.intp)
        ends = np.column_stack([circles.x[own], circles.y[own], circles.x[to], circles.y[to]])
        colours, pick = self._line_colours(), self.paint.pick[linked]
        if self.recipe["plot"] or style != "lines":
            thinner = not self.recipe["plot"] and not self.recipe["pen"]
            return [Lines("lines", colours, pick, ends, self.pen * (0.8 if thinner else 1))]
        weight = np.rint(size_share(self.recipe, circles.r[own]) * (len(_TAPER) - 1))
        return [
            Lines("lines", colours, pick[weight == step], ends[weight == step], self.pen * width)
            for step, width in enumerate(_TAPER)
        ]

    def _line_colours(self) -> tuple[str, ...]:
        colours, palette, style = self.paint.colours, self.palette, self.recipe["style"]
        if style == "lines":
            return colours
        if self.recipe["plot"]:
            return colours if self.recipe["layers"] == "colours" else (pens.LINE_PEN,)
        if self.by_pen:
            return (palette.ink,) * len(colours)
        if style == "outlined":
            return _towards(colours, palette.ink, 0.6)
        return _towards(colours, palette.shadow, 0.55) if palette.dark else _towards(colours, "#fffaf0", 0.8)


@lru_cache(maxsize=32)
def _towards(colours: tuple[str, ...], other: str, share: float) -> tuple[str, ...]:
    return tuple(blend(colour, other, share) for colour in colours)


@lru_cache(maxsize=16)
def _banded(palette: Palette, colours: tuple[str, ...]) -> tuple[str, ...]:
    """Four bands for each colour, from the rim inward."""
    return tuple(
        band
        for colour in colours
        for band in (colour, blend(colour, palette.ground, 0.82), colour, blend(colour, palette.ink, 0.55))
    )
