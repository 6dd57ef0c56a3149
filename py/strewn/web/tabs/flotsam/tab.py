"""Flotsam: an endless level, its stages, and brushes that mark slots full."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from strewn.api.results import Result, Scatter
from strewn.api.tools import Work, scatter_work
from strewn.core.flotsam import Objects, Window, shuffled, window_of
from strewn.picture.flotsam import level_picture, stage_rules
from strewn.picture.model import Picture, Rect
from strewn.recipe.errors import RecipeError
from strewn.recipe.model import Recipe
from strewn.recipe.rules import flotsam_rules, flotsam_window
from strewn.web import markup
from strewn.web.camera import Point
from strewn.web.dom import by_id
from strewn.web.overlay import Overlay
from strewn.web.rects import Cell, cell_at, cells_between
from strewn.web.tabs.base import PAN, Mode, Tab
from strewn.web.tabs.flotsam.blocking import blocked_with, blocked_without
from strewn.web.tabs.flotsam.patches import Patches

if TYPE_CHECKING:
    from strewn.web.app import App

_BLOCK = Mode("block", "Block slots", "b", "Drag on the level to keep an area clear.")
_ERASE = Mode("erase", "Free slots", "e", "Drag over blocked slots to free them.")
_STAGES = {
    "uniform": ("Uniform", "The same props at uniformly random places: even, and lifeless."),
    "slots": ("Slots", "Each slot can hold one prop. Full slots stay empty."),
    "noise": ("Noise", "Noise gives every slot a value, much like its neighbours'."),
    "threshold": ("Threshold", "Slots whose noise is below the threshold spawn, which makes clumps."),
    "thinned": ("Thinned", "A second, random value thins each clump to the density."),
    "pulled": ("Pulled", "Neighbours are pulled together, but never intersect."),
    "final": ("Turned", ""),
}
_WINDOW_KEYS = {"x", "y", "width", "height"}
_SLOTS_A_PIECE = 6000
_OVERHANG = 2


class FlotsamTab(Tab):
    """Draws whatever is in view; the recipe's window is only the export frame."""

    modes = (_BLOCK, _ERASE, PAN)

    def __init__(self, app: "App", recipe: Recipe) -> None:
        super().__init__(app, recipe)
        self._final = self._staged = Patches(flotsam_rules(recipe))
        self._result: Scatter | None = None
        self._uniform: Objects | None = None
        self._comparing = False
        self._stroke: list[Cell] = []
        self._blocked_before: tuple[tuple[float, ...], ...] = ()

    def bar(self) -> str:
        stages = "".join(
            f'<label><input type="radio" name="stage" data-key="stage" value="{name}">'
            f"<span>{title}</span></label>"
            for name, (title, _) in _STAGES.items()
        )
        return (
            f'<button type="button" data-hold aria-label="Hold to compare with uniform random" '
            f'title="Hold to see the same props placed uniformly at random">{markup.icon("compare")}'
            "<span>Hold to compare</span></button>"
            f'<div class="segments steps" role="radiogroup" aria-label="Stage">{stages}</div>'
        )

    def update(self, changed: set[str], *, afresh: bool) -> None:
        deciding = {key for key in changed if not self.recipe.params[key].view}
        if deciding - _WINDOW_KEYS:
            self._final = Patches(flotsam_rules(self.recipe))
        if deciding:
            self._result = self._uniform = None
        if "stage" in changed:
            self._explain_stage()
        self.surface.invalidate()

    def choose_mode(self, name: str) -> None:
        super().choose_mode(name)
        self._explain_stage()

    def work(self) -> Work[Result]:
        window = flotsam_window(self.recipe)
        if self._result:
            return replace(self._result, recipe=self.recipe)
        if math.prod(window.shape) > _SLOTS_A_PIECE:
            return (yield from scatter_work(self.recipe, side=96))
        return Scatter(self.recipe, self._final.rules, self._final.objects(window))

    def finished(self, result: Result) -> None:
        assert isinstance(result, Scatter)
        self._result = result
        rows, columns = flotsam_window(self.recipe).shape
        self.describe(f"{markup.counted(len(result.objects), 'object')} in {columns:,} \u00d7 {rows:,} slots")
        if self._stage == "uniform":
            self.surface.invalidate()

    @property
    def frame(self) -> Rect:
        return Rect(*(self.recipe[key] for key in ("x", "y", "width", "height")))

    @property
    def scales(self) -> tuple[float, float]:
        return 3 / self.recipe["slot"], 400 / self.recipe["slot"]

    def picture(self, area: Rect, scale: float) -> Picture:
        rules = self._final.rules
        recipe = self.recipe.changed({"stage": "uniform"}) if self._comparing else self.recipe
        near = area.grown(_OVERHANG * rules.slot)
        if self._stage == "uniform":
            objects = self._uniform_in(near)
        else:
            objects = self._staged_in(window_of(*near, rules.slot))
        return level_picture(recipe, rules, objects, area, scale)

    def piece_area(self, scale: float) -> float:
        return _SLOTS_A_PIECE * self._final.rules.slot**2

    def mark(self, overlay: Overlay) -> None:
        overlay.outside(self.frame, "veil")
        overlay.rect(self.frame, "frame")
        if self.pointer and self.mode is not PAN:
            slot = self.recipe["slot"]
            i, j = cell_at(self.pointer, slot)
            overlay.rect(Rect(i * slot, j * slot, slot, slot), "cursor")

    @property
    def cursor_step(self) -> float:
        return 0 if self.mode is PAN else self._final.rules.slot

    def press(self, at: Point) -> bool:
        if self.mode is PAN:
            return False
        self._stroke, self._blocked_before = [cell_at(at, self.recipe["slot"])], self.recipe["blocked"]
        self._paint_stroke()
        return True

    def drag(self, at: Point) -> None:
        if walk := cells_between(self._stroke[-1], cell_at(at, self.recipe["slot"]))[1:]:
            self._stroke += walk
            self._paint_stroke()

    def hold(self, *, held: bool) -> None:
        if held != self._comparing:
            self._comparing = held
            by_id("bar").classList.toggle("held", held)
            self._explain_stage()
            self.surface.invalidate()
            self.app.runner.wake()

    @property
    def _stage(self) -> str:
        return "uniform" if self._comparing else str(self.recipe["stage"])

    def _explain_stage(self) -> None:
        self.hint(_STAGES[self._stage][1] or self.mode.hint)

    def _paint_stroke(self) -> None:
        edit = blocked_with if self.mode is _BLOCK else blocked_without
        blocked = edit(self._blocked_before, self._stroke, self.recipe["slot"])
        try:
            self.app.change({"blocked": blocked}, commit=False)
        except RecipeError as error:
            self.app.notices.error(str(error))

    def _staged_in(self, window: Window) -> Objects | None:
        rules = stage_rules(self._final.rules, self._stage)
        if rules is None:
            return None
        if rules is not self._staged.rules:
            self._staged = self._final if rules is self._final.rules else Patches(rules)
        return self._staged.objects(window)

    def _uniform_in(self, area: Rect) -> Objects | None:
        """The window's own objects, shuffled, and repeated beyond it so that any view can be compared."""
        if self._result is None:
            return None
        frame = self.frame
        if self._uniform is None:
            self._uniform = shuffled(self._result.objects, *frame, self.recipe.seed)
        one = self._uniform
        copies = []
        for dy in _repeats(area.y - frame.y, area.bottom - frame.y, frame.height):
            for dx in _repeats(area.x - frame.x, area.right - frame.x, frame.width):
                x, y = one.x + dx, one.y + dy
                seen = np.flatnonzero((x > area.x) & (x < area.right) & (y > area.y) & (y < area.bottom))
                copies.append(replace(one.take(seen), x=x[seen], y=y[seen]))
        return Objects.merge(copies)


def _repeats(low: float, high: float, period: float) -> list[float]:
    """The offsets of the copies that reach between `low` and `high`; the middle 16 at most."""
    first, last = math.floor(low / period), math.floor(high / period)
    middle = (first + last) // 2
    return [number * period for number in range(max(first, middle - 7), min(last, middle + 8) + 1)]


TAB = FlotsamTab
