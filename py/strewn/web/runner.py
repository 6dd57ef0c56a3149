"""Computes and paints in short slices, so that the next input can always overtake them."""

import time
from collections.abc import Callable

from strewn.api.results import Result
from strewn.api.tools import Work
from strewn.web.clock import Later, NextFrame
from strewn.web.dom import root
from strewn.web.notices import Notices
from strewn.web.tabs.base import Tab
from strewn.web.viewport import Viewport

_PAINT_SECONDS = 0.012
_WORK_SECONDS = 0.022
_REST_MILLISECONDS = 120
_STEP_SECONDS = 0.01  # for work whose next step may itself take most of a long task
_LONGEST_TICK = 0.1


class Runner:
    """Drives the open tab: its result's work, its animation and its paint."""

    def __init__(self, notices: Notices) -> None:
        self._frame = NextFrame(lambda: self._guarded(self._draw))
        self._slice = Later(lambda: self._guarded(self._work_slice))
        self._rest = Later(self._refine, _REST_MILLISECONDS)
        self.viewport = Viewport(self.wake)
        self.holds = 0  # How many things the picture still waits for, such as stored art.
        self.paused = False  # Holds the work and the animation.
        self.unseen = False  # Holds the animation alone, so that the result still comes.
        self._notices = notices
        self._tab: Tab | None = None
        self._work: Work[Result] | None = None
        self._result: Result | None = None
        self._waiting: list[Callable[[Result], object]] = []
        self._unsettled = True
        self._last_frame = 0.0

    def start(self, tab: Tab) -> None:
        """Drop whatever was under way, and compute and paint this tab's recipe."""
        self._tab, self._work, self._result = tab, tab.work(), None
        self._unsettled = True
        self._notices.busy(busy=True)
        self._slice.cancel()
        self._rest.cancel()
        self.wake()

    @property
    def result(self) -> Result | None:
        """The open recipe's result, if it is computed."""
        return self._result

    def wake(self) -> None:
        """Ask for a frame."""
        self._frame.ask()

    def when_ready(self, use: Callable[[Result], object]) -> None:
        """Call `use` with the result: now, or once it is computed."""
        if self._result and not self._unsettled:
            use(self._result)
        else:
            self._waiting.append(use)

    def _guarded(self, step: Callable[[], None]) -> None:
        """A failure must not leave the page busy for ever. The recipe is still safe in the address."""
        try:
            with self._notices.catching():
                step()
        except MemoryError:
            self._notices.error("The browser ran out of memory. Undo, or ask for less.")
        except Exception as error:
            self._notices.error(f"Strewn has a fault and could not draw this: {error!r}")
            raise

    def _draw(self) -> None:
        tab, surface = self._tab, self.viewport.surface
        if tab is None:
            return
        now = time.perf_counter()
        elapsed, self._last_frame = min(now - self._last_frame, _LONGEST_TICK), now
        if tab.paints_from_work and self._work:
            self._work_slice()
        held = self.paused or self.unseen
        moving = tab.animate(0 if held else elapsed) and (tab.behind or not held)
        was_stale = not surface.fresh
        surface.repaint(tab, _PAINT_SECONDS)
        root.toggleAttribute("data-painting", not surface.fresh)
        overlay = self.viewport.new_overlay()
        tab.mark(overlay)
        self.viewport.show_overlay(overlay)
        if moving or not surface.fresh:
            self.wake()
        if tab.drafting:
            if was_stale and surface.fresh:
                root.dataset.draft = ""
                self._rest.ask()
            return
        if self._work and not tab.paints_from_work:
            self._slice.ask()
        if surface.fresh and not tab.behind and not self.holds:
            self._settle()

    def _refine(self) -> None:
        if self._tab and self._tab.drafting:
            self._tab.refine()
            self.wake()

    def _work_slice(self) -> None:
        if self._work is None or self._tab is None or self.paused:
            return
        deadline = time.perf_counter() + (_WORK_SECONDS if self._tab.paints_from_work else _STEP_SECONDS)
        try:
            share = next(self._work)
            while time.perf_counter() < deadline:
                share = next(self._work)
        except StopIteration as stop:
            self._work, self._result = None, stop.value
            self._tab.finished(stop.value)
        else:
            self._notices.progress(share)
            if not self._tab.paints_from_work:  # That kind takes a slice a frame; timers would starve frames.
                self._slice.ask()
        if self._tab.paints_from_work or self._result:
            self.wake()

    def _settle(self) -> None:
        if self._unsettled and self._result:
            self._unsettled = False
            root.removeAttribute("data-draft")
            self._notices.busy(busy=False)
            waiting, self._waiting = self._waiting, []
            for use in waiting:
                use(self._result)
