"""Small helpers over the browser's objects."""

from collections.abc import Callable, Coroutine
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

Element = Any
Event = Any

document: Any = js.document
window: Any = js.window
root: Element = document.documentElement

_tasks: set[Any] = set()


def by_id(name: str) -> Element:
    """The element with this id."""
    return document.getElementById(name)


def options(**fields: object) -> Any:
    """A plain JavaScript object."""
    return to_js(fields, dict_converter=js.Object.fromEntries)


def listen(target: Element, kinds: str, handler: Callable[[Event], object], **settings: bool) -> None:
    """Listen for the life of the page. Proxies are never freed, so listen on containers, and once."""

    def handle(event: Event) -> None:
        handler(event)

    proxy = create_proxy(handle)
    for kind in kinds.split():
        target.addEventListener(kind, proxy, options(**settings))


def data(element: Element, name: str) -> str:
    """An element's `data-` attribute, or an empty string."""
    return str(element.getAttribute(f"data-{name}") or "")


def mark(container: Element, action: str, value: str) -> None:
    """Show which of an action's buttons is the chosen one."""
    for button in container.querySelectorAll(f'[data-action="{action}"]'):
        button.setAttribute("aria-pressed", "true" if data(button, "value") == value else "false")


def spawn(work: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine in the background."""
    import asyncio

    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


def prefers(query: str) -> bool:
    """Whether a media query matches."""
    return bool(window.matchMedia(f"({query})").matches)


def random_seed() -> int:
    """A seed that is short enough to read out."""
    return int(window.Math.random() * 1_000_000)
