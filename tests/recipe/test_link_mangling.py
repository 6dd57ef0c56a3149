"""A link that was passed on gives its own recipe or an error, and never another recipe."""

import html
import re
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import example, given

from corpus.links import entries
from recipe.recipes import recipes, seeded
from strewn import Recipe, RecipeError
from strewn.recipe.link import from_link, to_link

PAGE = "https://example.org/strewn/"
MANGLES = {
    **{
        f"then {end}": lambda link, end=end: PAGE + link + end
        for end in (".", "),", "!?", "**", "”", "/", "。")
    },
    "angle brackets": lambda link: f"<{PAGE}{link}>.",
    "encoded bracket": lambda link: f"{PAGE}{link}%3E",
    "label": lambda link: f"<{PAGE}{link}|look>",
    "Markdown link": lambda link: f"[{PAGE}{link}]({PAGE}{link})",
    "HTML": lambda link: html.escape(PAGE + link),
    "HTML twice": lambda link: html.escape(html.escape(link)),
    "numbered entities": lambda link: link.replace("&", "&#38;").replace("=", "&#x3D;"),
    "JSON": lambda link: link.replace("&", "\\u0026"),
    "backslashes": lambda link: PAGE + re.sub(r"([_*#&=.~-])", r"\\\1", link),
    "emphasis dropped": lambda link: re.sub("_(.*?)_", r"\1", link),
    "emphasis as stars": lambda link: re.sub("_(.*?)_", r"*\1*", link),
    "typography": lambda link: link.replace("--", "–").replace("...", "…").replace("~", ""),
    "all encoded": lambda link: PAGE + quote(link, safe=""),
    "all encoded twice": lambda link: PAGE + "#" + quote(quote(link[1:])),
    "escapes encoded": lambda link: quote(link, safe="#&="),
    "ampersands encoded": lambda link: quote(link, safe="#="),
    "equals signs encoded": lambda link: quote(link, safe="#&"),
    "hash encoded": lambda link: PAGE + link.replace("#", "%23"),
    "HTML, then encoded": lambda link: "#" + quote(html.escape(link[1:])),
    "encoded and tracked": lambda link: f"{PAGE}#{quote(link[1:])}?utm_source=a&fbclid=b",
    "redirect": lambda link: f"https://example.org/out?u={quote(PAGE + link, safe='')}&h=AT0",
    "tracked before": lambda link: f"{PAGE}?utm_source=a&gclid=b{link}",
    "tracked first": lambda link: f"#utm_source=a&{link[1:]}",
    "tracked after": lambda link: f"{link}?utm_source=a&amp;UTM_Medium=b&si=c).",
    "second fragment": lambda link: link + "#_=_",
    "highlight": lambda link: link + ":~:text=Strewn",
    "wrapped": lambda link: "\r\n".join(re.findall(".{1,37}[.]*", link)),
    "reordered": lambda link: "#" + "&".join(reversed(link[1:].split("&"))),
}
SEEDS = [
    "a b",
    "a_b_c",
    "a--b...",
    "~a~",
    "100%",
    "a%20b",
    "%2520",
    "%5F",
    "a+b",
    "a&si",
    "&tool=grid",
    "é\\_",
]


def survives_everything(recipe):
    link = to_link(recipe)
    for name, mangle in MANGLES.items():
        assert from_link(mangle(link)) == recipe, name


@seeded
@given(recipes())
@example(Recipe.of("fill", {"min_radius": 2, "max_radius": 3}))
def test_any_recipe_survives(recipe):
    survives_everything(recipe)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_text_seed_survives(seed):
    survives_everything(Recipe.of("fill", {"seed": seed}))


def test_the_corpus_survives():
    for entry in entries():
        survives_everything(from_link(entry.link))


def test_a_mangled_link_that_is_also_cut_off_gives_no_other_recipe():
    recipe = Recipe.of("fill", {"seed": "é &tool=grid", "min_radius": 2.5, "points": [[1, 2]]})
    for mangle in MANGLES.values():
        if mangle is not MANGLES["reordered"]:
            link = mangle(to_link(recipe))
            for length in range(len(link)):
                with suppress(RecipeError):
                    assert from_link(link[:length]) == recipe


def test_a_packed_value_that_lost_a_character_says_so():
    link = next(entry.link for entry in entries() if entry.name == "flotsam-blocked")
    for place in range(link.index("=j.") + 3, link.index("&tool")):
        with pytest.raises(RecipeError, match="blocked is damaged or cut off"):
            from_link(link[:place] + link[place + 1 :])


@pytest.mark.parametrize(
    "last", ["seed=7", "density=0.5", "kit=beach", "shadows=0", "blocked=j.c1P4l4uONtMx0THVM9Uxjo0FAA"]
)
def test_punctuation_after_a_link_written_by_hand(last):
    assert from_link(f"#tool=flotsam&{last}).") == from_link(f"#{last}&tool=flotsam")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("#tool=fill&seed=tide.", "put tool last"),
        ("#seed=%E9t%E9&tool=fill", "not UTF-8"),
        ("#tool=fill;seed=3", "tool must be"),
        ("#tool=filler", "tool must be"),
    ],
)
def test_what_could_mean_two_things_is_refused(link, words):
    with pytest.raises(RecipeError, match=words):
        from_link(link)
