from urllib.parse import quote

import pytest
from hypothesis import given

from recipe.recipes import recipes, seeded
from strewn import Recipe, RecipeError
from strewn.recipe.link import from_link, to_link

RECIPE = Recipe.of("fill", {"seed": 7, "min_radius": 2.5, "points": [[1, 2], [30.5, 40]]})
LINK = to_link(RECIPE)
PAGE = "https://example.org/strewn/"


def test_plain_values_stay_readable_and_the_tool_comes_last():
    recipe = Recipe.of("flotsam", {"seed": "7", "threshold": -0.25, "width": 80.0, "pull": 1, "embed": True})
    assert to_link(recipe) == "#v=1&seed=7&threshold=-0.25&width=80&embed=1&tool=flotsam"


@seeded
@given(recipes())
def test_a_recipe_survives_its_link(recipe):
    assert from_link(to_link(recipe)) == from_link(PAGE + to_link(recipe)) == recipe


@seeded
@given(recipes())
def test_a_link_cut_off_at_any_length_says_so(recipe):
    link = to_link(recipe)
    for length in range(len(link)):
        with pytest.raises(RecipeError, match="possibly cut off"):
            from_link(link[:length])


@pytest.mark.parametrize(
    "mangled",
    [
        LINK[1:],
        f" {PAGE}?utm_source=chat{LINK}\r\n",
        f"{PAGE}{LINK}&fbclid=abc&utm_medium=x",
        f"{PAGE}{LINK}?utm_source=mail",
        f"({PAGE}{LINK}).",
        f"<{PAGE}{LINK}>",
        f"URL={PAGE}{LINK}",
        LINK.replace("&", "&amp;"),
        LINK.replace("_", "\\_"),
        PAGE + quote(LINK),
        PAGE + "#" + quote(quote(LINK[1:])),
        "#" + "&".join(reversed(LINK[1:].split("&"))),
        "#tool=fill&seed=7&min_radius=25e-1&points=[[1,2],[30.5,40]]",
    ],
)
def test_a_link_survives_being_passed_on(mangled):
    assert from_link(mangled) == RECIPE


def test_a_key_given_twice_is_refused():
    with pytest.raises(RecipeError, match="'seed' twice"):
        from_link("#seed=1&seed=2&tool=fill")
