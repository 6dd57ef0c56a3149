"""The link in a map, also after Tiled has saved it again. Found by pattern, so a huge map costs nothing."""

import re

from strewn.formats.tiled.parts import RECIPE_PROPERTY
from strewn.recipe.errors import RecipeError

_TMX = re.compile(r"<map\s[^>]*\btilewidth\b")
_TMJ = re.compile(r'"tilesets"\s*:\s*\[')
_NAME = re.compile(f"[\"']{RECIPE_PROPERTY}[\"']")
# A dressing's recipe follows its layer's mark, and is newer than any that the map itself has.
_DRESSING = re.compile(f'"strewn".{{0,200}}?(?="{RECIPE_PROPERTY}")', re.DOTALL)
_VALUE = re.compile(r"""\bvalue"?\s*[=:]\s*(["'])([^"']*)(\1?)""")


def is_map(text: str) -> bool:
    """Whether a text is TMX or TMJ."""
    return bool(_TMX.search(text, 0, 10_000) if text.startswith("<") else _TMJ.search(text))


def link_in_map(text: str) -> str:
    """The value of the property that holds the recipe."""
    mark = _DRESSING.search(text)
    name = _NAME.search(text, mark.end() if mark else 0)
    if not name:
        raise RecipeError(f"this Tiled map holds no Strewn recipe: it has no property {RECIPE_PROPERTY}.")
    start = max(text.rfind(opener, 0, name.start()) for opener in "<{")
    value = _VALUE.search(text, start)
    if not value or not value[3]:
        raise RecipeError("this Tiled map is cut off.")
    return re.sub(r"&amp;|&#38;|\\u0026", "&", value[2])
