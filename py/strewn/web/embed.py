"""An embedded figure: the controls that its author chose, pausing, and what its host is told."""

import json
from typing import TYPE_CHECKING, Any

from pyodide.ffi import create_proxy

from strewn.recipe.embedding import POINTERS, STRIPS, offered
from strewn.recipe.link import to_link
from strewn.web import controls, sharing
from strewn.web.clock import Later
from strewn.web.dom import Event, by_id, document, listen, root, window
from strewn.web.tabs.base import PAN, Tab

if TYPE_CHECKING:
    from strewn.web.app import App

_ALWAYS_KEYS = " +=-0"


class Figure:
    """Follows the app. static/embed.js has the start button, and hears the host."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._laid_out: Tab | None = None
        self._offers: set[str] = set()
        self._untold: set[str] = set()
        self._announced = self._awaiting = False
        # Watchers hear of a change before the runner does, and it still holds the old result then.
        self._report = Later(self._await_result)
        app.watchers.append(self._changed)
        self._changed(set())
        listen(window, "hashchange", lambda _: setattr(app, "first_recipe", app.recipe))
        listen(window, "keydown", self._filter_key, capture=True)
        listen(by_id("pause"), "click", lambda _: self._pause(paused=not app.runner.paused))
        listen(document, "pointerup click input", self._touched, capture=True)
        window.IntersectionObserver.new(create_proxy(self._seen)).observe(by_id("view"))

    def _changed(self, keys: set[str]) -> None:
        recipe = self._app.recipe
        if self._laid_out is not self._app.tab or "controls" in keys:
            self._lay_out()
        by_id("figure-caption").textContent = recipe["caption"]
        by_id("open-in-strewn").href = sharing.page_link(recipe)
        self._pause(paused=False)
        self._untold |= keys
        self._report.ask()

    def _lay_out(self) -> None:
        tab, shelf = self._app.tab, by_id("figure-controls")
        if self._laid_out is tab:
            by_id("controls").append(*shelf.children)  # The tab still looks for them.
        shelf.replaceChildren()
        self._laid_out = tab
        names = offered(tab.recipe.tool, tab.recipe["controls"])
        for name in names:
            if control := document.querySelector(f'[data-control="{name}"]'):
                shelf.append(control)
        self._offers = set(names)
        if STRIPS[tab.recipe.tool] in names:
            self._offers |= {"strip", "hint"}
        if self._offers & set(POINTERS):
            self._offers |= {"pointer", "hint"}
        root.dataset.offers = " ".join(sorted(self._offers))
        pans_only = self._app.gestures.pans_only = "pointer" not in self._offers
        tab.choose_mode(PAN.name if pans_only and PAN in tab.modes else tab.modes[0].name)
        controls.show(tab.recipe, tab.recipe.params)  # A row of choices can scroll only once it is seen.

    def _filter_key(self, event: Event) -> None:
        """A shortcut must not reach a control that the author left out."""
        key = str(event.key).lower()
        if len(key) > 1 or key in _ALWAYS_KEYS or event.ctrlKey or event.metaKey:
            return
        modes = {mode.key for mode in self._app.tab.modes}
        needs = "tools" if key in modes else {"r": "seed", "?": "help"}.get(key, "hint")
        if needs not in self._offers:
            event.stopPropagation()

    def _touched(self, event: Event) -> None:
        if not event.target.closest("#pause"):
            self._pause(paused=False)

    def _pause(self, *, paused: bool) -> None:
        if paused != self._app.runner.paused:
            self._app.runner.paused = paused
            by_id("pause").setAttribute("aria-pressed", str(paused).lower())
            self._app.runner.wake()

    def _seen(self, entries: Any, *_: object) -> None:
        self._app.runner.unseen = not entries.at(-1).isIntersecting
        self._app.runner.wake()

    def _await_result(self) -> None:
        if not self._awaiting:
            self._awaiting = True
            self._app.runner.when_ready(lambda _: self._tell())

    def _tell(self) -> None:
        keys, self._untold, self._awaiting = sorted(self._untold), set(), False
        if self._announced and not keys:
            return
        recipe = self._app.recipe
        message: dict[str, object] = (
            {"strewn": "change", "keys": keys} if self._announced else {"strewn": "ready"}
        )
        message |= {"recipe": recipe.to_dict(), "link": to_link(recipe)}
        self._announced = True
        if window.parent != window:
            window.parent.postMessage(window.JSON.parse(json.dumps(message)), "*")
