"""Own kits on the page: the panel's buttons, their actions, and dropped files. The rest loads when used."""

from functools import cache
from typing import TYPE_CHECKING

from strewn.recipe.errors import RecipeError
from strewn.web import markup
from strewn.web.files import choose_with

if TYPE_CHECKING:
    from strewn.web.app import App
    from strewn.web.tabs.flotsam.kit_drawer import Drawer

_ACCEPTS = {"sprites": "image/*,.svg", "kit": ".json", "table": ".csv,.tsv,.txt,.json"}


def panel() -> str:
    """Markup for the panel's Kit group."""
    buttons = (
        markup.button("kit-edit", "Edit kit", symbol="brush", tip="Weights, sizes and roles; save and load"),
        markup.button(
            "kit-choose", "Add sprites", value="sprites", symbol="plus", tip="Or drop PNG or SVG files here"
        ),
        markup.button(
            "kit-choose",
            "Import placed objects",
            value="table",
            symbol="open",
            tip="From a CSV or JSON table",
        ),
    )
    return f'<div class="kit-buttons">{"".join(buttons)}</div>'


def act(app: "App", action: str, value: str) -> bool:
    """Do an action if it is one of the kit's, and say whether it was."""
    if action == "kit-choose":
        choose_with(_ACCEPTS[value], lambda chosen: _take(app, {value: chosen}), several=value != "kit")
    elif action.startswith("kit-"):
        _drawer(app).act(action.removeprefix("kit-"), value)
    else:
        return False
    return True


async def take_files(app: "App", files: list[tuple[str, bytes]]) -> bool:
    """Use sprites, a kit file or tables of placed objects. False if the files are none of those."""
    from strewn.web.tabs.flotsam.kit_files import sorted_files

    if found := sorted_files(files):
        await _take(app, found)
    return bool(found)


async def _take(app: "App", files: dict[str, list[tuple[str, bytes]]]) -> None:
    from strewn.web.tabs.flotsam import kit_files

    drawer = _drawer(app)
    try:
        await kit_files.take(app, files, adding=drawer.is_open or not isinstance(app.recipe["kit"], str))
    except RecipeError as error:
        app.notices.error(str(error))
    else:
        if kit_files.SPRITES in files:
            drawer.open()


@cache
def _drawer(app: "App") -> "Drawer":
    from strewn.web.tabs.flotsam.kit_drawer import Drawer

    return Drawer(app)
