"""The page's Godot export is the library's scene, with images that the browser drew."""

import zipfile

import pytest

import strewn
from e2e.driving import difference
from formats import godot_reader as godot

RECIPES = {
    "flotsam": {"kit": "beach", "width": 10, "height": 8, "threshold": 0.3, "greebles": 1, "footing": 0.5},
    "grid": {"cells": ["##.#", "###.", ".##."], "scheme": "blob"},
}


@pytest.mark.parametrize("tool", RECIPES)
def test_the_zip_holds_the_scene_and_opens_again(app, tmp_path, tool):
    app.show(tool, **RECIPES[tool])
    result = strewn.run(app.result()["recipe"])
    saved = app.export("tscn", tmp_path)
    zipfile.ZipFile(saved).extractall(tmp_path / "page")
    theirs, ours = tmp_path / "page" / saved.stem, tmp_path / saved.stem
    result.save(ours)
    pictures = [godot.drawn(godot.load(path), (128, 96)) for path in (theirs, ours)]
    assert pictures[0][..., 3].min() > 0
    assert difference(*pictures) < 0.01
    app.show(tool, seed=99)
    app.open_file(saved)
    assert app.address == result.recipe
