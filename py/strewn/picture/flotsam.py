"""Flotsam at each stage of the method, for any area of the endless level."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from strewn.core.flotsam import Objects, Rules, scatter, shuffled
from strewn.picture import ground, props
from strewn.picture.model import Layer, Picture, Rect
from strewn.picture.palettes import PALETTES
from strewn.recipe.model import Recipe
from strewn.recipe.rules import flotsam_window

# What each stage has not done yet.
_UNDONE: Mapping[str, Mapping[str, float]] = {
    "threshold": {"density": 1.0, "pull": 0.0, "rotation": 0.0},
    "thinned": {"pull": 0.0, "rotation": 0.0},
    "pulled": {"rotation": 0.0},
}
_WITHOUT_OBJECTS = ("slots", "noise")
_WITH_LOW_SLOTS = ("threshold", "thinned", "pulled")
_WITH_LATTICE = ("slots", *_WITH_LOW_SLOTS)


@lru_cache(maxsize=8)
def stage_rules(rules: Rules, stage: str) -> Rules | None:
    """The rules whose scatter a stage shows, or None if it shows no objects."""
    if stage in _WITHOUT_OBJECTS:
        return None
    if stage not in _UNDONE:
        return rules
    return replace(rules, **_UNDONE[stage])  # type: ignore[arg-type]


def level_picture(recipe: Recipe, rules: Rules, objects: Objects | None, area: Rect, scale: float) -> Picture:
    """An area at `scale` pixels to the unit. `objects` are the stage's, out to a slot beyond the area."""
    palette = PALETTES[recipe["palette"]]
    stage, wireframe = recipe["stage"], recipe["style"] == "wireframe"
    view = palette, area, scale
    layers: list[Layer] = []
    if stage == "noise":
        layers.append(ground.noise_field(rules, *view))
    if stage in _WITH_LOW_SLOTS:
        layers.append(ground.low_slots(rules, *view))
    if stage in _WITH_LATTICE:
        layers += ground.full_slots(rules, *view)
        colour = palette.tone(0.4 if stage == "slots" else 0.3)
        layers.append(ground.lattice("slots", rules.slot, colour, area, scale))
    elif stage != "noise":
        pitch, strength = (8, 0.14) if wireframe else (4, 0.055)
        layers.append(ground.lattice("floor", pitch * rules.slot, palette.tone(strength), area, scale))
    layers += ground.blocked_areas(rules, *view, filled=stage not in _WITH_LATTICE)
    if objects is not None and stage not in _WITHOUT_OBJECTS:
        if wireframe:
            layers.append(props.wireframe_layer(rules, objects, palette, scale))
        else:
            layers += props.art_layers(rules, objects, palette, scale)
    return Picture(area, palette.ground, tuple(layers), scale)


def window_picture(recipe: Recipe, rules: Rules, objects: Objects) -> Picture:
    """The recipe's window at its stage, for export. `objects` are the final ones."""
    frame = Rect(*(float(recipe[key]) for key in ("x", "y", "width", "height")))
    shown = stage_rules(rules, recipe["stage"])
    if recipe["stage"] == "uniform":
        objects = shuffled(objects, *frame, rules.seed)
    elif shown is not None and recipe["stage"] in _UNDONE:
        objects = scatter(shown, flotsam_window(recipe))
    return level_picture(recipe, rules, objects, frame, _export_scale(frame, rules.slot))


def _export_scale(frame: Rect, slot: float) -> float:
    """About 2,000 pixels along the longer side, and up to 4,096 for a large level."""
    slots = max(frame.width, frame.height) / slot
    pixels = min(max(2048 / slots, 16), 4096 / slots)
    return (int(pixels) or pixels) / slot
