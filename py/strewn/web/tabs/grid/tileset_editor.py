"""Own tilesets on the page: the panel's buttons and dropped sheets. The rest loads when used."""

from functools import cache
from typing import TYPE_CHECKING

from strewn.web import markup
from strewn.web.files import choose_with

if TYPE_CHECKING:
    from strewn.web.app import App
    from strewn.web.tabs.grid.tileset_dialog import Dialog


def panel() -> str:
    """Markup for the panel's Look group."""
    load = markup.button("tileset-choose", "Load a sheet", symbol="open", tip="Or drop a PNG on the page")
    edit = markup.button("tileset-open", "Tileset", symbol="sheet", tip="Layout, tiles, export and templates")
    return f'<div class="kit-buttons">{load}{edit}</div>'


def act(app: "App", action: str, value: str) -> bool:
    """Do an action if it is one of the tileset's, and say whether it was."""
    if action == "tileset-choose":
        choose_with("image/*", lambda chosen: take_sheet(app, *chosen[0]))
    elif action.startswith("tileset-"):
        _dialog(app).act(action.removeprefix("tileset-"), value)
    else:
        return False
    return True


async def take_sheet(app: "App", name: str, data: bytes) -> None:
    """Use an image as the tileset, and show what was guessed about it."""
    await _dialog(app).take(name, data)


@cache
def _dialog(app: "App") -> "Dialog":
    from strewn.web.tabs.grid.tileset_dialog import Dialog

    return Dialog(app)
