"""A tab for each tool: what its pointer does, and how it draws. Each loads when first opened."""

from importlib import import_module
from typing import TYPE_CHECKING

from strewn.recipe.model import Recipe

if TYPE_CHECKING:
    from strewn.web.app import App
    from strewn.web.tabs.base import Tab


def make_tab(app: "App", recipe: Recipe) -> "Tab":
    """A new tab for the recipe's tool."""
    tab: Tab = import_module(f"strewn.web.tabs.{recipe.tool}.tab").TAB(app, recipe)
    return tab
