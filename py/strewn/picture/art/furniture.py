"""Things that are built: the woodwork and stonework of a dungeon."""

from strewn.picture.art import nature
from strewn.picture.art.pen import Pen, at, blade, dark, dots, light, oval, rect, spokes, stroke, turns
from strewn.picture.paths import Point, box, circle, path, polygon

IRON, GOLD, OAK = "#4b4d5e", "#edb949", "#a9743f"
_PALE = "#b9b6c0"


def flame(p: Pen, centre: Point, r: float) -> None:
    """A candle from above, `r` across its glow."""
    p.fill("#ffb648", circle(*centre, r), opacity=0.3)
    p.fill("#f3e6c8", circle(*centre, r * 0.66))
    p.fill("#ff9a2e", circle(*centre, r * 0.38))
    p.fill("#fff6b8", circle(*centre, r * 0.19))


def _boards(w: float, h: float, count: int) -> str:
    return path(*(stroke((-w, y), (w, y)) for y in (h * (2 * k / count - 1) for k in range(1, count))))


def _slab(p: Pen, w: float, h: float, bevel: float, colour: str) -> None:
    p.solid(dark(colour, 0.2), box(w, h, 0.04))
    p.fill(colour, box(w - bevel, h - bevel, 0.02))


def statue(p: Pen) -> None:
    """A winged figure on an eight-sided plinth."""
    r, marble = p.r, light(p.colour, 0.62)
    p.solid(dark(p.colour, 0.3), polygon(at(turn, r) for turn in turns(8, 0.5)))
    p.solid(dark(p.colour, 0.14), polygon(at(turn, r * 0.84) for turn in turns(8, 0.5)), rim=0.25)
    p.line(GOLD, 0.025, circle(0, 0, r * 0.68), opacity=0.55)
    for side in (-1, 1):
        for step in range(5):
            tip = at(-0.16 + step * 0.045, r * (0.74 + 0.045 * step))
            p.solid(dark(marble, 0.2 - 0.04 * step), blade((side * 0.1, 0), (side * tip[0], tip[1]), 0.19))
    p.solid("#dfe6f0", polygon([(-0.05, 0.3), (0.05, 0.3), (0.05, 0.74), (0, 0.86), (-0.05, 0.74)]))
    p.line(GOLD, 0.06, stroke((-0.15, 0.38), (0.15, 0.38)))
    p.solid(dark(marble, 0.08), oval(0, 0.08, 0.36, 0.22))
    p.solid(marble, circle(0, 0.06, 0.165))


def well(p: Pen) -> None:
    r = p.r
    p.solid(p.colour, circle(0, 0, r))
    p.line(light(p.colour, 0.2), r * 0.14, circle(0, 0, r * 0.82))
    p.line(dark(p.colour, 0.45), 0.03, spokes(p.uneven(13, 0.15), r * 0.66, r * 0.98))
    for share, colour in ((0.68, "#232838"), (0.57, "#1f5570"), (0.42, "#2a7590")):
        p.fill(colour, circle(0, 0, r * share))
    p.line("#9fe0e8", 0.02, circle(0, 0, r * 0.3), circle(0, 0, r * 0.47), opacity=0.4)
    p.solid(OAK, box(r * 0.9, 0.075, 0.03))
    p.solid(dark(OAK, 0.2), *(box(0.09, 0.19, 0.03, x * r) for x in (-0.83, 0.83)))
    p.solid("#e2c992", *(box(0.035, 0.11, 0.03, x * 0.07) for x in range(-2, 3)))


def altar(p: Pen) -> None:
    _slab(p, p.w, p.h, 0.05, dark(_PALE, 0.22))
    _slab(p, p.w - 0.15, p.h - 0.14, 0.04, _PALE)
    p.solid(p.colour, box(0.42, p.h - 0.04))
    p.line(GOLD, 0.03, *(stroke((x, 0.07 - p.h), (x, p.h - 0.07)) for x in (-0.34, 0.34)), circle(0, 0, 0.22))
    p.fill(GOLD, polygon(at(turn, 0.06 if k % 2 else 0.19) for k, turn in enumerate(turns(8))))
    for x in (-0.7, 0.7):
        p.solid(GOLD, circle(x, 0, 0.15))
        flame(p, (x, 0), 0.14)


def sarcophagus(p: Pen) -> None:
    w, h, effigy = p.w, p.h, light(p.colour, 0.42)
    _slab(p, w, h, 0.05, dark(p.colour, 0.16))
    lid = ((-0.92, 0.5), (-0.5, 0.84), (0.92, 0.56))
    p.solid(p.colour, polygon([(w * x, h * y) for x, y in lid] + [(w * x, -h * y) for x, y in lid[::-1]]))
    p.solid(effigy, "M -.58 -.2 Q -.5 -.33 -.3 -.3 L .88 -.15 V .15 L -.3 .3 Q -.5 .33 -.58 .2 Z", rim=0.35)
    p.solid(effigy, circle(-0.74, 0, 0.17), rim=0.35)
    p.line(dark(effigy, 0.3), 0.025, "M -.45 -.22 L -.2 -.2 L -.3 0 L -.2 .2 L -.45 .22")
    p.line(dark(GOLD, 0.12), 0.05, "M -.34 0 H .72 M -.1 -.13 V .13")


def table(p: Pen) -> None:
    w, h = p.w, p.h
    p.solid(p.colour, box(w, h, 0.07))
    p.fill(light(p.colour, 0.1), *(rect(0.03 - w, h * y, w - 0.03, h * (y + 0.4)) for y in (-0.6, 0.2)))
    p.line(dark(p.colour, 0.38), 0.02, _boards(w - 0.02, h, 5))
    p.solid(dark(p.colour, 0.14), *(box(0.07, h, 0.03, x) for x in (0.07 - w, w - 0.07)))
    p.fill(IRON, dots([(x, h * y / 2.5) for x in (0.07 - w, w - 0.07) for y in range(-2, 3)], 0.024))


def pillar(p: Pen) -> None:
    p.solid(dark(p.colour, 0.22), circle(0, 0, p.r))
    p.solid(p.colour, p.cloud(p.r * 0.84, 14, depth=0.08), rim=0.3)
    p.solid(light(p.colour, 0.25), circle(0, 0, p.r * 0.62), rim=0.2)
    p.line(dark(p.colour, 0.08), 0.025, circle(0, 0, p.r * 0.42))
    p.line(dark(p.colour, 0.35), 0.02, stroke(at(0, p.r * 0.6), at(0.03, p.r * 0.38), at(-0.04, p.r * 0.22)))


def brazier(p: Pen) -> None:
    p.solid(light(IRON, 0.22), circle(0, 0, p.r))
    p.fill(dark(GOLD, 0.2), dots([at(turn, p.r * 0.89) for turn in turns(8)], 0.032))
    p.fill("#6e2420", circle(0, 0, p.r * 0.78))
    for share, colour in ((0.76, "#e0482a"), (0.58, "#ff8f2e"), (0.4, "#ffd04e"), (0.2, "#fff8d0")):
        tips = (at(turn, p.r * share) for turn in p.uneven(7))
        p.fill(colour, *(blade((0, 0), tip, p.r * share * 0.42, p.r * share * 0.3) for tip in tips))
        p.fill(colour, circle(0, 0, p.r * share * 0.6))


def crate(p: Pen) -> None:
    inner = p.r * 0.76
    p.solid(p.colour, box(p.r, p.r, 0.025))
    p.solid(dark(p.colour, 0.24), box(inner, inner), rim=0.3)
    p.line(dark(p.colour, 0.5), 0.016, _boards(inner, inner, 4))
    a, b = inner, inner * 0.76
    p.solid(light(p.colour, 0.1), polygon([(-a, -a), (-b, -a), (a, b), (a, a), (b, a), (-a, -b)]), rim=0.35)
    p.fill(IRON, dots([at(turn, p.r * 1.24) for turn in turns(4, 0.5)], p.r * 0.055))


def cask(p: Pen) -> None:
    """A great barrel on its side."""
    w, h = p.w, p.h

    def staves(share: float) -> str:
        end, belly = h * 0.76 * share, h * 1.24 * share
        return path("M", -w, -end, "Q", 0, -belly, w, -end, "V", end, "Q", 0, belly, -w, end, "Z")

    p.solid(dark(p.colour, 0.2), staves(1))
    p.solid(p.colour, staves(0.68), rim=0.3)
    p.solid(light(p.colour, 0.14), staves(0.24), rim=0.3)
    hoops = ((-0.8, 0.85), (-0.42, 0.95), (0.42, 0.95), (0.8, 0.85))
    p.solid(IRON, *(box(0.035, h * share, x=w * x) for x, share in hoops), rim=0.2)
    p.fill(dark(p.colour, 0.5), circle(0, 0, 0.055))


def chest(p: Pen) -> None:
    w, h = p.w, p.h - 0.025
    p.solid(dark(p.colour, 0.15), box(w, h, 0.05))
    p.fill(light(p.colour, 0.08), box(w - 0.03, h * 0.5))
    p.line(dark(p.colour, 0.42), 0.018, _boards(w - 0.02, h, 4))
    p.solid(GOLD, *(box(0.05, h, 0.02, x * w) for x in (-0.66, 0.66)), rect(-0.09, h - 0.15, 0.09, p.h))
    p.fill(dark(GOLD, 0.7), circle(0, h - 0.06, 0.03))


def barrel(p: Pen) -> None:
    r = p.r
    p.solid(dark(p.colour, 0.15), circle(0, 0, r))
    p.line(dark(p.colour, 0.45), 0.014, spokes(turns(14), r * 0.8, r))
    p.solid(p.colour, circle(0, 0, r * 0.74))
    chords = (stroke((-r * x, r * y), (r * x, r * y)) for x, y in ((0.62, -0.37), (0.72, 0), (0.62, 0.37)))
    p.line(dark(p.colour, 0.32), 0.016, *chords)
    p.line("#8e93a6", r * 0.1, circle(0, 0, r * 0.79))


def bucket(p: Pen) -> None:
    nature.cap(p)
    p.fill("#2a7590", circle(0, 0, p.r * 0.72))
    p.line("#a9aec0", 0.026, path("M", 0, -p.r * 0.9, "Q", p.r * 0.8, 0, 0, p.r * 0.9))


def stool(p: Pen) -> None:
    nature.cap(p)
    p.fill(dark(p.colour, 0.45), dots([at(turn, p.r * 0.55) for turn in turns(3)], 0.028))


def block(p: Pen) -> None:
    corners = ((-1, -1), (0.1, -0.96), (0.8, -1), (1, -0.55), (1, 1), (-0.1, 0.95), (-0.88, 1), (-1, 0.7))
    nature.facets(p, [(p.w * x, p.h * y) for x, y in corners], (0, 0), 0.76, p.colour)
