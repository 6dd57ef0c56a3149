"""Cargo: a braced crate, a taped carton, a plank, a strapped case and a small cube."""

from strewn.core.flotsam import Asset
from strewn.picture.model import Shape
from strewn.picture.palettes import Palette
from strewn.picture.paths import box, circle, path, polygon

_EDGE = 0.026


def draw(asset: Asset, palette: Palette, colour: str) -> tuple[Shape, ...]:
    """The asset's lid, and what is on it."""
    w, h = (half - _EDGE / 2 for half in asset.half_size)
    corner, details = _DESIGNS.get(asset.name, _DESIGNS["cube"])
    lid = Shape(box(w, h, corner), fill=colour, stroke=palette.shaded(colour, 0.55), width=_EDGE)
    return lid, *details(w - _EDGE / 2, h - _EDGE / 2, palette, colour)


def _crate(w: float, h: float, palette: Palette, colour: str) -> tuple[Shape, ...]:
    a, b, brace = w - 0.075, h - 0.075, 0.06
    # The four wells that the frame and its cross-brace leave.
    wells = [polygon([(brace - a, s * b), (a - brace, s * b), (0, s * brace)]) for s in (-1, 1)]
    wells += [polygon([(s * a, brace - b), (s * a, b - brace), (s * brace, 0)]) for s in (-1, 1)]
    return (Shape(" ".join(wells), fill=palette.shaded(colour, 0.36)),)


def _carton(w: float, h: float, palette: Palette, colour: str) -> tuple[Shape, ...]:
    flap = polygon([(-w, 0), (w, 0), (w, h), (-w, h)])
    return Shape(flap, fill=palette.shaded(colour, 0.13)), Shape(box(w, 0.05), fill=palette.lit(colour, 0.62))


def _plank(w: float, h: float, palette: Palette, colour: str) -> tuple[Shape, ...]:
    grain = path("M", -0.28, -0.025, "H", 0.1, "M", -0.04, 0.028, "H", 0.28)
    nails = path(circle(0.07 - w, 0, 0.022), circle(w - 0.07, 0, 0.022))
    return (
        Shape(grain, stroke=palette.lit(colour, 0.45), width=0.02),
        Shape(nails, fill=palette.shaded(colour, 0.55)),
    )


def _case(w: float, h: float, palette: Palette, colour: str) -> tuple[Shape, ...]:
    straps = path(box(0.04, h, x=-0.23), box(0.04, h, x=0.23))
    return (
        Shape(straps, fill=palette.shaded(colour, 0.42)),
        Shape(box(0.1, 0.065, 0.02), fill=palette.lit(colour, 0.7)),
    )


def _cube(w: float, h: float, palette: Palette, colour: str) -> tuple[Shape, ...]:
    return (Shape(box(w / 2, h / 2, 0.015), fill=palette.lit(colour, 0.5)),)


_DESIGNS = {
    "crate": (0.025, _crate),
    "carton": (0.012, _carton),
    "plank": (0.015, _plank),
    "case": (0.08, _case),
    "cube": (0.035, _cube),
}
