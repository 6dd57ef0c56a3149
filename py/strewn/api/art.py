"""What the page and the command say about art that does not travel with a link."""

from strewn.recipe.art import fits_link
from strewn.recipe.model import Recipe


def missing_notice(recipe: Recipe) -> str:
    """Words for a recipe that lacks some of its images, or an empty string."""
    count = len(recipe.missing_art)
    if not count:
        return ""
    return (
        f"{count:,} {'images are' if count > 1 else 'image is'} missing, so plain shapes stand in. "
        "Links leave out large art: open the kit file, or an exported JSON, SVG or PNG."
    )


def link_notice(recipe: Recipe) -> str:
    """Words for a recipe whose link lacks its images, or an empty string."""
    if fits_link(recipe.values.get("art")):
        return ""
    return "Your art is too large for a link, so others will see plain shapes. To share it, export a file."
