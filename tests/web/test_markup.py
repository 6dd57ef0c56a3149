"""Controls made from the declarations."""

from html.parser import HTMLParser

import pytest

from strewn.recipe.declarations import PARAMS
from strewn.recipe.params import Number
from strewn.web import markup

SLIDERS = {
    f"{tool}.{name}": param
    for tool, params in PARAMS.items()
    for name, param in params.items()
    if isinstance(param, Number) and param.slider
}


def elements(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append({"tag": tag, **dict(attributes)})
    parser.feed(html)
    return found


@pytest.mark.parametrize("tool", PARAMS)
def test_every_grouped_key_has_a_labelled_control(tool):
    found = elements(markup.panel(PARAMS[tool].values(), {}))
    fields = [element for element in found if "data-key" in element]
    labelled = {element["for"] for element in found if "for" in element}
    assert {field["data-key"] for field in fields} == {key for key, p in PARAMS[tool].items() if p.group}
    assert all(field.get("aria-label") or field["id"] in labelled for field in fields)


@pytest.mark.parametrize("name", SLIDERS)
def test_every_position_of_a_slider_is_allowed_and_can_be_found_again(name):
    param = SLIDERS[name]
    (slider,) = (element for element in elements(markup.control(param)) if element.get("type") == "range")
    low, high, step = (float(slider[key]) for key in ("min", "max", "step"))
    positions = [round(low + number * step, 9) for number in range(round((high - low) / step) + 1)]
    values = [param.check(markup.slider_value(param, position)) for position in positions]
    assert values == sorted(values)
    assert (values[0], values[-1]) == param.slider[:2]
    assert [markup.slider_value(param, markup.slider_position(param, value)) for value in values] == values


def test_text_stays_text():
    text = '"><img src=x>&amp;'
    button, span = elements(markup.button("act", text, value=text, tip=text))
    assert (button["data-value"], button["title"], span["tag"]) == (text, text, "span")
