"""Values too large for plain storage. Where the browser blocks it, calls raise JsException."""

from collections.abc import Iterable, Mapping
from typing import Any

from strewn.web.dom import window

_DATABASE, _STORE = "strewn", "art"


async def fetch(keys: Iterable[str]) -> dict[str, Any]:
    """Each key's value, which is None if nothing is stored."""
    database = await _open()
    found = {key: await _answer(database.transaction(_STORE).objectStore(_STORE).get(key)) for key in keys}
    database.close()
    return found


async def store(values: Mapping[str, Any]) -> None:
    """Keep all of these, or none."""
    database = await _open()
    transaction = database.transaction(_STORE, "readwrite")
    for key, value in values.items():
        transaction.objectStore(_STORE).put(value, key)
    await _either(transaction, "oncomplete", "onabort")
    database.close()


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
