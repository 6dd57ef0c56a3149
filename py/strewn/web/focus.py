"""Keeps the keyboard's place when the control that has it is redrawn, hidden or disabled."""

from collections.abc import Iterator
from contextlib import contextmanager

from strewn.web.dom import Element, data, document

_CONTROLS = 'button, input, select, textarea, a[href], [tabindex="0"]'


@contextmanager
def kept() -> Iterator[None]:
    """If what happens inside loses the focus, give it to the same control anew, or to the nearest."""
    before = document.querySelector(":focus-visible")
    ancestors = []
    element = before
    while element := element and element.parentElement:
        ancestors.append(element)
    try:
        yield
    finally:
        if before and not _usable(document.activeElement):
            _restore(before, ancestors)


def _restore(before: Element, ancestors: list[Element]) -> None:
    for ancestor in ancestors:
        if controls := list(filter(_usable, ancestor.querySelectorAll(_CONTROLS))):
            next((other for other in controls if _job(other) == _job(before)), controls[0]).focus()
            return


def _usable(element: Element) -> bool:
    return bool(element and not element.matches("body, :disabled") and element.getClientRects().length)


def _job(control: Element) -> tuple[str, ...]:
    return control.id, *(data(control, name) for name in ("action", "value", "setting", "key"))
