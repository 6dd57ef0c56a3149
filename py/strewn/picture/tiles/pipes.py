"""Enamelled pipes, lit from the top left, with a boss on each junction and a dial on each end.

A pipe is a few coats of paint along one centre line. Each coat runs further into the next tile than the
coat under it, so the soft edge of every coat lands on its own colour and no seam shows:

    shine   ------------|------
    body    ============|====
    casing  ############|##
"""

from strewn.picture.model import Rect, Shape, Sprite
from strewn.picture.palettes import Palette
from strewn.picture.paths import circle, path

_WAYS = {8: (0, -1), 4: (-1, 0), 2: (0, 1), 1: (1, 0)}
_BEND = 0.29  # leaves a straight lead-in at each edge, for the next tile's coats to run over
_OVERRUNS = (0.02, 0.075, 0.13)


def tile(mask: int, palette: Palette) -> Sprite:
    """The piece that joins the neighbours in `mask`."""
    ways = [way for bit, way in _WAYS.items() if mask & bit]
    lead = palette.colours[0]
    casing = palette.shaded(lead, 0.62)
    coats = ((casing, 0.56, 0.5), (lead, 0.44, 0.5), (palette.lit(lead, 0.5), 0.09, 0.42))
    shapes = [
        Shape(_centre_line(ways, centre, overrun), stroke=colour, width=width, cap="butt")
        for (colour, width, centre), overrun in zip(coats, _OVERRUNS, strict=True)
        if ways
    ]
    shapes += _fitting(len(ways), palette, casing)
    return Sprite(f"pipe-{mask}", Rect(0, 0, 1, 1).grown(_OVERRUNS[-1]), tuple(shapes))


def _centre_line(ways: list[tuple[int, int]], centre: float, overrun: float) -> str:
    ends = [tuple(0.5 + step * (0.5 + overrun) if step else centre for step in way) for way in ways]
    if len(ways) != 2:
        return path(*(path("M", *end, "L", centre, centre) for end in ends))
    (ax, ay), (bx, by) = ways
    turn = ax * by - ay * bx
    if not turn:
        return path("M", *ends[0], "L", *ends[1])
    arc = path("A", _BEND, _BEND, "0 0", int(turn < 0), centre + bx * _BEND, centre + by * _BEND)
    return path("M", *ends[0], "L", centre + ax * _BEND, centre + ay * _BEND, arc, "L", *ends[1])


def _fitting(joins: int, palette: Palette, casing: str) -> list[Shape]:
    if joins == 2:
        return []
    lead, accent, second = palette.colours[:3]

    def disc(r: float, colour: str, rim: float = 0) -> Shape:
        return Shape(circle(0.5, 0.5, r), fill=colour, stroke=casing if rim else None, width=rim)

    if joins == 0:
        return [disc(0.27, lead, 0.06), disc(0.1, palette.lit(lead, 0.7))]
    if joins == 1:
        return [disc(0.335, accent, 0.06), disc(0.13, palette.lit(accent, 0.85))]
    if joins == 3:
        return [disc(0.3, second, 0.06), disc(0.09, casing)]
    spokes = path("M", 0.37, 0.37, "L", 0.63, 0.63, "M", 0.63, 0.37, "L", 0.37, 0.63)
    return [disc(0.3, palette.lit(second, 0.75), 0.06), Shape(spokes, stroke=casing, width=0.07)]
