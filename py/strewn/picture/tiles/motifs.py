"""Small things that several styles stand on their tiles, lit from the top left. Points are x + yj."""

from cmath import rect as polar
from functools import cache
from math import tau

from strewn.picture.model import Shape
from strewn.picture.palettes import blend
from strewn.picture.paths import circle

Art = tuple[Shape, ...]


def shade(colour: str, share: float) -> str:
    """A colour out of the light."""
    return blend(colour, "#141a2c", share)


def shine(colour: str, share: float) -> str:
    """A colour in the light."""
    return blend(colour, "#fffbe0", share)


def line(*points: complex) -> str:
    """An open path through the points."""
    return "M" + " ".join([f"{point.real:.3f} {point.imag:.3f}" for point in points])


def figure(*points: complex) -> str:
    """A closed one."""
    return line(*points) + "Z"


def disc(at: complex, r: float, colour: str) -> Shape:
    """A filled circle."""
    return Shape(circle(at.real, at.imag, r), fill=colour)


def slab(at: complex, half: complex, colour: str, corner: float = 0, heading: complex = 1) -> Shape:
    """A rectangle with rounded corners. `half` is its half length, along `heading`, and half width."""
    reach = half - corner * (1 + 1j)
    corners = (reach, -reach.conjugate(), -reach, reach.conjugate())
    d = figure(*(at + point * heading for point in corners))
    return Shape(d, fill=colour, stroke=colour if corner else None, width=2 * corner)


def shadow(d: str) -> Shape:
    """A cast shadow. It may be see-through because it keeps off the joins."""
    return Shape(d, fill="#10202c", opacity=0.24)


def ring_of(at: complex, r: float, count: int, phase: float = 0) -> list[complex]:
    """Points evenly round a circle, begun `phase` radians round."""
    return [at + polar(r, phase + step * tau / count) for step in range(count)]


def lobed(at: complex, r: float, lobes: int) -> str:
    """A cloud that reaches out to about `r`."""
    points = ring_of(at, r * 0.84, lobes, 9 * at.real + 5 * at.imag)
    bulge = abs(points[1] - points[0]) * 0.62
    arc = f"A{bulge:.3f} {bulge:.3f} 0 0 1 "
    return line(points[-1]) + "".join(arc + line(point)[1:] for point in points) + "Z"


@cache
def tree(at: complex, r: float, colour: str) -> Art:
    """A round crown."""
    return (
        shadow(circle(at.real + r * 0.16, at.imag + r * 0.2, r * 0.95)),
        Shape(lobed(at, r, 8), fill=shade(colour, 0.22)),
        Shape(lobed(at - r * (0.1 + 0.12j), r * 0.76, 7), fill=colour),
        Shape(lobed(at - r * (0.24 + 0.28j), r * 0.36, 5), fill=shine(colour, 0.24)),
    )


@cache
def rock(at: complex, r: float, colour: str) -> Art:
    """A faceted boulder."""
    ring = ring_of(0, r, 6, 7 * at.real + 3 * at.imag)
    foot = [at + point * size for point, size in zip(ring, (1, 0.8, 1, 0.92, 0.78, 0.96), strict=True)]
    top = [at + (point - at) * 0.62 - r * (0.14 + 0.17j) for point in foot]
    return (
        shadow(figure(*(point + r * (0.16 + 0.2j) for point in foot))),
        Shape(figure(*foot), fill=shade(colour, 0.26)),
        Shape(figure(*top), fill=colour),
        Shape(figure(*top[:4]), fill=shine(colour, 0.16)),
    )


@cache
def house(at: complex, half: complex, roof: str) -> Art:
    """A hipped roof with a chimney. `half` is half its width and height."""
    nw, ne, se, sw = at - half, at + half.conjugate(), at + half, at - half.conjugate()
    wide, hip = half.real >= half.imag, min(half.real, half.imag) * 0.75
    ridge = half.real - hip if wide else (half.imag - hip) * 1j
    a, b = at - ridge, at + ridge
    drop, chimney = 0.04 + 0.05j, at + half.conjugate() * 0.42
    return (
        shadow(figure(ne, ne + drop, se + drop, sw + drop, sw)),
        Shape(figure(nw, ne, se, sw), fill=roof),
        Shape(figure(nw, ne, b, a) if wide else figure(nw, a, b, sw), fill=shine(roof, 0.26)),
        Shape(figure(sw, a, b, se) if wide else figure(ne, a, b, se), fill=shade(roof, 0.24)),
        slab(chimney, hip * (0.22 + 0.22j), "#f1e7d6"),
        slab(chimney, hip * (0.1 + 0.1j), "#4a4048"),
    )


@cache
def crystals(at: complex, r: float, colour: str) -> Art:
    """A fan of shards."""
    tips = [r * tip for tip in (-0.85 - 0.6j, 0.15 - 1.55j, 0.9 - 0.75j)]
    at += r * 0.65j
    lit, unlit = (
        "".join(figure(at, at + tip * (0.7 + side * 0.2j), at + tip) for tip in tips) for side in (-1, 1)
    )
    return (Shape(unlit, fill=shade(colour, 0.2)), Shape(lit, fill=shine(colour, 0.4)))


def tufts(colour: str, *places: complex) -> Art:
    """Blades of grass."""
    blades = (line(at - 0.05 - 0.05j, at - 0.02) + line(at + 0.02, at + 0.04 - 0.07j) for at in places)
    return (Shape("".join(blades), stroke=colour, width=0.028),)


def specks(colour: str, r: float, *places: complex) -> Art:
    """Dots, for flowers, grit or rivets."""
    return (Shape("".join(circle(at.real, at.imag, r) for at in places), fill=colour),)
