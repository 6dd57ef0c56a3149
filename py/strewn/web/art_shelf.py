"""Art that is too large for a link, kept by hash in the browser so that it outlasts a reload."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pyodide.ffi import JsException

from strewn.api.art import missing_notice
from strewn.recipe.art import checked_image, fits_link
from strewn.recipe.errors import RecipeError
from strewn.recipe.model import Recipe
from strewn.web.dom import by_id, spawn, window

if TYPE_CHECKING:
    from strewn.web.app import App

_DATABASE, _STORE = "strewn", "art"
_NOT_KEPT = "This browser cannot store your art, so a reload will lose it. Export a file to keep it."


class ArtShelf:
    """Fills in the images that a recipe lacks: at once from memory, or a moment later from storage."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._known: dict[str, str] = {}
        self._stored: set[str] = set()
        self._sought: set[str] = set()
        self._notice = ""

    def complete(self, recipe: Recipe) -> Recipe:
        """The recipe with every image that is at hand. The page waits while the rest are looked for."""
        art = recipe.values.get("art") or {}
        self._known |= art
        missing = recipe.missing_art
        if found := {key: self._known[key] for key in missing if key in self._known}:
            recipe = recipe.changed({"art": art | found})
        if wanted := missing - found.keys() - self._sought:
            self._sought |= wanted
            self._app.runner.holds += 1
            spawn(self._fetch(wanted))
        self._tell("" if self._app.runner.holds else missing_notice(recipe))
        return recipe

    def keep(self, recipe: Recipe) -> None:
        """Store the images that the recipe's link leaves out."""
        art = recipe.values.get("art") or {}
        if not fits_link(art) and (new := {key: art[key] for key in art.keys() - self._stored}):
            self._stored |= new.keys()
            spawn(self._store(new))

    def _tell(self, notice: str) -> None:
        if notice != self._notice:
            self._notice = by_id("art-notice").textContent = notice
            if notice:
                self._app.notices.toast(notice)

    async def _fetch(self, keys: set[str]) -> None:
        try:
            with suppress(JsException):
                database = await _open()
                for key in keys:
                    uri = await _answer(database.transaction(_STORE).objectStore(_STORE).get(key))
                    with suppress(RecipeError):
                        self._known[key] = checked_image(key, uri).uri
                        self._stored.add(key)
                database.close()
        finally:
            self._app.runner.holds -= 1
            self._app.refresh()

    async def _store(self, art: dict[str, str]) -> None:
        try:
            database = await _open()
            transaction = database.transaction(_STORE, "readwrite")
            for key, uri in art.items():
                transaction.objectStore(_STORE).put(uri, key)
            await _either(transaction, "oncomplete", "onabort")
            database.close()
        except JsException:
            self._app.notices.toast(_NOT_KEPT)


async def _open() -> Any:
    request = window.indexedDB.open(_DATABASE, 1)
    # The store can be made only while the event is being handled, so this cannot be awaited.
    request.onupgradeneeded = lambda event: event.target.result.createObjectStore(_STORE)
    return await _answer(request)


async def _answer(request: Any) -> Any:
    await _either(request, "onsuccess", "onerror")
    return request.result


async def _either(target: Any, good: str, bad: str) -> None:
    def listen(resolve: Any, _: Any) -> None:
        setattr(target, good, resolve)
        setattr(target, bad, resolve)

    event = await window.Promise.new(listen)
    if f"on{event.type}" == bad:
        raise window.Error.new("storage refused")
