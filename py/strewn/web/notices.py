"""What the page says about itself: its state, errors, progress and passing messages."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from strewn.recipe.errors import RecipeError
from strewn.web.clock import Later
from strewn.web.dom import by_id, root

_PATIENCE_SECONDS = 2


class Notices:
    """Owns `<html data-state>`, the alert, the toast and the progress bar."""

    def __init__(self) -> None:
        self._error = ""
        self._busy = True
        self._loading = by_id("loading")
        self._patience_ends = time.perf_counter() + _PATIENCE_SECONDS
        self._toast = by_id("toast")
        self._bar = by_id("progress-bar")
        self._hide_toast = Later(lambda: self._toast.classList.remove("shown"), 4000)

    def error(self, message: str) -> None:
        """Show an error until the next good input. An empty message clears it."""
        if message != self._error:
            self._error = message
            by_id("alert-text").textContent = message
            by_id("alert").hidden = not message
            self._show_state()

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Show any RecipeError from inside, and carry on."""
        try:
            yield
        except RecipeError as error:
            self.error(str(error))

    @contextmanager
    def task(self, words: str) -> Iterator[None]:
        """Show that something other than the result is under way, with a way to cancel it."""
        label = by_id("task-text")
        usual, label.textContent = label.textContent, words
        by_id("task").classList.add("running")
        try:
            yield
        finally:
            label.textContent = usual
            by_id("task").classList.remove("running")

    def busy(self, *, busy: bool) -> None:
        """Say whether the result or its first picture is still to come."""
        if busy != self._busy:
            self._busy = busy
            self._bar.value = 0
            if not busy:
                self._loading.hidden = True
            self._show_state()

    def progress(self, share: float) -> None:
        """Show how much of the result is computed."""
        self._bar.value = share
        if not self._loading.hidden and time.perf_counter() > self._patience_ends:
            self._loading.hidden = True  # A long first run shows its own progress, and can be cancelled.
            self._show_state()

    def toast(self, message: str) -> None:
        """Say something in passing."""
        self._toast.textContent = message
        self._toast.classList.add("shown")
        self._hide_toast.ask()

    def _show_state(self) -> None:
        if self._loading.hidden:
            root.dataset.state = "error" if self._error else "busy" if self._busy else "ready"
