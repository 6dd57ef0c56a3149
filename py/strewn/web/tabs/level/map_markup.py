"""HTML for the panel's Tiled map group."""

import posixpath
from html import escape
from typing import TYPE_CHECKING

from strewn.web import markup

if TYPE_CHECKING:
    from strewn.web.tabs.level.map_opened import OpenMap

_MOST_NAMED = 4
_HINT = "<p>Or drop them, or a zip, on the page.</p>"


def invitation(resting: str = "") -> str:
    """Before a map is open, or while the recipe on show is not that of the map `resting`."""
    files = markup.button(
        "map-choose",
        "Open map files",
        symbol="open",
        tip="A .tmx or .tmj with its tilesets and images, or a zip",
    )
    folder = markup.button("map-choose", "Open a folder", value="folder", tip="A folder that holds a map")
    back = f'<div class="button-row">{markup.button("map-resume", f"Back to {resting}")}</div>' * bool(
        resting
    )
    return f'<div class="button-row">{files}{folder}</div>{back or _HINT}'


def controls(opened: "OpenMap") -> str:
    """For the map in use. `Desk` ticks the boxes."""
    tiled = opened.tiled
    _, _, width, height = tiled.extent
    name = f"<b>{escape(tiled.name)}</b>"
    if len(maps := opened.files.maps) > 1:
        name = markup.select("map-switch", "Map", {path: path for path in maps}, chosen=opened.path)
    floors = {"": "Everywhere"} | {str(at): name or "(unnamed)" for at, name in enumerate(opened.names)}
    layers = "".join(_layer(opened, at) for at in range(len(opened.names)))
    pick = markup.button("map-pick", "Pick props from its tiles", symbol="sheet")
    save = markup.button(
        "map-save", "Save dressed map", symbol="download", tip="Your map, with the props added"
    )
    return (
        f'<div class="map-title">{name}<span>{width:,} &times; {height:,}</span>'
        f"{markup.button('map-close', 'Close the map', symbol='close', bare=True)}</div>{_missing(opened)}"
        f'<div role="group" aria-labelledby="map-solid"><span id="map-solid">Solid layers</span>'
        f'<div class="map-layers">{layers}</div></div>'
        f'<div class="control"><label for="setting-map-floor">Floor</label>'
        f"{markup.select('map-floor', 'Floor', floors)}</div>"
        f'<div class="button-row">{pick}</div><div class="button-row map-save">{save}</div>'
    )


def _layer(opened: "OpenMap", at: int) -> str:
    name = opened.names[at]
    return (
        f'<label><input type="checkbox" data-setting="map-solid:{at}">'
        f"<span>{escape(name or '(unnamed)')}</span>"
        f"<small>{escape(opened.contents(name))}</small></label>"
    )


def _missing(opened: "OpenMap") -> str:
    names = [posixpath.basename(path) for path in opened.missing]
    if not names:
        return ""
    more = f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
    return (
        f'<div class="map-missing" role="status"><span title="{escape(", ".join(opened.missing))}">'
        f"Missing: {escape(', '.join(names[:_MOST_NAMED]))}{more}</span>"
        f"{markup.button('map-choose', 'Add files', value='more')}</div>"
    )
