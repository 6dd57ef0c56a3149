"""A dressed level, for any area."""

from strewn.core.flotsam import Objects, Rules
from strewn.picture import flotsam
from strewn.picture.model import Picture
from strewn.recipe.level import as_flotsam


def window_picture(recipe: Recipe, rules: Rules, objects: Objects) -> Picture:
    """The recipe's window at its stage, for export. `objects` are the final ones."""
    return flotsam.window_picture(as_flotsam(recipe), rules, objects)
