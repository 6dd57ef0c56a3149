"""Each tab's work in the browser's storage, as links. Where storage is blocked, nothing is kept."""

from contextlib import suppress

from pyodide.ffi import JsException

from strewn.recipe.errors import RecipeError
from strewn.recipe.link import from_link
from strewn.recipe.model import Recipe
from strewn.web.dom import window


def read(key: str) -> str:
    """The stored text, or an empty string."""
    with suppress(JsException):
        return str(window.localStorage.getItem(f"strewn.{key}") or "")
    return ""


def write(key: str, text: str) -> bool:
    """Store text, and say whether that worked."""
    with suppress(JsException):
        window.localStorage.setItem(f"strewn.{key}", text)
        return True
    return False


def recall(tool: str) -> Recipe | None:
    """The recipe that the tool's tab last showed."""
    with suppress(RecipeError):
        recipe = from_link(read(f"recipe.{tool}"))
        return recipe if recipe.tool == tool else None
    return None


def remember(tool: str, link: str) -> None:
    """Keep a tab's recipe, and that it was the one open."""
    write(f"recipe.{tool}", link)
    write("tool", tool)
