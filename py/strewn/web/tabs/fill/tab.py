"""Space filling: the result is computed at full speed, and replayed at any."""

import math
from typing import TYPE_CHECKING

import numpy as np

from strewn.api.results import Filling, Result
from strewn.api.tools import Work
from strewn.core.filling import Packer, explain
from strewn.picture.fill import fill_picture
from strewn.picture.model import Picture, Rect
from strewn.recipe.model import Recipe
from strewn.recipe.rules import fill_rules
from strewn.web import controls, markup
from strewn.web.dom import by_id, prefers
from strewn.web.overlay import Overlay
from strewn.web.tabs.base import PAN, Hand, Tab
from strewn.web.tabs.fill import steps
from strewn.web.tabs.fill.playback import SPEEDS, Playback

if TYPE_CHECKING:
    from strewn.web.app import App

_CIRCLES_A_FRAME = 4000
_KEYS = {"k": "play", ",": "step-back", ".": "step", "end": "skip"}


class _Watch(Hand):
    mode = PAN._replace(hint="Step or scrub to see each circle find its room.")


class FillTab(Tab):
    """Circles only ever append, so playing forward paints over what is there."""

    shortcuts = (("K", "Play or pause"), (",", "Step back"), (".", "Step"), ("End", "Skip to the end"))
    paints_from_work = True

    def __init__(self, app: "App", recipe: Recipe) -> None:
        super().__init__(app, recipe)
        self._packer = Packer(fill_rules(recipe))
        self._playback = Playback()
        self._painted = 0
        self._reported: tuple[object, ...] = ()

    def make_hands(self) -> list[Hand]:
        return [_Watch()]

    def bar(self) -> str:
        speeds = "".join(
            f'<option value="{name}"{" selected" * (name == "normal")}>{title}</option>'
            for name, title in SPEEDS.items()
        )
        return (
            '<div class="transport">'
            '<button type="button" id="play" data-action="play" class="primary"></button>'
            + markup.button("step-back", "Step back", symbol="step-back", bare=True)
            + markup.button("step", "Step", symbol="step", bare=True)
            + markup.button("skip", "Skip to the end", symbol="skip", bare=True)
            + '</div><input type="range" id="scrub" data-setting="scrub" min="0" max="1" step="0.001" '
            f'aria-label="Attempts shown"><select data-setting="speed" aria-label="Speed">{speeds}</select>'
        )

    def update(self, changed: set[str], *, afresh: bool) -> None:
        playback = self._playback
        if deciding := any(not self.recipe.params[key].view for key in changed):
            self._packer = Packer(fill_rules(self.recipe))
        playback.total = self._packer.rules.total
        if (afresh or "seed" in changed) and not prefers("prefers-reduced-motion: reduce"):
            playback.seek(0, playing=True)
        elif deciding:
            playback.seek(playback.total)
        self._painted = min(self._painted, self._wanted())
        self.surface.invalidate()

    def work(self) -> Work[Result]:
        packer = self._packer
        while not packer.done:
            packer.advance()
            if not packer.done:
                yield packer.attempts_done / packer.rules.total
        return Filling(self.recipe, packer.circles)

    @property
    def frame(self) -> Rect:
        return Rect(0, 0, self.recipe["width"], self.recipe["height"])

    @property
    def scales(self) -> tuple[float, float]:
        return math.inf, 80 / self.recipe["min_radius"]

    def picture(self, area: Rect, scale: float) -> Picture:
        circles, count = self._packer.circles, self._painted
        x, y, r = circles.x[:count], circles.y[:count], circles.r[:count]
        if self.recipe["lines"]:  # A line can cross the area though its own circle lies outside.
            to = circles.neighbour[:count].astype(np.intp)
            r = np.where(to < 0, r, r + circles.r[to] + self.recipe["gap"])
        near = area.grown(self.frame.width / 300 + 2 / scale)
        seen = (x + r > near.x) & (x - r < near.right) & (y + r > near.y) & (y - r < near.bottom)
        return fill_picture(self.recipe, circles, np.flatnonzero(seen))

    def piece_area(self, scale: float) -> float:
        if self._painted <= _CIRCLES_A_FRAME:
            return math.inf
        return self.frame.width * self.frame.height * _CIRCLES_A_FRAME / self._painted

    def animate(self, seconds: float) -> bool:
        self._playback.advance(seconds, self._packer.attempts_done)
        wanted = self._wanted()
        if wanted < self._painted:
            self._painted = wanted
            self.surface.invalidate()
        elif wanted > self._painted:
            first, self._painted = self._painted, min(wanted, self._painted + _CIRCLES_A_FRAME)
            if not self.surface.all_stale:
                self.surface.add(fill_picture(self.recipe, self._packer.circles, slice(first, self._painted)))
        self._report()
        return self._playback.playing or self.behind

    @property
    def behind(self) -> bool:
        return self._painted < self._wanted()

    def mark(self, overlay: Overlay) -> None:
        if number := self._explained():
            circles = self._packer.circles
            steps.mark(overlay, explain(self._packer.rules, circles, number - 1), circles)

    def act(self, action: str, value: str) -> None:
        playback = self._playback
        match action:
            case "play":
                playback.toggle()
            case "step" | "step-back":
                playback.step(1 if action == "step" else -1)
            case "skip":
                playback.seek(playback.total)
            case "scrub":
                playback.scrub(float(value))
            case "speed":
                playback.speed = value
        self.app.runner.wake()

    def key(self, key: str) -> bool:
        self.act(_KEYS.get(key, ""), "")
        return key in _KEYS

    def _wanted(self) -> int:
        """How many circles the attempts on show have placed."""
        return int(np.searchsorted(self._packer.circles.attempt, np.int32(self._playback.position)))

    def _explained(self) -> int:
        """The number, from 1, of the attempt being explained; 0 for none."""
        playback = self._playback
        return (
            playback.position if playback.stepping and playback.position <= self._packer.attempts_done else 0
        )

    def _report(self) -> None:
        playback, circles = self._playback, self._packer.circles
        state = (playback.playing, playback.position, self._explained(), self._painted, self._packer)
        if state == self._reported:
            return
        if state[:1] != self._reported[:1]:
            label = "Pause" if playback.playing else "Play"
            by_id("play").innerHTML = markup.icon(label.lower())
            by_id("play").title = by_id("play").ariaLabel = label
        self._reported = state
        controls.show_slider(by_id("scrub"), playback.share)
        covered = math.pi * float(np.square(circles.r[: self._painted]).sum())
        share = covered / (self.frame.width * self.frame.height)
        tried = min(playback.position, self._packer.attempts_done)
        placed, attempts = markup.counted(self._painted, "circle"), markup.counted(tried, "attempt")
        self.describe(f"{placed} from {attempts}, covering {share:.1%}")
        number = self._explained()
        attempt = explain(self._packer.rules, circles, number - 1) if number else None
        self.hint(steps.caption(attempt, number) if attempt else self.mode.hint)


TAB = FillTab
