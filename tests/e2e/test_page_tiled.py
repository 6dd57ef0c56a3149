"""The page's Tiled export, drawn by Tiled."""

import zipfile

import numpy as np

import strewn
from formats.real_tiled import pixels_of, rendered
from strewn.recipe.looks import GRID_STYLES


def test_the_zip_renders_to_the_png_and_opens_again(app, tmp_path):
    keys = {"cells": strewn.generate_cells("caves", (20, 14)), "scheme": "blob", "style": GRID_STYLES[-1]}
    app.show("grid", **keys)
    ours, bundle = pixels_of(app.export("png", tmp_path)), app.export("tmx", tmp_path)
    with zipfile.ZipFile(bundle) as archive:
        assert archive.namelist() == ["strewn-grid-0.tmx", "strewn-grid-0-tmx-tiles.png"]
        archive.extractall(tmp_path)
    app.show("grid", cells=["#"])
    app.open_file(bundle)
    assert app.result() == strewn.autotile(**keys).to_dict()

    strewn.autotile(**keys).save(tmp_path / "command.png")
    assert abs(ours.astype(int) - pixels_of(tmp_path / "command.png")).mean() < 2
    assert np.array_equal(rendered(tmp_path / "strewn-grid-0.tmx"), ours)
