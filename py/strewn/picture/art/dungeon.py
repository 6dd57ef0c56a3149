"""Cold flagstones, warm oak and candlelight, with crystal for the caves."""

from strewn.picture.art import furniture, nature
from strewn.picture.art.furniture import GOLD, IRON, OAK, flame
from strewn.picture.art.pen import Pen, at, dark, dots, light, oval, rect, spokes, stroke, turns
from strewn.picture.art.style import Art, Masonry, Style
from strewn.picture.paths import box, circle, path, polygon

_STONE = ("#a0a1b3", "#aca7ab", "#939bb0")
_WOOD = (OAK, "#bd8a50", "#96623c")
_CLAY = ("#c9704a", "#4f9a98", "#d59a62")
_CLOTH = ("#cdb387", "#b99c72")
_GEM = ("#5fd0d6", "#a884ee", "#6fb0f4")
_BONE = ("#ece2c8",)
_RED = "#b03a44"


def _stalagmite(p: Pen) -> None:
    peak = at(p.any(0, 1), p.r * 0.1)
    p.solid(dark(p.colour, 0.26), p.cloud(p.r, 11, depth=0.08))
    for step, share in enumerate((0.78, 0.56, 0.36, 0.17)):
        colour = light(dark(p.colour, 0.08), step * 0.2)
        nature.facets(p, p.corners(p.r * share, 10 - step, 0.08, peak), peak, 0.78, colour)


def _crystals(p: Pen) -> None:
    p.solid(dark(p.colour, 0.62), p.blob(p.r * 0.82))
    for count, reach in ((6, 1.0), (3, 0.6)) if p.r > 0.3 else ((4, 1.0),):
        for turn in p.uneven(count, 0.2):
            r = p.r * reach * p.any(0.88, 1)
            left, right = (at(turn + side * 0.052 / reach, r * 0.72) for side in (-1, 1))
            p.solid(dark(p.colour, 0.2 * reach), polygon([(0, 0), left, at(turn, r), right]))
            p.fill(light(p.colour, 0.75 - 0.45 * reach), polygon([(0, 0), left, at(turn, r)]))


def _gem(p: Pen) -> None:
    nature.facets(p, p.corners(p.r, 6, 0.02), (0, 0), 0.55, light(p.colour, 0.2))


def _sack(p: Pen) -> None:
    knot = at(p.any(0, 1), p.r * 0.16)
    p.solid(dark(p.colour, 0.14), p.blob(p.r, 0.06))
    p.fill(p.colour, p.blob(p.r * 0.78, 0.1))
    p.line(dark(p.colour, 0.26), p.edge * 0.8, spokes(p.uneven(6), p.r * 0.3, p.r * 0.6, knot))
    p.solid(light(p.colour, 0.25), p.cloud(p.r * 0.34, 5, knot, 0.3))
    p.fill(dark(p.colour, 0.45), circle(*knot, p.r * 0.09))


def _urn(p: Pen) -> None:
    p.solid(dark(p.colour, 0.12), circle(0, 0, p.r))
    p.fill(p.colour, circle(0, 0, p.r * 0.84))
    p.fill(light(p.colour, 0.6), dots([at(turn, p.r * 0.7) for turn in turns(12)], p.r * 0.055))
    p.solid(light(p.colour, 0.3), circle(0, 0, p.r * 0.5))
    p.fill(dark(p.colour, 0.75), circle(0, 0, p.r * 0.33))


def _shield(p: Pen) -> None:
    p.solid("#a9aec0", circle(0, 0, p.r))
    p.fill(p.colour, circle(0, 0, p.r * 0.84))
    p.line(_BONE[0], p.r * 0.22, spokes(turns(4), 0, p.r * 0.72))
    p.solid(GOLD, circle(0, 0, p.r * 0.26))


def _skull(p: Pen) -> None:
    p.solid(p.colour, "M -.085 .165 V .1 C -.24 .04 -.18 -.18 0 -.18 S .24 .04 .085 .1 V .165 Z")
    p.fill("#2a2636", dots([(-0.066, -0.005), (0.066, -0.005)], 0.044), "M 0 .04 l .022 .045 h -.044 Z")
    p.line(dark(p.colour, 0.5), 0.012, "M -.03 .12 v .04 M .03 .12 v .04")


def _bone(p: Pen) -> None:
    x, y = p.w - 0.04, p.h - 0.04
    ends = (stroke((side * x, -y), (side * (x - 0.04), 0), (side * x, y)) for side in (-1, 1))
    figure = path(stroke((0.04 - x, 0), (x - 0.04, 0)), *ends)
    p.line(dark(p.colour, 0.45), 0.085, figure)
    p.line(p.colour, 0.055, figure)


def _candles(p: Pen) -> None:
    p.fill(dark(p.colour, 0.22), p.cloud(p.r * 0.92, 6))
    for turn, size in zip(turns(3), (0.56, 0.48, 0.42), strict=True):
        flame(p, at(turn, p.r * (1 - size)), p.r * size)


def _candle(p: Pen) -> None:
    flame(p, (0, 0), p.r)


def _fungus(p: Pen) -> None:
    for turn, size in zip(turns(3), (0.58, 0.44, 0.34), strict=True):
        nature.cap(p, at(turn, p.r * (1 - size)), size)


def _coins(p: Pen) -> None:
    for spot in p.sown(5, p.r * 0.62):
        p.solid(light(p.colour, p.any(0, 0.3)), circle(*spot, p.r * 0.36), rim=0.35)


def _bottle(p: Pen) -> None:
    w, h = p.w, p.h
    side = ((-w, h), (w * 0.2, h), (w * 0.45, h * 0.36), (w, h * 0.36))
    p.solid(p.colour, polygon([*side, *((x, -y) for x, y in side[::-1])]))
    p.fill(_BONE[0], rect(-w * 0.65, -h * 0.85, -w * 0.1, h * 0.85))


def _mug(p: Pen) -> None:
    p.line(p.colour, 0.035, stroke((0, 0), (p.r - 0.015, 0)))
    p.solid(p.colour, circle(-p.r * 0.22, 0, p.r * 0.76))
    p.fill("#e9a83e", circle(-p.r * 0.22, 0, p.r * 0.5))


def _plate(p: Pen) -> None:
    nature.cap(p)
    p.solid("#c98a45", oval(0, 0, p.r * 0.62, p.r * 0.4))
    p.line("#f2d9a4", 0.016, *(stroke((x - 0.012, -0.035), (x + 0.012, 0.035)) for x in (-0.05, 0, 0.05)))


def _scroll(p: Pen) -> None:
    p.solid(p.colour, box(p.w, p.h * 0.86))
    p.line(dark(p.colour, 0.5), 0.012, *(stroke((-0.08, y), (0.08, y)) for y in (-0.05, 0, 0.05)))
    p.solid(dark(p.colour, 0.1), *(box(0.025, p.h, 0.02, x) for x in (0.025 - p.w, p.w - 0.025)))


def _crack(p: Pen) -> None:
    fork = (0.0, p.h * 0.3)
    main = stroke((-p.w, 0), (-p.w * 0.45, -p.h * 0.6), fork, (p.w * 0.5, -p.h * 0.3), (p.w, -p.h))
    p.line(p.colour, 0.014, main, stroke(fork, (p.w * 0.3, p.h)), opacity=0.55)


def _grime(p: Pen) -> None:
    nature.stain(p, 0.14)


def _dust(p: Pen) -> None:
    nature.stain(p, 0.06)


# fmt: off
STYLE = Style(
    art={
        "statue": Art(furniture.statue, _STONE[:2]),
        "stalagmite": Art(_stalagmite, _STONE),
        "well": Art(furniture.well, _STONE[:2], upright=True),
        "altar": Art(furniture.altar, (_RED, "#5a4aa0"), upright=True),
        "sarcophagus": Art(furniture.sarcophagus, _STONE, upright=True),
        "table": Art(furniture.table, _WOOD, upright=True),
        "pillar": Art(furniture.pillar, _STONE, upright=True),
        "brazier": Art(furniture.brazier, (IRON,), glow="#ff9a3c"),
        "crystals": Art(_crystals, _GEM, glow="#7fb8f4"),
        "boulder": Art(nature.rock, _STONE),
        "crate": Art(furniture.crate, _WOOD, upright=True),
        "cask": Art(furniture.cask, _WOOD),
        "chest": Art(furniture.chest, ("#9c4436", "#7c5236"), upright=True),
        "barrel": Art(furniture.barrel, _WOOD, upright=True),
        "box": Art(furniture.crate, _WOOD, upright=True),
        "sack": Art(_sack, _CLOTH),
        "urn": Art(_urn, _CLAY),
        "block": Art(furniture.block, _STONE),
        "stool": Art(furniture.stool, _WOOD),
        "shield": Art(_shield, (_RED, "#3c68a8")),
        "skull": Art(_skull, _BONE),
        "rubble": Art(nature.rock, _STONE),
        "pot": Art(_urn, _CLAY),
        "pouch": Art(_sack, (*_CLOTH, "#a5604a")),
        "bucket": Art(furniture.bucket, _WOOD[:1]),
        "candles": Art(_candles, _BONE, glow="#ffb648"),
        "shard": Art(_crystals, _GEM),
        "fungus": Art(_fungus, ("#6fd6b0", "#c98ad8")),
        "bone": Art(_bone, _BONE),
        "chip": Art(nature.pebble, _STONE),
        "coins": Art(_coins, (GOLD,)),
        "stub": Art(_candle, _BONE),
        "bottle": Art(_bottle, ("#4c9a62", "#a84460")),
        "gem": Art(_gem, _GEM),
        "grime": Art(_grime, ("#1d1a26",)),
        "dust": Art(_dust, ("#b9a890",)),
        "moss": Art(nature.moss, ("#5c8f50",)),
        "straw": Art(nature.strands, ("#d2ac5c",)),
        "grit": Art(nature.gravel, ("#77778a",)),
        "candle": Art(_candle, _BONE),
        "coin": Art(nature.cap, (GOLD,)),
        "mug": Art(_mug, ("#c3c7d4",)),
        "plate": Art(_plate, ("#d5d6de",)),
        "scroll": Art(_scroll, ("#f0e0b6",)),
        "lichen": Art(nature.lichen, ("#6f9a5a", "#8fa868")),
        "crack": Art(_crack, ("#2a2636",)),
    },
    ground="#3e4052", ink="#ece2c8", shadow="#0d0b18", shadow_opacity=0.4,
    blocked=Masonry("#1c1b29", "#2c2b3e", "#8a8ba0"),
    distant=("#a9743f", "#8f90a3", "#96623c", "#77788c", "#bd8a50"),
    accents=("#5fd0d6", "#ff9a2e"),
    cover=0.75,
    floor="flagstones",
)
