"""A kit as one JSON file: the value of the key `kit`, with its images under "art"."""

import json
from typing import Any

from strewn.formats.json import from_json
from strewn.formats.text import decode_text
from strewn.recipe.errors import RecipeError
from strewn.recipe.kits.inline import image_of, spelt_out
from strewn.recipe.model import VERSION, Recipe


def kit_with_art(recipe: Recipe) -> dict[str, Any]:
    """The recipe's kit, with those of its images that are at hand."""
    kit, stored = spelt_out(recipe["kit"]), recipe["art"] or {}
    art = {image: stored[image] for image in map(image_of, kit["assets"]) if image in stored}
    return {"v": VERSION, **kit, "art": art}


def to_kit_file(recipe: Recipe) -> bytes:
    """The recipe's kit, with a line for each asset and each image so that it can be edited by hand."""
    kit = kit_with_art(recipe)
    assets, art = kit.pop("assets"), kit.pop("art")
    fields = [f"{_json(key)}: {_json(value)}" for key, value in kit.items()]
    fields.append('"assets": [' + ",".join(f"\n    {_json(asset)}" for asset in assets) + "\n  ]")
    images = ",".join(f"\n    {_json(key)}: {_json(uri)}" for key, uri in art.items())
    fields.append('"art": {' + (images and images + "\n  ") + "}")
    return ("{\n  " + ",\n  ".join(fields) + "\n}\n").encode()


def from_kit_file(data: bytes) -> dict[str, Any]:
    """The checked kit in a kit file, or in the recipe of an exported JSON, with its art."""
    text = decode_text(data)
    found = from_json(text) if text.startswith("{") else None
    if isinstance(found, dict) and isinstance(recipe := found.get("recipe", found), dict) and "kit" in recipe:
        return kit_with_art(Recipe.of("flotsam", {"kit": recipe["kit"], "art": recipe.get("art")}))
    if not isinstance(found, dict):
        raise RecipeError('it is not a kit file, which is JSON such as {"name": "Shore", "assets": [...]}.')
    return kit_with_art(Recipe.of("flotsam", {"kit": found}))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
