"""Packages that the page fetches only when it first needs them."""

import hashlib
import io
import json
import site
import sys
import zipfile

from pyodide.ffi import JsException

from strewn.recipe.errors import RecipeError
from strewn.web.dom import by_id, document, options, window

_loaded: set[str] = set()


async def require(name: str) -> None:
    """Make a package importable. After a failure, calling again tries again."""
    if name in _loaded:
        return
    entry = json.loads(by_id("manifest").textContent)["later"][name]
    url = window.URL.new(entry["path"], document.baseURI).href
    for cache in ("default", "reload"):  # The browser's cache may hold a bad copy.
        data = await _download(name, url, cache)
        if hashlib.sha256(data).hexdigest() == entry["sha256"]:
            break
    else:
        raise RecipeError(f"{name} arrived damaged. Try again, or reload the page.")
    folder = site.getsitepackages()[0]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.extractall(folder)
    # importlib.invalidate_caches would import email, which the page does without.
    sys.path_importer_cache.pop(folder, None)
    _loaded.add(name)


async def _download(name: str, url: str, cache: str) -> bytes:
    try:
        response = await window.fetch(url, options(cache=cache))
        if response.status == 404:
            raise RecipeError(
                f"Strewn has been updated, so {name} has moved. Reload the page; your work is kept."
            )
        if not response.ok:
            raise RecipeError(f"Could not download {name}: HTTP {response.status}. Reload the page.")
        return bytes((await response.arrayBuffer()).to_bytes())
    except JsException:
        raise RecipeError(f"Could not download {name}. Check the connection and try again.") from None
