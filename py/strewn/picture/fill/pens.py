"""The paper, and the width and colour of what draws on it."""

from functools import lru_cache

from strewn.picture.palettes import blend, lightness
from strewn.recipe.model import Recipe

PAPER = "#ffffff"
# In a plot with a layer for each part. Cutters tell operations apart by colour.
CIRCLE_PEN, LINE_PEN, OUTLINE_PEN = "#000000", "#e0301e", "#1f4fd8"

_PER_INCH = {"mm": 25.4, "in": 1}
_DOTS_PER_INCH = 300
_FINELINER = 0.3 / 25.4  # inches
_PALEST_INK = 0.68


def pen_width(recipe: Recipe) -> float:
    """The recipe's own, or else one that leaves the smallest circle open."""
    if recipe["pen"]:
        return float(recipe["pen"])
    longer, fitting = max(recipe["width"], recipe["height"]), 0.45 * recipe["min_radius"]
    if recipe["plot"] and recipe["units"] in _PER_INCH:
        return float(min(_FINELINER * _PER_INCH[recipe["units"]], fitting))
    return float(min(max(fitting, longer / 1600), longer / 600))


def export_scale(recipe: Recipe) -> float:
    """Pixels to the unit in a PNG."""
    if recipe["units"] in _PER_INCH:
        return _DOTS_PER_INCH / _PER_INCH[recipe["units"]]
    longer: float = max(recipe["width"], recipe["height"])
    return max(1, round(1920 / longer)) if longer <= 4096 else 4096 / longer


@lru_cache(maxsize=16)
def inks(colours: tuple[str, ...]) -> tuple[str, ...]:
    """The colours, darkened where they would not show on white paper."""
    return tuple(
        blend(colour, "#000000", 1 - _PALEST_INK / max(lightness(colour), _PALEST_INK)) for colour in colours
    )
