"""Cargo in the palette's colours. Its bare floor also serves kits that have no style of their own."""

from functools import cache, partial

from strewn.picture.art import nature
from strewn.picture.art.pen import Design, Pen, dark, light, rect
from strewn.picture.art.style import Art, Masonry, Style
from strewn.picture.palettes import Palette
from strewn.picture.paths import box, circle, path, polygon


def _lid(p: Pen, corner: float) -> tuple[float, float]:
    """Draw the top of a box, and give the half sizes inside its outline."""
    p.solid(p.colour, box(p.w, p.h, corner), rim=0.55)
    return p.w - p.edge / 2, p.h - p.edge / 2


def _crate(p: Pen) -> None:
    w, h = _lid(p, 0.025)
    a, b, brace = w - 0.075, h - 0.075, 0.06
    # The four wells that the frame and its cross-brace leave.
    wells = [polygon([(brace - a, s * b), (a - brace, s * b), (0, s * brace)]) for s in (-1, 1)]
    wells += [polygon([(s * a, brace - b), (s * a, b - brace), (s * brace, 0)]) for s in (-1, 1)]
    p.fill(dark(p.colour, 0.36), *wells)


def _carton(p: Pen) -> None:
    w, h = _lid(p, 0.012)
    p.fill(dark(p.colour, 0.13), rect(-w, 0, w, h))
    p.fill(light(p.colour, 0.62), box(w, h * 0.24))


def _plank(p: Pen) -> None:
    w, _ = _lid(p, 0.015)
    p.line(light(p.colour, 0.45), 0.02, path("M", -0.28, -0.025, "H", 0.1, "M", -0.04, 0.028, "H", 0.28))
    p.fill(dark(p.colour, 0.55), circle(0.07 - w, 0, 0.022), circle(w - 0.07, 0, 0.022))


def _case(p: Pen) -> None:
    _, h = _lid(p, 0.08)
    p.fill(dark(p.colour, 0.42), box(0.04, h, x=-0.23), box(0.04, h, x=0.23))
    p.fill(light(p.colour, 0.7), box(0.1, 0.065, 0.02))


def _cube(p: Pen) -> None:
    w, h = _lid(p, 0.035)
    p.fill(light(p.colour, 0.5), box(w / 2, h / 2, 0.015))


def _parcel(p: Pen) -> None:
    w, h = _lid(p, 0.02)
    p.line(light(p.colour, 0.7), 0.018, path("M", -w, 0, "H", w, "M", 0, -h, "V", h))


def _washer(p: Pen) -> None:
    p.solid(p.colour, circle(0, 0, p.r), circle(0, 0, p.r * 0.4))


def _label(p: Pen) -> None:
    p.fill(p.colour, box(p.w, p.h, 0.012))
    p.line(dark(p.colour, 0.6), 0.014, "M -.06 -.02 H .06 M -.06 .02 H .02")


def _stamp(p: Pen) -> None:
    p.line(p.colour, 0.018, circle(0, 0, p.r - 0.004))


_UPRIGHT: dict[str, Design] = {
    "crate": _crate,
    "carton": _carton,
    "plank": _plank,
    "case": _case,
    "cube": _cube,
    "parcel": _parcel,
    "tin": nature.cap,
    "packet": _carton,
}


@cache
def bare_style(palette: Palette, art: tuple[tuple[str, Art], ...] = ()) -> Style:
    """A plain floor in the palette's colours."""
    return Style(
        art=dict(art),
        ground=palette.ground,
        ink=palette.ink,
        shadow=palette.shadow,
        shadow_opacity=0.55 if palette.dark else 0.24,
        blocked=Masonry(palette.tone(0.13), palette.tone(0.34), palette.tone(0.8)),
        distant=palette.colours,
        accents=palette.colours,
    )


@cache
def style(palette: Palette) -> Style:
    """The boxes on that floor."""
    art = {name: Art(design, palette.colours, upright=True) for name, design in _UPRIGHT.items()}
    art |= {
        "washer": Art(_washer, palette.colours),
        "dust": Art(partial(nature.stain, strength=0.04), (palette.tone(0.6),)),
        "straw": Art(nature.strands, (palette.colours[3],)),
        "label": Art(_label, ("#fffaf0",)),
        "stamp": Art(_stamp, ("#fffaf0",)),
    }
    return bare_style(palette, tuple(art.items()))
