import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin

import strewn
from recipe.recipes import seeded
from strewn.api.export import export
from strewn.api.opening import read_recipe

RESULT = strewn.fill(seed="café", points=[[9, 9], [20, 12.5]], width=40, height=30)
ADDRESS = "https://example.org/strewn/" + RESULT.link
ESCAPED = RESULT.link.replace("&", "&amp;")
TEXTS = {
    "export": json.dumps(RESULT.to_dict()),
    "sorted export": json.dumps(RESULT.to_dict(), sort_keys=True, indent=2),
    "bare recipe": json.dumps(RESULT.recipe.to_dict(), indent=2, ensure_ascii=False),
    "fenced": f"```json\n// mine\n{json.dumps(RESULT.recipe.to_dict() | {'tool': 'Fill '})}\n```",
    "fragment": RESULT.link[1:],
    "note": f"My café (see https://example.org/watch?v=1)\n\nHere: {ADDRESS}.\nEnjoy!\n",
    "markdown": f"[{ADDRESS}]({ADDRESS})",
    "shortcut": f"[InternetShortcut]\nURL={ADDRESS}\n",
    "embed": f'<iframe src="https://example.org/{ESCAPED}" title="Strewn"></iframe>',
    "edited svg": f"<?xml version='1.0'?><svg:svg>\n<svg:metadata\n id='strewn-recipe'>\n {ESCAPED}\n<rdf/>",
}


def png(info=None):
    file = io.BytesIO()
    Image.new("L", (2, 2)).save(file, "png", pnginfo=info)
    return file.getvalue()


@pytest.mark.parametrize("kind", TEXTS)
def test_text_as_people_save_it(kind):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        for ending in ("\n", "\r\n"):
            data = f"{TEXTS[kind]}\n".replace("\n", ending).encode(encoding)
            assert read_recipe("any name", data) == RESULT.recipe


@pytest.mark.parametrize("compressed", [False, True])
@pytest.mark.parametrize("add", [PngImagePlugin.PngInfo.add_text, PngImagePlugin.PngInfo.add_itxt])
def test_a_png_that_another_program_rewrote(add, compressed):
    info = PngImagePlugin.PngInfo()
    info.add_text("Comment", "first")
    add(info, "strewn-recipe", RESULT.link, zip=compressed)
    assert read_recipe("a.png", png(info)) == RESULT.recipe


REFUSED = [
    (b" \r\n", "empty"),
    (png(), "strip"),
    (png()[:40], "cut off"),
    (b"<svg/>", "strip"),
    (b'<!DOCTYPE a [<!ENTITY e "&e;">]><svg>&e;</svg>', "strip"),
    (b'<svg><metadata id="strewn-recipe">#v=1&amp;se', "cut off"),
    (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "no Strewn recipe"),
    (b"x,y,r\r\n1,2,3\r\n", "no Strewn recipe"),
    (b"[1, 2]", "no Strewn recipe"),
    (b'{"recipe": 1}', "not a recipe"),
    (b'{"tool": "fill", "gap": null}', "gap must be"),
    (b'{"layers": []}', "tool is missing"),
    (b'{"tool": "fill",\n"seed": ', "line 2"),
    (b'{"tool": "fill", "gap": NaN}', "gap must be"),
    (b'{"tool": "fill", "gap": 1, "gap": 2}', "'gap' twice"),
    (b'{"tool": "fill", "gap": ' + b"9" * 5000 + b"}", "too many digits"),
    (b'{"a":' + b"[" * 1_000_000, "nested too deeply"),
    (b"#v=1&seed=7&too", "cut off"),
    (b"#v=1&tool=fill\n#v=1&tool=grid", "several links"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_other_files_are_refused_by_name(data, cause):
    with pytest.raises(strewn.RecipeError, match=rf"^my\.file: .*{cause}"):
        read_recipe("my.file", data)


@pytest.mark.parametrize("extension", ["json", "svg", "png"])
def test_a_cut_off_export_gives_its_recipe_or_an_error(extension):
    (data,) = export(RESULT, extension).values()
    for length in range(min(len(data), 700)):
        assert outcome(data[:length]) in (None, RESULT.recipe)


@seeded
@given(st.binary(max_size=60))
def test_any_bytes_give_an_error(data):
    for start in (b"", b"{", b"<svg", png()[:8], b"\xff\xfe", b"#v="):
        assert outcome(start + data) is None


def outcome(data):
    try:
        return read_recipe("a", data)
    except strewn.RecipeError:
        return None
