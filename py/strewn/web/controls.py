"""Keeps every element with a `data-key` and the recipe in step."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from strewn.recipe.errors import RecipeError
from strewn.recipe.model import Recipe
from strewn.recipe.params import Number, Param
from strewn.web import markup
from strewn.web.dom import Element, Event, data, document, listen, window

if TYPE_CHECKING:
    from strewn.web.app import App


def connect(app: "App") -> None:
    """A moving slider previews; letting go, or any other change, makes one step of undo."""

    def heard(event: Event) -> None:
        field = event.target
        key = data(field, "key")
        if not key or (event.type == "input" and field.type != "range"):
            return
        try:
            app.change({key: _read(field, app.recipe.params[key])}, commit=event.type == "change")
            field.removeAttribute("aria-invalid")
        except RecipeError as error:
            field.setAttribute("aria-invalid", "true")
            app.notices.error(str(error))
            if event.type == "change" and field.type == "range":
                app.commit()  # The drag ends on its last good value.

    listen(document, "input change", heard)


def show(recipe: Recipe, keys: Iterable[str]) -> None:
    """Set the controls of these keys to the recipe's values."""
    selector = ",".join(['[data-key][aria-invalid="true"]', *(f'[data-key="{key}"]' for key in keys)])
    for field in document.querySelectorAll(selector):
        key = data(field, "key")
        _write(field, recipe.params[key], recipe[key])
        field.removeAttribute("aria-invalid")


def offer(key: str, *, offered: bool) -> None:
    """Hide a key's control while it would have no effect."""
    document.querySelector(f'[data-control="{key}"]').hidden = not offered


def show_slider(slider: Element, position: float) -> None:
    """Move a slider, and colour its track up to the thumb."""
    slider.value = str(position)
    low, high = float(slider.min), float(slider.max)
    slider.style.setProperty("--share", f"{min(max((position - low) / (high - low), 0), 1):.4f}")


def _read(field: Element, param: Param) -> object:
    if field.type == "checkbox":
        return bool(field.checked)
    if field.type == "range" and isinstance(param, Number):
        return markup.slider_value(param, float(field.value))
    return None if param.default is None and not field.value.strip() else param.parse(field.value)


def _write(field: Element, param: Param, value: object) -> None:
    if field.type == "checkbox":
        field.checked = bool(value)
    elif field.type == "radio":
        field.checked = field.value == value
        if field.checked:
            _reveal(field.parentElement)
    elif field.type == "range" and isinstance(param, Number) and isinstance(value, int | float):
        # Several positions round to one value; moving the thumb then would trap the arrow keys.
        standing = float(field.value)
        stays = markup.slider_value(param, standing) == value
        show_slider(field, standing if stays else markup.slider_position(param, value))
        field.setAttribute("aria-valuetext", str(value))
    elif field.type == "select-one":
        _select(field, value)
    else:
        field.value = "" if value is None else str(value)


def _select(field: Element, value: object) -> None:
    """A value of the user's own, such as a kit, is listed by its name for as long as it is in use."""
    if own := field.querySelector('option[value=""]'):
        own.remove()
    if isinstance(value, dict):
        field.add(window.Option.new(value["name"] + " (edited)" * ("ground" in value), ""))
    field.value = "" if isinstance(value, dict) else str(value)


def _reveal(segment: Element) -> None:
    """Scroll a row of choices, and nothing around it, to the chosen one."""
    row = segment.parentElement
    row.scrollLeft = segment.offsetLeft - (row.clientWidth - segment.offsetWidth) / 2
