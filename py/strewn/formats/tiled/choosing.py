"""A map's layers by the names that users give: a layer's, a group's, or a path such as Group/Layer."""

import unicodedata
from collections.abc import Callable, Sequence

from strewn.formats.tiled.model import ImageLayer, MapLayer, TiledMap
from strewn.recipe.errors import RecipeError, shown

_MOST_LISTED = 60


def layers_named(tiled: TiledMap, names: Sequence[str]) -> list[MapLayer]:
    """Every layer of tiles or objects that a name fits, in file order. Strewn's own never do.

    A name that fits nothing as it stands is tried in any letter case, and then as a list with commas.
    """
    usable = [layer for layer in tiled.layers if not layer.ours and not isinstance(layer, ImageLayer)]
    chosen: set[MapLayer] = set()
    for text in names:
        parts = [text] if _fitting(usable, text) else [part for part in text.split(",") if part.strip()]
        for name in parts or [text]:
            found = _fitting(usable, name)
            if not found:
                raise RecipeError(f"{_why_not(tiled, name)} {_choices(usable)}")
            chosen.update(found)
    return [layer for layer in usable if layer in chosen]


def _fitting(layers: Sequence[MapLayer], name: str) -> list[MapLayer]:
    def fits(spelt: Callable[[str], str]) -> list[MapLayer]:
        return [layer for layer in layers if spelt(name) in map(spelt, _names_of(layer))]

    return fits(str) or fits(lambda text: unicodedata.normalize("NFC", text).strip().casefold())


def _names_of(layer: MapLayer) -> list[str]:
    steps = (*layer.groups, layer.name)
    return [*steps, *("/".join(steps[:end]) for end in range(2, len(steps) + 1))]


def _why_not(tiled: TiledMap, name: str) -> str:
    found = _fitting(tiled.layers, name)
    if not found:
        return f"there is no layer {shown(name)}."
    reason = "was added by Strewn, and is replaced" if found[0].ours else "has no tiles or objects"
    return f"the layer {shown(name)} {reason}."


def _choices(layers: Sequence[MapLayer]) -> str:
    paths = list(dict.fromkeys("/".join((*layer.groups, layer.name)) for layer in layers))
    more = f" and {len(paths) - _MOST_LISTED:,} more" if len(paths) > _MOST_LISTED else ""
    listed = ", ".join(repr(path[:200]) for path in paths[:_MOST_LISTED])
    return f"The layers are {listed}{more}." if paths else "The map has no layers of tiles or objects."
