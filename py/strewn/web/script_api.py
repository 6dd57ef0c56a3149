"""`window.strewn`: `result()` and `set(keys)` for scripts and the console."""

import json
from typing import TYPE_CHECKING, Any

from pyodide.ffi import create_proxy

from strewn.recipe.errors import RecipeError, shown
from strewn.web.dom import window

if TYPE_CHECKING:
    from strewn.web.app import App


def connect(app: "App") -> None:
    """Hand static/boot.js the two functions that it waits for."""

    def result() -> Any:
        return window.Promise.new(
            lambda resolve, _: app.runner.when_ready(lambda done: resolve(json.dumps(done.to_dict())))
        )

    def set_keys(text: str) -> str:
        try:
            keys = json.loads(text)
            if not isinstance(keys, dict):
                raise RecipeError(f"set takes an object of keys, not {shown(keys)}.")
            app.gestures.end_stroke()
            app.change(keys, alone=True)
        except RecipeError as error:
            app.notices.error(str(error))
            return str(error)
        return ""

    window.strewnConnect(create_proxy(result), create_proxy(set_keys))
