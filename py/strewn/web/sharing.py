"""Copy link, Copy as Python and Copy embed."""

from html import escape
from typing import TYPE_CHECKING

from pyodide.ffi import JsException

from strewn.api.art import link_notice
from strewn.api.tools import TOOLS
from strewn.recipe.link import to_link
from strewn.recipe.model import Recipe
from strewn.web import address
from strewn.web.dom import by_id, spawn, window

if TYPE_CHECKING:
    from strewn.web.app import App


def embed_snippet(recipe: Recipe) -> str:
    """An iframe that shows the figure alone."""
    source = address.full(to_link(recipe.changed({"embed": True})))
    return (
        f'<iframe src="{escape(source)}" title="{TOOLS[recipe.tool].title}, made with Strewn" '
        'width="720" height="540" style="border:0;max-width:100%" loading="lazy"></iframe>'
    )


def copy(app: "App", what: str) -> None:
    """Put the recipe on the clipboard as a `link`, as `python` or as an `embed`."""
    from strewn.api.snippets import as_python

    if what == "python":
        text, message = as_python(app.recipe), "Python copied."
    elif what == "embed":
        text, message = embed_snippet(app.recipe), "Embed code copied. Paste it into your page's HTML."
    else:
        text, message = address.full(to_link(app.recipe)), "Link copied. It opens this very picture."
    if what != "python" and (notice := link_notice(app.recipe)):
        message = f"Copied. {notice}"
    spawn(_to_clipboard(app, text, message))


async def _to_clipboard(app: "App", text: str, message: str) -> None:
    try:
        await window.navigator.clipboard.writeText(text)
    except (JsException, AttributeError):  # Plain http has no clipboard, and a browser may refuse.
        by_id("copy-text").value = text
        by_id("copy-by-hand").showModal()
        by_id("copy-text").select()
    else:
        app.notices.toast(message)
