"""The address bar, which always holds the recipe."""

from contextlib import suppress

from pyodide.ffi import JsException

from strewn.web.dom import window


def fragment() -> str:
    """The address's fragment, `#` included; empty if there is none."""
    return str(window.location.hash)


def full(link: str) -> str:
    """This page's address with another fragment."""
    return str(window.location.href).partition("#")[0].partition("?")[0] + link


def write(link: str, *, new_entry: bool) -> None:
    """Show a link, as a new entry for Back or in place of the present one."""
    if link != fragment():
        with suppress(JsException):  # Sandboxed frames refuse, and so does Safari when hurried.
            (window.history.pushState if new_entry else window.history.replaceState)(None, "", link)
