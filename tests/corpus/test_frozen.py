"""What saved work relies on besides the algorithms. A failure is a break: mend the code, not the data."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

import strewn
from corpus.links import digest, entries
from strewn.api.opening import read_recipe
from strewn.recipe.declarations import PARAMS
from strewn.recipe.kits import KITS
from strewn.recipe.link import from_link

HERE = Path(__file__).parent
DEFAULTS = json.loads((HERE / "defaults.json").read_bytes())
GEOMETRY = json.loads((HERE / "kits.json").read_bytes())
CORPUS = {entry.name: entry for entry in entries()}


def plain(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("tool", PARAMS)
def test_every_default_is_pinned(tool):
    """A new key adds its line to defaults.json; no line there ever changes."""
    pinned = {key: p.default for key, p in PARAMS[tool].items() if key in DEFAULTS[tool] or not p.view}
    assert plain(pinned) == DEFAULTS[tool]


@pytest.mark.parametrize("name", sorted({*KITS, *GEOMETRY}))
def test_a_built_in_kit_keeps_its_geometry(name):
    assets = plain([asdict(asset) for asset in KITS[name].assets])
    fields = GEOMETRY[name][0]
    assert [{field: asset[field] for field in fields} for asset in assets] == GEOMETRY[name]


@pytest.mark.parametrize(
    "name", ["fill-stored.png", "fill-stored.svg", "fill-stored.json", "level-hand-edits.json"]
)
def test_a_stored_file_opens_and_keeps_its_result(name):
    path = HERE / "stored" / name
    recipe = read_recipe(name, path.read_bytes())
    assert recipe == from_link(CORPUS[path.stem].link)
    assert digest(strewn.run(recipe.to_dict()).to_dict()) == CORPUS[path.stem].digest


def test_a_stored_kit_opens_with_its_art_and_keeps_its_result():
    entry = CORPUS["own-kit-with-art"]
    kit = strewn.load_kit(HERE / "stored" / "own.kit.json")
    result = strewn.scatter(**from_link(entry.link).chosen() | {"kit": kit, "art": None})
    assert digest(result.to_dict()) == entry.digest
    assert result.recipe["art"]
    assert not result.recipe.missing_art
