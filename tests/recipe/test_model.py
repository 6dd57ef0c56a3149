import hashlib
import json

import numpy as np
import pytest
from hypothesis import given

from recipe.recipes import recipes, seeded
from strewn import Recipe, RecipeError
from strewn.recipe.declarations import PARAMS

# fmt: off
DEFAULTS = {
    "flotsam": {"seed": 0, "x": 0, "y": 0, "width": 64, "height": 40, "slot": 1, "frequency": 0.12,
                "threshold": -0.1, "density": 0.6, "pull": 1, "rotation": 180, "blocked": [], "kit": "boxes"},
    "fill": {"seed": 0, "width": 960, "height": 640, "attempts": 20000, "min_radius": 1, "max_radius": 60,
             "gap": 0},
}
# fmt: on


@pytest.mark.parametrize("tool", DEFAULTS)
def test_absent_keys_keep_their_meaning(tool):
    assert Recipe.of(tool).to_dict().items() >= DEFAULTS[tool].items()


def test_every_default_passes_its_own_check():
    for params in PARAMS.values():
        for param in params.values():
            assert param.default is None or param.check(param.default) == param.default


@seeded
@given(recipes())
def test_a_recipe_survives_json(recipe):
    assert Recipe.from_dict(json.loads(json.dumps(recipe.to_dict()))) == recipe


def test_seeds():
    def seed(value):
        return Recipe.of("fill", {"seed": value}).seed

    assert seed(7) == seed("7") == seed(7.0) == seed(np.int32(7)) == 7
    assert seed(str(2**53 - 1)) == 2**53 - 1
    expected = int(hashlib.sha256("café".encode()).hexdigest(), 16) % 2**53
    assert seed("caf\u00e9") == seed("cafe\u0301") == expected


def test_numbers_have_one_form_whatever_held_them():
    for points in ([[1.0, -0.0], [2.5, 3]], np.array([[1, 0], [2.5, 3]], "f4"), [np.array([1, 0]), (2.5, 3)]):
        assert repr(Recipe.of("fill", {"points": points})["points"]) == "((1, 0), (2.5, 3))"


def test_changing_makes_a_copy_and_none_restores_the_default():
    first = Recipe.of("fill", {"gap": 2})
    assert first.changed({"gap": None}) == Recipe.of("fill")
    assert first["gap"] == 2
    assert first.same_result(first.changed({"lines": False}))
    assert not first.same_result(first.changed({"gap": 3}))


@pytest.mark.parametrize(
    "cells",
    [
        "#.#/.##",
        "#.# .##",
        "#.#,.##",
        "\ufeff#.#\r\n\r\n.##  \r\n",
        "\n    #.#\n    .##\n",
        "#,.,#\n.,#,#\n",
        "#;.;#;\r\n;;;\r\n.;#;#;\r\n",
        "#\t.\t#\n.\t#\t#",
        np.array([[1, 0, 1], [0, 1, 1]]),
    ],
)
def test_cells_as_people_write_them(cells):
    assert Recipe.of("grid", {"cells": cells})["cells"] == ("#.#", ".##")


def test_a_space_inside_a_row_is_not_guessed_at():
    with pytest.raises(RecipeError, match="row 1 has ' '"):
        Recipe.of("grid", {"cells": "# #\n# #"})
