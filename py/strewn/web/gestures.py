"""Mouse, touch and keyboard on the canvas, turned into strokes, pans and zooms."""

import math
from collections.abc import Callable

from strewn.picture.model import Rect
from strewn.web.camera import Point
from strewn.web.dom import Event, listen
from strewn.web.tabs.base import Tab
from strewn.web.viewport import Viewport

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
_KEY_PAN = 48
_WHEEL_LINE = 16


class Gestures:
    """One finger or the main button uses the tab's tool; two fingers or another button pan."""

    def __init__(self, viewport: Viewport, tab: Callable[[], Tab], *, embedded: bool) -> None:
        self._viewport = viewport
        self._tab = tab
        self._embedded = embedded
        self._down: dict[int, Point] = {}
        self.stroking = False
        self.pans_only = False
        canvas = viewport.element
        listen(canvas, "pointerdown", self._press)
        listen(canvas, "pointermove", self._move)
        listen(canvas, "pointerup pointercancel", self._release)
        listen(canvas, "pointerleave", self._leave)
        listen(canvas, "wheel", self._wheel, passive=False)
        listen(canvas, "contextmenu", lambda event: event.preventDefault())
        listen(canvas, "keydown", self._key)
        listen(canvas, "keyup blur", self._let_go)

    def end_stroke(self, *, keep: bool = True) -> None:
        """Finish the stroke under way, if any, or take it back."""
        if self.stroking:
            self.stroking = False
            if keep:
                self._tab().release()
            else:
                self._tab().abandon()

    def _begin_stroke(self, at: Point) -> None:
        self.stroking = not self.pans_only and self._tab().press(at)

    def _press(self, event: Event) -> None:
        pixel = self._viewport.pixel_of(event)
        self._down[event.pointerId] = pixel
        if event.isTrusted:
            self._viewport.element.setPointerCapture(event.pointerId)
        # A second finger means that the first was the start of a pan, not of a stroke.
        self.end_stroke(keep=len(self._down) == 1)
        if len(self._down) == 1 and event.button == 0:
            at = self._viewport.camera.to_world(*pixel)
            self._tab().point(at)
            self._begin_stroke(at)

    def _move(self, event: Event) -> None:
        pixel = self._viewport.pixel_of(event)
        if event.pointerId in self._down and not self.stroking:
            self._steer(event.pointerId, pixel)
            return
        at = self._viewport.camera.to_world(*pixel)
        self._tab().point(at)
        if event.pointerId in self._down:
            self._down[event.pointerId] = pixel
            self._tab().drag(at)

    def _steer(self, pointer: int, pixel: Point) -> None:
        before = self._down[pointer]
        other = next((at for name, at in self._down.items() if name != pointer), None)
        self._down[pointer] = pixel
        if other is None:
            self._viewport.pan(round(pixel.x) - round(before.x), round(pixel.y) - round(before.y))
            return
        self._viewport.pan((pixel.x - before.x) / 2, (pixel.y - before.y) / 2)
        spread = max(math.dist(pixel, other), 1) / max(math.dist(before, other), 1)
        self._viewport.zoom(spread, Point((pixel.x + other.x) / 2, (pixel.y + other.y) / 2))

    def _release(self, event: Event) -> None:
        if self._down.pop(event.pointerId, None) is not None:
            self.end_stroke(keep=event.type == "pointerup")

    def _leave(self, event: Event) -> None:
        if event.pointerType != "touch":  # A lifted finger keeps pointing, or nobody could read the answer.
            self._tab().point(None)

    def _wheel(self, event: Event) -> None:
        pinching = event.ctrlKey or event.metaKey
        if self._embedded and not pinching:
            return  # The wheel belongs to the host page.
        event.preventDefault()
        travel = event.deltaY * (_WHEEL_LINE if event.deltaMode else 1) * (5 if pinching else 1)
        self._viewport.zoom(math.exp(-max(-150, min(150, travel)) / 500), self._viewport.pixel_of(event))

    def _key(self, event: Event) -> None:
        if event.ctrlKey or event.metaKey or event.altKey:
            return
        tab = self._tab()
        if event.key in _ARROWS:
            self._arrow(tab, *_ARROWS[event.key], dragging=event.shiftKey)
        elif event.key in (" ", "Enter") and tab.cursor_step:
            self.end_stroke()
            self._begin_stroke(self._cursor(tab))
            self.end_stroke()
        elif event.key == "Escape":
            self.end_stroke(keep=False)
        else:
            return
        event.preventDefault()

    def _let_go(self, event: Event) -> None:
        if not self._down and (event.type == "blur" or event.key == "Shift"):
            self.end_stroke()

    def _arrow(self, tab: Tab, dx: int, dy: int, *, dragging: bool) -> None:
        viewport = self._viewport
        if self.pans_only or not tab.cursor_step:
            viewport.pan(-dx * _KEY_PAN * viewport.density, -dy * _KEY_PAN * viewport.density)
            return
        start = self._cursor(tab)
        if dragging and not self.stroking:
            self._begin_stroke(start)
        at = Point(start.x + dx * tab.cursor_step, start.y + dy * tab.cursor_step)
        tab.point(at)
        if self.stroking:
            tab.drag(at)
        if not viewport.surface.visible.overlap(Rect(*at, 0, 0).grown(tab.cursor_step / 8)):
            step = tab.cursor_step * viewport.camera.scale
            viewport.pan(-dx * step, -dy * step)

    def _cursor(self, tab: Tab) -> Point:
        """Where the keyboard points: where the last pointer did, or else at the middle of the view."""
        if tab.pointer is None:
            middle = self._viewport.camera.to_world(*self._viewport.middle)
            tab.point(Point(*((side // tab.cursor_step + 0.5) * tab.cursor_step for side in middle)))
        return tab.pointer or Point(0, 0)
