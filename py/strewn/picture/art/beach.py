"""Warm sand between turquoise shallows, with coral red for whatever people have left."""

from strewn.picture.art import nature
from strewn.picture.art.pen import Pen, at, blade, dark, dots, light, oval, smooth, spokes, stroke, turns
from strewn.picture.art.style import Art, Band, Masonry, Style
from strewn.picture.paths import box, circle, path, polygon

_CREAM, _WOOD, _ROPE = "#fff6e4", "#c99560", "#ead3a0"
_PAINT = ("#ec6148", "#2a8fa8", "#f3b43c")
_STONE = ("#aea7a8", "#c0ac9a", "#9fa5ad")
_GRASS = ("#7fa84e", "#9bb355", "#62a05c")
_SHELL = ("#f7c3b0", "#fff1dc", "#f3a98f")
_STAR = ("#f0714a", "#f29a3c", "#dd5470")


def _palm(p: Pen) -> None:
    nature.fronds(p, 7, 0.2, 10)
    p.fill(nature.sunlit(p.colour, 0.5), polygon(p.star(0.36, 7, 0.3)))
    p.solid("#8a5a36", dots([at(turn, 0.11) for turn in turns(3)], 0.085))


def _parasol(p: Pen) -> None:
    tips = [at(turn, p.r) for turn in turns(10)]
    p.solid(_CREAM, polygon(tips), rim=0.25)
    p.fill(p.colour, *(polygon([(0, 0), *tips[k : k + 2]]) for k in range(0, 10, 2)))
    hem = polygon(tips), polygon(at(turn, p.r * 0.76) for turn in turns(10))
    p.fill(dark(p.colour, 0.5), *hem, opacity=0.13)
    p.line(dark(p.colour, 0.4), 0.014, spokes(turns(10), 0, p.r), opacity=0.4)
    p.solid(_CREAM, circle(0, 0, 0.075))


def _hull(w: float, h: float, shift: float = 0) -> str:
    stern, bow = shift - w, shift + w
    port = path("C", -w * 0.4, -h * 1.13, w * 0.55, -h * 1.17, bow, 0)
    return path(
        "M", stern, -h * 0.66, port, "C", w * 0.55, h * 1.17, -w * 0.4, h * 1.13, stern, h * 0.66, "Z"
    )


def _rowboat(p: Pen) -> None:
    w, h = p.w, p.h
    p.solid(p.colour, _hull(w, h))
    p.fill(_CREAM, _hull(w - 0.08, h - 0.065, -0.02))
    p.fill(dark(_WOOD, 0.34), _hull(w - 0.15, h - 0.12, -0.04))
    boards = (stroke((0.16 - w, y), (w * (0.72 - abs(y) * 1.3), y)) for y in (-0.24, -0.08, 0.08, 0.24))
    p.line(dark(_WOOD, 0.5), 0.018, *boards)
    seats = (box(0.11, h * share, x=x) for x, share in ((-0.98, 0.57), (-0.25, 0.8), (0.48, 0.64)))
    p.solid(light(_WOOD, 0.25), *seats)
    p.line(_ROPE, 0.05, stroke((-0.85, 0.2), (0.5, -0.12)))
    p.line(_ROPE, 0.12, stroke((0.45, -0.108), (0.72, -0.172)))


def _sandcastle(p: Pen) -> None:
    far = p.r - 0.2
    p.solid(p.colour, box(p.r - 0.08, p.r - 0.08, 0.1), rim=0.28)
    p.fill(dark(p.colour, 0.2), box(far - 0.04, far - 0.04))
    for x, y, r in (*((x, y, 0.2) for x in (-far, far) for y in (-far, far)), (0, 0, 0.24)):
        p.solid(light(p.colour, 0.35), circle(x, y, r), rim=0.28)
        p.fill(dark(p.colour, 0.12), circle(x, y, r * 0.58))
        p.line(dark(p.colour, 0.12), 0.04, spokes(turns(6), r * 0.5, r * 0.86, (x, y)))
    p.solid(_PAINT[0], polygon([(0, -0.09), (0.3, 0), (0, 0.09)]))


def _surfboard(p: Pen) -> None:
    p.solid(p.colour, _hull(p.w, p.h).replace("Z", path("Q", 0.2 - p.w, 0, -p.w, -p.h * 0.66, "Z")))
    p.fill(_CREAM, blade((0.14 - p.w, 0), (p.w - 0.04, 0), 0.2))
    p.line(dark(p.colour, 0.3), 0.022, stroke((0.14 - p.w, 0), (p.w - 0.06, 0)))


def _creel(p: Pen) -> None:
    w, h = p.w, p.h
    p.solid(dark(p.colour, 0.5), box(w, h, 0.07))
    mesh = [stroke((0.04 - w, h * y / 3), (w - 0.04, h * y / 3)) for y in range(-2, 3)]
    mesh += [stroke((w * x / 5, 0.03 - h), (w * x / 5, h - 0.03)) for x in range(-4, 5)]
    p.line(light(p.colour, 0.2), 0.022, *mesh)
    p.solid(_WOOD, *(box(0.045, h, 0.03, x) for x in (0.045 - w, 0, w - 0.045)))


def _wedge(start: float, end: float, inner: float, outer: float) -> str:
    out = path("M", *at(start, outer), "A", outer, outer, "0 0 1", *at(end, outer))
    return path(out, "L", *at(end, inner), "A", inner, inner, "0 0 0", *at(start, inner), "Z")


def _lifebuoy(p: Pen) -> None:
    p.solid(_CREAM, circle(0, 0, p.r), circle(0, 0, p.r * 0.5))
    p.fill(p.colour, *(_wedge(turn, turn + 0.125, p.r * 0.52, p.r * 0.98) for turn in turns(4)))
    p.line("#ffffff", 0.05, circle(0, 0, p.r * 0.75), opacity=0.3)


def _ball(p: Pen) -> None:
    p.solid(_CREAM, circle(0, 0, p.r))
    for turn, colour in zip(turns(3), _PAINT, strict=True):
        p.fill(colour, _wedge(turn, turn + 1 / 6, 0.01, p.r * 0.97))
    p.fill(_CREAM, circle(0, 0, p.r * 0.22))


def _bucket(p: Pen) -> None:
    p.solid(p.colour, circle(0, 0, p.r))
    p.fill(dark(p.colour, 0.35), circle(0, 0, p.r * 0.78))
    p.fill("#e6c98f", p.blob(p.r * 0.56))
    p.line(_CREAM, 0.03, path("M", 0, -p.r * 0.9, "Q", p.r * 0.9, 0, 0, p.r * 0.9))


def _starfish(p: Pen) -> None:
    arms = p.uneven(5, 0.08)
    sides = ((-0.022, 0.99), (0.022, 0.99), (0.1, 0.24))
    p.solid(p.colour, smooth([at(turn + aside, p.r * out) for turn in arms for aside, out in sides]), rim=0.3)
    p.fill(
        light(p.colour, 0.65), dots([at(t, p.r * out) for t in arms for out in (0.2, 0.45, 0.7)], p.r * 0.055)
    )


def _crab(p: Pen) -> None:
    legs = (
        stroke((side * 0.1, y), (side * 0.19, y + bend), (side * 0.235, y + bend + 0.055))
        for side in (-1, 1)
        for y, bend in ((0, -0.025), (0.04, 0.01), (0.07, 0.055))
    )
    arms = (stroke((side * 0.09, -0.02), (side * 0.15, -0.1)) for side in (-1, 1))
    p.line(dark(p.colour, 0.25), 0.03, *legs, *arms)
    for side in (-1, 1):
        claw = ((0.17, -0.09), (0.175, -0.16), (0.1, -0.19), (0.125, -0.145), (0.06, -0.14), (0.11, -0.085))
        p.solid(p.colour, polygon((side * x, y) for x, y in claw))
    p.solid(p.colour, oval(0, 0.035, 0.135, 0.1))
    p.fill(light(p.colour, 0.3), oval(0, 0.045, 0.08, 0.05))
    p.fill("#2a2030", dots([(-0.04, -0.065), (0.04, -0.065)], 0.017))


def _conch(p: Pen) -> None:
    w, h = p.w, p.h
    outline = (
        (-1, 0),
        (-0.5, -0.6),
        (-0.15, -1),
        (0.35, -0.7),
        (1, 0.1),
        (0.45, 0.75),
        (-0.1, 1),
        (-0.5, 0.55),
    )
    p.solid(p.colour, polygon((w * x, h * y) for x, y in outline), rim=0.35)
    whorls = (
        path("M", w * x, -h * y, "q", w * 0.2, h * y, 0, 2 * h * y) for x, y in ((-0.7, 0.3), (-0.42, 0.6))
    )
    p.line(dark(p.colour, 0.28), 0.016, *whorls)
    p.fill("#e9837a", blade((-w * 0.1, h * 0.6), (w * 0.85, h * 0.12), h * 0.6))


def _scallop(p: Pen) -> None:
    hinge, fan = (0, p.r * 0.8), [0.75 + step * 0.085 for step in range(-3, 4)]
    rim = [at(turn, p.r) for turn in fan]
    p.solid(p.colour, polygon([(-p.r * 0.35, p.r * 0.85), (-p.r * 0.3, p.r * 0.6), *rim,
                               (p.r * 0.3, p.r * 0.6), (p.r * 0.35, p.r * 0.85)]), rim=0.3)  # fmt: skip
    p.line(dark(p.colour, 0.2), p.r * 0.08, *(stroke(hinge, tip) for tip in rim[1:-1]))


def _mussel(p: Pen) -> None:
    p.solid(p.colour, blade((-p.w, 0), (p.w, 0), p.h * 1.95))
    p.fill(light(p.colour, 0.35), blade((-p.w * 0.5, 0), (p.w * 0.7, 0), p.h * 0.7))


def _coconut(p: Pen) -> None:
    nature.cap(p)
    p.fill(dark(p.colour, 0.5), dots([at(turn, p.r * 0.28) for turn in turns(3)], p.r * 0.12))


def _float(p: Pen) -> None:
    p.solid(p.colour, circle(0, 0, p.r))
    p.line(_CREAM, p.r * 0.26, circle(0, 0, p.r * 0.56))


def _wrack(p: Pen) -> None:
    nature.stain(p, 0.03)
    for spot in p.sown(3, p.r * 0.45):
        leaves = (blade(spot, at(turn / 2, p.r * 0.52, spot), 0.04, 0.09) for turn in p.uneven(3))
        p.fill(p.colour, *leaves, opacity=0.4)


def _limpets(p: Pen) -> None:
    spots = [at(turn, p.r * 0.56) for turn in turns(3)]
    p.fill(
        p.colour, *(circle(*spot, p.r * size) for spot, size in zip(spots, (0.44, 0.36, 0.28), strict=True))
    )
    p.fill(dark(p.colour, 0.45), dots(spots, p.r * 0.12))


def _gull(p: Pen) -> None:
    w, h = p.w, p.h
    p.solid("#ffffff", blade((-w * 0.9, 0), (w * 0.7, 0), h * 1.95), rim=0.3)
    for side in (-1, 1):
        p.fill("#3b3f4c", blade((-w, side * h * 0.12), (-w * 0.3, side * h * 0.4), h * 0.35))
        p.fill("#b7c1cc", blade((-w * 0.7, side * h * 0.22), (w * 0.3, side * h * 0.55), h * 0.7))
    p.fill("#f3a52c", polygon([(w * 0.66, -0.028), (w, 0), (w * 0.66, 0.028)]))
    p.solid("#ffffff", circle(w * 0.48, 0, h * 0.56), rim=0.25)


def _coil(p: Pen) -> None:
    p.solid(p.colour, circle(0, 0, p.r), circle(0, 0, p.r * 0.3))
    p.line(dark(p.colour, 0.35), 0.012, circle(0, 0, p.r * 0.76), circle(0, 0, p.r * 0.53))


def _ripples(p: Pen) -> None:
    waves = (path("M", x, y, "q .12 -.07 .24 0 t .24 0") for x, y in ((-0.34, -0.08), (-0.16, 0.09)))
    p.line(p.colour, 0.03, *waves, opacity=0.42)


def _grains(p: Pen) -> None:
    p.fill(p.colour, dots(p.sown(5, p.r * 0.9), 0.02), opacity=0.3)


# fmt: off
STYLE = Style(
    art={
        "palm": Art(_palm, ("#3d9a58", "#5aa74c", "#2c8c66")),
        "boulder": Art(nature.crag, _STONE),
        "parasol": Art(_parasol, _PAINT),
        "rowboat": Art(_rowboat, (_PAINT[1], _PAINT[0], "#31588a")),
        "rock": Art(nature.rock, _STONE),
        "marram": Art(nature.grass, _GRASS),
        "driftwood": Art(nature.log, ("#bfa184", "#cdb8a0", "#a98667")),
        "sandcastle": Art(_sandcastle, ("#e2bd7c",)),
        "surfboard": Art(_surfboard, (_PAINT[2], _PAINT[0], _PAINT[1])),
        "creel": Art(_creel, ("#4aa3a0", "#d98a54"), upright=True),
        "stone": Art(nature.rock, _STONE),
        "tuft": Art(nature.grass, _GRASS),
        "lifebuoy": Art(_lifebuoy, _PAINT[:1]),
        "stick": Art(nature.twig, ("#c4a684", "#a98667")),
        "ball": Art(_ball, (_CREAM,)),
        "bucket": Art(_bucket, _PAINT),
        "starfish": Art(_starfish, _STAR),
        "crab": Art(_crab, ("#e5553f", "#ee7c45")),
        "conch": Art(_conch, _SHELL),
        "cobble": Art(nature.pebble, (*_STONE, "#c4b8aa")),
        "sprig": Art(nature.grass, _GRASS),
        "coconut": Art(_coconut, ("#8a5a36", "#8fa343")),
        "float": Art(_float, _PAINT),
        "pebble": Art(nature.pebble, ("#aaa5a8", "#d2c4b2", "#8b939f")),
        "scallop": Art(_scallop, _SHELL),
        "mussel": Art(_mussel, ("#46557c",)),
        "glass": Art(nature.pebble, ("#6fcfbd", "#7fbfe0")),
        "damp": Art(nature.stain, ("#a67a44",)),
        "drift": Art(nature.stain, ("#a99a4c",)),
        "shingle": Art(nature.gravel, ("#a58d6e",)),
        "wrack": Art(_wrack, ("#7d8a48", "#977443")),
        "starlet": Art(_starfish, _STAR),
        "limpets": Art(_limpets, ("#f1e8d8",)),
        "weed": Art(nature.lichen, ("#7fa052", "#c9b458")),
        "gull": Art(_gull, ("#ffffff",)),
        "coil": Art(_coil, (_ROPE,)),
        "cockle": Art(_scallop, _SHELL),
        "thrift": Art(nature.flower, ("#f59ab0", _CREAM)),
    },
    ground="#f5e3b8", ink="#4a3b36", shadow="#4b3a52", shadow_opacity=0.25,
    blocked=Masonry("#cfa06c", "#a87848", "#82593a", "planks"),
    distant=("#5a9f58", "#86aa55", "#a39c9c", "#b9a680"),
    accents=("#2a9fa8", "#ec6148"),
    floor="marks",
    marks=(Art(_ripples, ("#ffffff",)), Art(_grains, ("#b08a50", "#a08058"))),
    bands=(
        Band(0.04, "#efdaa8", low=True),
        Band(-0.18, "#e3d89d", low=True),
        Band(-0.34, "#cfd28d", low=True),
        Band(0.27, "#ead4a4"),
        Band(0.33, "#fffcf0"),
        Band(0.348, "#bfe8d6"),
        Band(0.42, "#93dbd0"),
        Band(0.54, "#6dccc9"),
        Band(0.72, "#52bbc4"),
    ),
)
