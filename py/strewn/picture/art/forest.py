"""A mixed wood in early autumn: deep greens, a few trees turning, and glades with ponds."""

from strewn.picture.art import nature
from strewn.picture.art.nature import shade, sunlit
from strewn.picture.art.pen import Pen, at, blade, dark, dots, light, oval, spokes, stroke, turns
from strewn.picture.art.style import Art, Band, Masonry, Style
from strewn.picture.palettes import blend
from strewn.picture.paths import circle, path, polygon

_STONE = ("#9aa0a0", "#a8a699", "#8b969c")
_BARK = ("#8d6240", "#7c5a42", "#9a7048")
_NEEDLE = ("#2c7562", "#35805c", "#2a6a66")
_LEAF = ("#58a04a", "#6fae48", "#43925a")
_PETAL = ("#fff8e8", "#f3a3bd", "#b7a4ee", "#ffd95a")
_FALLEN = ("#e79a38", "#d3603a", "#ecc64e")
_GREEN_SHARE = 0.85  # a leaf with more red than this, against its green, has turned


def _low(colour: str, share: float) -> str:
    """Shade that keeps autumn leaves warm."""
    turned = int(colour[1:3], 16) > _GREEN_SHARE * int(colour[3:5], 16)
    return blend(colour, "#6b2424", share) if turned else shade(colour, share)


def _crown(p: Pen) -> None:
    """Billows of leaves, heaped towards the middle."""
    r, colour = p.r, p.colour
    p.solid(_low(colour, 0.5), p.cloud(r, round(8 + 5 * r), depth=0.11), rim=0.22)
    tiers = ((round(5 + 2 * r), 0.57, 0.36, _low(colour, 0.17)), (3, 0.26, 0.35, colour))
    for count, out, size, tone in tiers:
        for turn in p.uneven(count, 0.14):
            p.fill(_low(tone, 0.3), p.cloud(r * size, 7, at(turn, r * (out + 0.04))))
            p.fill(tone, p.cloud(r * size, 7, at(turn, r * (out - 0.03))))
    for turn, size in zip(p.uneven(3), (0.27, 0.2, 0.15), strict=True):
        p.fill(sunlit(colour, 0.26), p.cloud(r * size, 6, at(turn, r * (0.48 - size))))
    spots = p.sown(round(22 * r), r * 0.8)
    leaves = (blade(spot, at(p.any(0, 1), 0.1 + 0.03 * r, spot), 0.055) for spot in spots)
    p.fill(sunlit(colour, 0.55), *leaves, opacity=0.6)


def _conifer(p: Pen) -> None:
    tiers = 3 + round(p.r * 1.5)
    for tier in range(tiers):
        up = tier / (tiers - 1)
        colour = shade(p.colour, 0.4 - up * 0.8) if up < 0.5 else sunlit(p.colour, (up - 0.5) * 0.7)
        reach = p.r * (1 - 0.76 * up)
        corners = p.star(reach, round(6 + 9 * reach), 0.72 - 0.14 * up)
        p.fill(colour, polygon(corners))
        halves = (polygon([(0, 0), *corners[k : k + 2]]) for k in range(0, len(corners), 2))
        p.fill(sunlit(colour, 0.11), *halves)


def _stump(p: Pen) -> None:
    p.solid(dark(p.colour, 0.12), polygon(p.star(p.r, 7, 0.72)))
    p.solid(p.colour, p.blob(p.r * 0.8, 0.05))
    p.fill("#e6c48c", p.blob(p.r * 0.68, 0.05))
    p.line("#bd935e", 0.018, *(p.blob(p.r * share, 0.08) for share in (0.52, 0.35, 0.17)))
    p.line(dark(p.colour, 0.1), 0.022, spokes([p.any(0, 1)], p.r * 0.25, p.r * 0.66))


def _fern(p: Pen) -> None:
    nature.fronds(p, 6 if p.r > 0.4 else 4, 0.2, 5)


def _flowers(p: Pen) -> None:
    p.fill(shade(_LEAF[0], 0.25), *(blade((0, 0), at(turn, p.r), p.r * 0.42) for turn in p.uneven(7, 0.1)))
    for spot in p.sown(round(p.r * 15), p.r * 0.7):
        nature.bloom(p, spot, 0.055 + 0.12 * p.r)


def _toadstool(p: Pen) -> None:
    nature.cap(p)
    p.fill("#fff6e6", dots(p.sown(7, p.r * 0.78), p.r * 0.12))


def _cone(p: Pen) -> None:
    p.solid(p.colour, oval(0, 0, p.w, p.h))
    scales = (
        path("M", p.w * x, -p.h * 0.6, "l .03", p.h * 0.6, "l -.03", p.h * 0.6) for x in (-0.6, -0.15, 0.3)
    )
    p.line(light(p.colour, 0.35), 0.016, *scales)


def _litter(p: Pen) -> None:
    nature.stain(p, 0.035)
    for colour in (p.colour, _FALLEN[2]):
        leaves = (blade(spot, at(p.any(0, 1), 0.13, spot), 0.065) for spot in p.sown(4, p.r - 0.13))
        p.fill(colour, *leaves, opacity=0.55)


def _nest(p: Pen) -> None:
    p.solid(p.colour, p.cloud(p.r, 9))
    p.fill(dark(p.colour, 0.45), circle(0, 0, p.r * 0.62))
    p.fill("#c4ecec", dots([at(turn, p.r * 0.28) for turn in turns(3)], p.r * 0.22))


def _leaf(p: Pen) -> None:
    p.fill(p.colour, blade((-p.w * 0.8, 0), (p.w, 0), p.h * 1.9))
    p.line(dark(p.colour, 0.3), 0.012, stroke((-p.w, 0), (p.w * 0.6, 0)))


def _berries(p: Pen) -> None:
    spots = [at(turn, p.r * 0.54) for turn in turns(3)]
    p.fill(p.colour, dots(spots, p.r * 0.45))
    p.fill(light(p.colour, 0.6), dots(spots, p.r * 0.13))


def _blades(p: Pen) -> None:
    fans = (spokes((0.67, 0.75, 0.83), 0.04, 0.15, spot) for spot in p.sown(2, p.r - 0.16))
    p.line(p.colour, 0.028, *fans, opacity=0.36)


def _clover(p: Pen) -> None:
    p.fill(p.colour, dots(p.sown(4, p.r * 0.8), 0.03), opacity=0.55)


# fmt: off
STYLE = Style(
    art={
        "oak": Art(_crown, ("#55a04c", "#74ad45", "#3f9458")),
        "pine": Art(_conifer, _NEEDLE),
        "maple": Art(_crown, ("#ec8f36", "#e0663a", "#efb03c")),
        "crag": Art(nature.crag, _STONE),
        "trunk": Art(nature.log, _BARK),
        "birch": Art(_crown, ("#9cc24e", "#e6c449", "#86bb52")),
        "fir": Art(_conifer, _NEEDLE),
        "bush": Art(_crown, _LEAF),
        "boulder": Art(nature.rock, _STONE),
        "log": Art(nature.log, _BARK),
        "stump": Art(_stump, _BARK),
        "fern": Art(_fern, ("#3f9150", "#559c42", "#2f8458")),
        "shrub": Art(_crown, _LEAF),
        "sapling": Art(_conifer, ("#3a8a62", "#4a9658")),
        "stone": Art(nature.rock, _STONE),
        "flowers": Art(_flowers, _PETAL),
        "branch": Art(nature.twig, _BARK),
        "toadstool": Art(_toadstool, ("#dd4436", "#e8663a")),
        "bolete": Art(nature.cap, ("#c08a4e", "#dcae6a")),
        "frond": Art(_fern, ("#3f9150", "#559c42")),
        "cobble": Art(nature.pebble, _STONE),
        "blooms": Art(_flowers, _PETAL),
        "tuft": Art(nature.grass, ("#62a346", "#7fb048")),
        "button": Art(nature.cap, ("#f2e2c0", "#e2583c", "#dcae6a")),
        "pebble": Art(nature.pebble, _STONE),
        "cone": Art(_cone, _BARK[:1]),
        "daisy": Art(nature.flower, _PETAL),
        "moss": Art(nature.moss, ("#4c8444", "#568a3c")),
        "earth": Art(nature.stain, ("#6d5a34",)),
        "litter": Art(_litter, _FALLEN[:2]),
        "needles": Art(nature.strands, ("#7a5c30",)),
        "apple": Art(nature.cap, ("#e04a3a", "#f0b83e")),
        "nest": Art(_nest, ("#b08a56",)),
        "leaf": Art(_leaf, _FALLEN),
        "berries": Art(_berries, ("#d93c48", "#4a4fa0")),
        "blossom": Art(nature.flower, _PETAL[:2]),
        "lichen": Art(nature.lichen, ("#7fae4c", "#b9c464")),
        "cap": Art(nature.cap, ("#f0c070", "#f2e2c0")),
    },
    ground="#b4c972", ink="#1f3526", shadow="#12303a", shadow_opacity=0.3,
    blocked=Masonry("#d9c08c", "#cdb27c", "#a88d5c"),
    distant=("#3f8a4a", "#2a6a58", "#55a04c", "#2c7562", "#74ad45", "#3f8a4a", "#d98a38"),
    accents=("#2c7562", "#e0563a"),
    cover=0.8,
    floor="marks",
    marks=(Art(_blades, ("#5c8f42", "#689a44", "#5c8f42")), Art(_clover, ("#f4f4c4",))),
    bands=(
        Band(0.14, "#a7c16b", low=True),
        Band(-0.04, "#96b463", low=True),
        Band(0.26, "#c1d07b"),
        Band(0.44, "#d8d49a"),
        Band(0.48, "#8ccbb4"),
        Band(0.56, "#66b5ae"),
        Band(0.72, "#51a2a6"),
    ),
)
