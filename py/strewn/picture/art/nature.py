"""Stone, plants, dead wood and stains, which several kits share."""

from strewn.picture.art.pen import Pen, at, between, blade, dark, dots, light, oval, smooth, stroke
from strewn.picture.palettes import blend
from strewn.picture.paths import Point, circle, path, polygon


def shade(colour: str, share: float) -> str:
    """Leaves out of the sun."""
    return blend(colour, "#0d2b33", share)


def sunlit(colour: str, share: float) -> str:
    """Leaves in the sun."""
    return blend(colour, "#f6f5a0", share)


def facets(p: Pen, foot: list[Point], peak: Point, share: float, colour: str) -> None:
    """Faces that slope from `foot` up to a flat top."""
    top = [between(peak, corner, share * p.any(0.82, 1.15)) for corner in foot]
    count = len(foot)
    p.solid(dark(colour, 0.2), polygon(foot), rim=0.3)
    for first, tone in ((0, dark(colour, 0.07)), (1, dark(colour, 0.32))):
        sides = range(first, count - 1, 3)
        p.fill(tone, *(polygon([foot[k], foot[k + 1], top[k + 1], top[k]]) for k in sides))
    p.fill(light(colour, 0.1), polygon(top))
    p.fill(light(colour, 0.26), polygon(top[: count // 2 + 1]))


def rock(p: Pen) -> None:
    foot = p.corners(p.r, 8 if p.r > 0.5 else 7, 0.1)
    facets(p, foot, at(p.any(0, 1), p.r * 0.34), 0.6, p.colour)


def crag(p: Pen) -> None:
    facets(p, p.corners(p.r, 10, 0.1), (0, 0), 0.8, dark(p.colour, 0.08))
    for turn, out, size in zip(p.uneven(3, 0.1), (0.52, 0.47, 0.25), (0.3, 0.38, 0.58), strict=True):
        peak = at(turn, p.r * out)
        facets(p, p.corners(p.r * size, 7, 0.15, peak), peak, 0.64, light(p.colour, 0.3 * size))


def pebble(p: Pen) -> None:
    p.solid(dark(p.colour, 0.1), p.blob(p.r, 0.16), rim=0.28)
    p.fill(light(p.colour, 0.2), p.blob(p.r * 0.66, centre=at(p.any(0, 1), p.r * 0.14)))


def grass(p: Pen) -> None:
    count = round(7 + 16 * p.r)
    p.solid(shade(p.colour, 0.36), polygon(p.star(p.r, count, 0.46)), rim=0.1)
    for reach, colour in ((0.95, p.colour), (0.64, sunlit(p.colour, 0.42))):
        tips = [at(turn, p.r * reach * p.any(0.84, 1)) for turn in p.uneven(round(count * reach))]
        leaves = (blade(between((0, 0), tip, 0.1), tip, 0.05 + 0.06 * p.r, 0.16 * p.r) for tip in tips)
        p.fill(colour, *leaves)


def _frond(turn: float, r: float, width: float, teeth: int) -> tuple[list[Point], list[Point]]:
    """A curved rib, and the toothed outline round it."""

    def place(along: float, aside: float) -> Point:
        return at(turn + 0.25, aside + 0.13 * r * along * (1 - along) * 2, at(turn, along * r))

    def side(sign: int) -> list[Point]:
        points = []
        for step in range(1, teeth + 1):
            along = step / (teeth + 1)
            half = sign * width * r * (4 * along**1.25 * (1 - along**1.25)) ** 0.8
            points += [place(along + 0.25 / teeth, half), place(along + 0.02 / teeth, half * 0.5)]
        return points

    rib = [place(step / 5, 0) for step in range(6)]
    return rib, [rib[0], *side(1), rib[-1], *reversed(side(-1))]


def fronds(p: Pen, count: int, width: float, teeth: int) -> None:
    """Two whorls of toothed leaves, the upper one between the lower's."""
    angles = p.uneven(count, 0.08)
    whorls = (
        (1.0, 0.0, shade(p.colour, 0.25)),
        (0.84, 0.5 / count, sunlit(p.colour, 0.1)),
    )
    for reach, phase, colour in whorls:
        leaves = [_frond(turn + phase, p.r * reach * p.any(0.94, 1), width, teeth) for turn in angles]
        p.fill(colour, *(polygon(outline) for _, outline in leaves))
        p.fill(
            sunlit(colour, 0.2), *(polygon(outline[: 2 * teeth + 2] + rib[::-1]) for rib, outline in leaves)
        )
        if p.r > 0.4:
            p.line(sunlit(colour, 0.45), 0.02 * p.r + 0.004, *(stroke(*rib[:5]) for rib, _ in leaves))


def log(p: Pen) -> None:
    w, h = p.w, p.h
    top = [(w * x, -h * p.any(0.8, 1)) for x in (-0.93, -0.5, 0, 0.5, 0.96)]
    bottom = [(w * x, h * p.any(0.8, 1)) for x in (0.9, 0.45, -0.05, -0.5, -0.93)]
    splinters = [(w * 0.88, -h * 0.45), (w, -h * 0.1), (w * 0.89, h * 0.2), (w * 0.97, h * 0.55)]
    p.solid(dark(p.colour, 0.16), polygon([*top, *splinters, *bottom]))
    p.fill(p.colour, polygon([(x * 0.9, y * 0.6) for x, y in top + bottom]))
    for tone, rows in ((dark(p.colour, 0.36), (-0.55, 0.05, 0.55)), (light(p.colour, 0.28), (-0.25, 0.3))):
        runs = ((x + p.any(-0.1, 0.1), y) for y in rows for x in (-0.65, 0.15))
        grain = (path("M", w * x, h * y, "q", w * 0.3, h * p.any(-0.2, 0.2), w * 0.55, 0) for x, y in runs)
        p.line(tone, p.edge * 0.9, *grain)
    end = min(h * 0.42, w * 0.12)
    p.solid(blend(p.colour, "#fbe3b0", 0.7), oval(end - w, 0, end, h * 0.92))
    p.line(dark(p.colour, 0.05), p.edge * 0.7, oval(end - w, 0, end * 0.45, h * 0.48))


def twig(p: Pen) -> None:
    width = 0.085
    w, h = p.w - width / 2, p.h - width / 2
    limbs = (
        stroke((-w, h * 0.3), (-w * 0.3, -h * 0.15), (w * 0.3, h * 0.2), (w, -h * 0.2)),
        stroke((-w * 0.3, -h * 0.15), (w * 0.25, -h)),
        stroke((w * 0.3, h * 0.2), (w * 0.7, h)),
    )
    p.line(dark(p.colour, 0.42), width, *limbs)
    p.line(p.colour, width * 0.55, *limbs)


def bloom(p: Pen, centre: Point, r: float) -> None:
    """One flower of five petals."""
    p.fill(p.colour, p.cloud(r, 5, centre, depth=0.55))
    p.fill("#e9a52f", circle(*centre, r * 0.3))


def flower(p: Pen) -> None:
    bloom(p, (0, 0), p.r)


def cap(p: Pen, centre: Point = (0, 0), share: float = 1) -> None:
    """The head of a mushroom."""
    r = p.r * share
    p.solid(dark(p.colour, 0.08), circle(*centre, r))
    p.fill(light(p.colour, 0.2), circle(*centre, r * 0.62))


def lichen(p: Pen) -> None:
    spots = [
        p.cloud(p.r * size, 6, at(turn, p.r * (1 - size)), 0.2) for turn, size in ((0, 0.6), (0.42, 0.34))
    ]
    p.fill(p.colour, *spots, circle(*at(0.66, p.r * 0.75), p.r * 0.2), opacity=0.85)


def stain(p: Pen, strength: float = 0.075) -> None:
    """Faint washes, one inside another, so that neighbours run together."""
    for share in (1, 0.86, 0.7, 0.5):
        outline = p.corners(p.r * share, 13, 0.32, at(p.any(0, 1), p.r * (1 - share) / 2))
        p.fill(p.colour, smooth(outline), opacity=strength * 0.9)


def gravel(p: Pen) -> None:
    stain(p, 0.05)
    for colour, count, size in ((p.colour, 8, 0.036), (light(p.colour, 0.55), 5, 0.028)):
        stones = (
            smooth(p.corners(size * p.any(0.8, 1.5), 5, 0.2, spot)) for spot in p.sown(count, p.r - 0.06)
        )
        p.fill(colour, *stones, opacity=0.55)


def strands(p: Pen) -> None:
    """Straw or pine needles."""
    stain(p, 0.035)
    pieces = (stroke(spot, at(p.any(0, 1), p.any(0.1, 0.16), spot)) for spot in p.sown(13, p.r - 0.17))
    p.line(p.colour, 0.02, *pieces, opacity=0.45)


def moss(p: Pen) -> None:
    stain(p, 0.1)
    p.fill(sunlit(p.colour, 0.4), dots(p.sown(6, p.r * 0.85), 0.02), opacity=0.3)
