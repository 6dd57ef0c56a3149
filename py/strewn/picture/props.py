"""Objects as sprite layers: kit art over shadows, plain footprints, or wireframe."""

from functools import lru_cache
from math import atan2, cos, hypot, log2, radians, sin

import numpy as np

from strewn.core.arrays import Indices
from strewn.core.flotsam import Asset, Kit, Objects, Rules
from strewn.core.noise import noise_at
from strewn.picture.art import ARTISTS
from strewn.picture.model import Picks, Rect, Shape, Sprite, Sprites
from strewn.picture.palettes import Palette
from strewn.picture.paths import Point, box, circle, polygon

_ART_PIXELS = 5  # in a slot smaller than this, art and shadows are too small to see
_DRIFT = 0.05  # the frequency, in slots, at which colour changes
_SHADOW = (0.24, 0.32)  # where a point one slot up casts its shadow
_TURNS = 12  # shadows drawn for each asset, over the half turn after which a footprint repeats
_TURN = 180 / _TURNS


def art_layers(rules: Rules, objects: Objects, palette: Palette, scale: float) -> tuple[Sprites, ...]:
    """The objects as the kit draws them, at `scale` pixels to the unit."""
    count = len(palette.colours)
    pick = objects.kind * count + _hues(rules, objects) % count
    if rules.slot * scale < _ART_PIXELS:
        return (_layer("props", _art(rules.kit, palette, plain=True), pick, rules, objects),)
    # A shadow is drawn for the nearest of a few turns and turned the rest of the way, so its
    # foot fits the object exactly and the light strays by a few degrees at most.
    turn = np.rint(objects.rotation / _TURN)
    shadows = Sprites(
        "shadows",
        _shadows(rules.kit, palette),
        objects.kind * _TURNS + turn.astype(np.intp) % _TURNS,
        objects.x,
        objects.y,
        objects.rotation - turn * _TURN,
        objects.scale * rules.slot,
    )
    return shadows, _layer("props", _art(rules.kit, palette, plain=False), pick, rules, objects)


def wireframe_layer(rules: Rules, objects: Objects, palette: Palette, scale: float) -> Sprites:
    """Footprints alone, in lines a pixel or two wide."""
    width = 2 ** (round(2 * log2(min(max(1.5 / (rules.slot * scale), 0.02), 0.18))) / 2)
    return _layer("footprints", _outlines(rules.kit, palette, width), objects.kind, rules, objects)


def _hues(rules: Rules, objects: Objects) -> Indices:
    """Steps round the palette. They drift across the level, so that a clump shares two or three colours."""
    drift = noise_at(rules.seed, (objects.i + 0.5) * _DRIFT + 71.3, (objects.j + 0.5) * _DRIFT - 37.9)
    return np.floor(3.2 * drift + 2 * objects.variation).astype(np.intp)


def _layer(name: str, sprites: tuple[Sprite, ...], pick: Picks, rules: Rules, objects: Objects) -> Sprites:
    return Sprites(name, sprites, pick, objects.x, objects.y, objects.rotation, objects.scale * rules.slot)


def _footprint(asset: Asset) -> str:
    return box(*asset.half_size) if asset.radius is None else circle(0, 0, asset.radius)


def _bounds(asset: Asset) -> Rect:
    w, h = asset.half_size
    return Rect(-w, -h, 2 * w, 2 * h)


@lru_cache(maxsize=32)
def _art(kit: Kit, palette: Palette, *, plain: bool) -> tuple[Sprite, ...]:
    """Each asset in each colour. A kit without art is drawn plain."""
    artist = None if plain else ARTISTS.get(kit.name)
    return tuple(
        Sprite(
            f"{asset.name}-{index}",
            _bounds(asset),
            artist(asset, palette, colour) if artist else (Shape(_footprint(asset), fill=colour),),
        )
        for asset in kit.assets
        for index, colour in enumerate(palette.colours)
    )


@lru_cache(maxsize=64)
def _outlines(kit: Kit, palette: Palette, width: float) -> tuple[Sprite, ...]:
    paint = palette.tone(0.16), palette.ink, width
    return tuple(
        Sprite(asset.name, _bounds(asset).grown(width / 2), (Shape(_footprint(asset), *paint),))
        for asset in kit.assets
    )


@lru_cache(maxsize=16)
def _shadows(kit: Kit, palette: Palette) -> tuple[Sprite, ...]:
    opacity = 0.55 if palette.dark else 0.24
    sprites = []
    for asset in kit.assets:
        for turn in range(_TURNS):
            points = _swept(_corners(asset, turn * _TURN), asset.height)
            xs, ys = zip(*points, strict=True)
            bounds = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
            shape = Shape(polygon(points), fill=palette.shadow, opacity=opacity)
            sprites.append(Sprite(f"{asset.name}-shadow-{turn}", bounds, (shape,)))
    return tuple(sprites)


def _corners(asset: Asset, degrees: float) -> list[Point]:
    """The turned footprint as a clockwise polygon."""
    w, h = asset.half_size
    if asset.radius is None:
        angles = [atan2(y, x) for x, y in ((w, h), (-w, h), (-w, -h), (w, -h))]
        reach = hypot(w, h)
    else:
        angles, reach = [radians(step) for step in range(0, 360, 15)], w
    return [
        (reach * cos(angle + radians(degrees)), reach * sin(angle + radians(degrees))) for angle in angles
    ]


def _swept(corners: list[Point], height: float) -> list[Point]:
    """The shadow of an upright prism: sides that face away from the light move, and the others stay."""
    dx, dy = _SHADOW[0] * height, _SHADOW[1] * height
    points: list[Point] = []
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        away = (y1 - y0) * dx - (x1 - x0) * dy > 0
        points += [(x0 + dx * away, y0 + dy * away), (x1 + dx * away, y1 + dy * away)]
    return list(dict.fromkeys(points))
