"""From a recipe to the plain rules that the core runs."""

import numpy as np

from strewn.core import filling, flotsam
from strewn.recipe.kits.inline import geometry
from strewn.recipe.model import Recipe


def kit_of(recipe: Recipe) -> flotsam.Kit:
    """The geometry of the recipe's kit, built in or not. Equal kits give the same object."""
    return geometry(recipe["kit"])


def flotsam_rules(recipe: Recipe) -> flotsam.Rules:
    """What decides the endless level; the window is not part of it."""
    numbers = ("slot", "frequency", "threshold", "density", "pull", "rotation")
    techniques = ("hierarchy", "barnacles", "footing", "greebles")
    return flotsam.Rules(
        seed=recipe.seed,
        kit=kit_of(recipe),
        blocked=np.array(recipe["blocked"], dtype=np.float64).reshape(-1, 4),
        **{key: float(recipe[key]) for key in numbers + techniques},
    )


def flotsam_window(recipe: Recipe) -> flotsam.Window:
    """The slots whose centres lie in the recipe's window."""
    return flotsam.window_of(*(float(recipe[key]) for key in ("x", "y", "width", "height", "slot")))


def fill_rules(recipe: Recipe) -> filling.Rules:
    """What decides a filling."""
    points = recipe["points"]
    return filling.Rules(
        seed=recipe.seed,
        attempts=recipe["attempts"],
        points=None if points is None else np.array(points, dtype=np.float64).reshape(-1, 2),
        **{key: float(recipe[key]) for key in ("width", "height", "min_radius", "max_radius", "gap")},
    )
