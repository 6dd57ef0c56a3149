"""Flotsam: an endless level, its stages, and the hands that direct it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from strewn.api.results import Result, Scatter
from strewn.api.tools import Work, scatter_work
from strewn.core.flotsam import Objects, Rules, overhang, shuffled, window_of
from strewn.picture.flotsam import far_picture, level_picture, stage_rules, uses_palette
from strewn.picture.model import Picture, Rect
from strewn.recipe.model import Recipe
from strewn.recipe.rules import flotsam_rules, flotsam_window, kit_of
from strewn.web import controls, markup
from strewn.web.dom import by_id
from strewn.web.overlay import Overlay
from strewn.web.tabs.base import Hand, Tab
from strewn.web.tabs.flotsam import brushes, kit_editor, placing, stages, uniform
from strewn.web.tabs.flotsam.patches import Patches
from strewn.web.tabs.flotsam.profile import Profile
from strewn.web.tabs.flotsam.selecting import Place, Select

if TYPE_CHECKING:
    from strewn.web.app import App

_WINDOW_KEYS = {"x", "y", "width", "height"}
_SLOTS_A_PIECE = 2000
_FAR_PIXELS_A_PIECE = 120_000
_MOST_SLOTS_IN_VIEW = 70_000


class FlotsamTab(Tab):
    """Draws whatever is in view; the recipe's window is only the export frame."""

    shortcuts = (("[ ]", "Turn the selection"), ("P", "Pin it"), ("Del", "Delete it"))

    def __init__(self, app: "App", recipe: Recipe) -> None:
        super().__init__(app, recipe)
        self._final = self._staged = Patches(flotsam_rules(recipe))
        self._result: Scatter | None = None
        self._uniform: Objects | None = None
        self._comparing = False

    def make_hands(self) -> list[Hand]:
        modes = (brushes.BLOCK, brushes.THICKEN, brushes.THIN, brushes.REROLL, brushes.ERASE)
        return [
            *(brushes.Brush(self, mode) for mode in modes),
            Select(self),
            Place(self),
            Profile(self),
            Hand(),
        ]

    @property
    def rules(self) -> Rules:
        """What decides the level on show."""
        return self._final.rules

    def with_overhang(self, area: Rect) -> Rect:
        """The area that holds the slot of every object that can reach into `area`, shadow and all."""
        return area.grown(overhang(self.rules) + 2 * self.rules.slot)

    def objects_near(self, area: Rect) -> Objects:
        """The finished objects that can reach into an area."""
        return self._final.objects(window_of(*self.with_overhang(area), self.rules.slot))

    def bar(self) -> str:
        return stages.bar()

    def extras(self) -> Mapping[str, str]:
        return {"Kit": kit_editor.panel()}

    def adjust(self, keys: Mapping[str, object]) -> Mapping[str, object]:
        if "kit" not in keys or "placed" in keys or not self.recipe["placed"]:
            return keys
        kit = kit_of(self.recipe.changed({**keys, "placed": ()}))
        return {**keys, "placed": placing.recast(self.recipe, self.rules.kit, kit)}

    def reroll(self, seed: int) -> Mapping[str, object]:
        return {"seed": seed, "removed": ()}

    def update(self, changed: set[str], *, afresh: bool) -> None:
        deciding = {key for key in changed if not self.recipe.params[key].view}
        if deciding - _WINDOW_KEYS:
            self._final = Patches(flotsam_rules(self.recipe))
        if deciding:
            self._result = self._uniform = None
        if "stage" in changed:
            self.show_hint()
        if changed & {"kit", "style", "stage"}:
            controls.offer("palette", offered=uses_palette(self.recipe))
        self.hand.update(changed)
        self.surface.invalidate()

    def show_hint(self) -> None:
        warnings = self._result.warnings if self._result else ()
        self.hint(stages.STAGES[self._stage][1] or next(iter(warnings), self.mode.hint))

    def work(self) -> Work[Result]:
        window = flotsam_window(self.recipe)
        if self._result:
            return replace(self._result, recipe=self.recipe)
        if math.prod(window.shape) > 2 * _SLOTS_A_PIECE:
            return (yield from scatter_work(self.recipe, side=56))
        return Scatter(self.recipe, self.rules, self._final.objects(window))

    def finished(self, result: Result) -> None:
        assert isinstance(result, Scatter)
        self._result = result
        rows, columns = flotsam_window(self.recipe).shape
        self.describe(f"{markup.counted(len(result.objects), 'object')} in {columns:,} \u00d7 {rows:,} slots")
        self.show_hint()
        if self._stage == "uniform":
            self.surface.invalidate()

    @property
    def frame(self) -> Rect:
        return Rect(*(self.recipe[key] for key in ("x", "y", "width", "height")))

    @property
    def scales(self) -> tuple[float, float]:
        return 0.5 / self.recipe["slot"], 400 / self.recipe["slot"]

    def picture(self, area: Rect, scale: float) -> Picture:
        if self._far(scale):
            return far_picture(self.recipe, self.rules, area, scale)
        recipe = self.recipe.changed({"stage": "uniform"}) if self._comparing else self.recipe
        near = self.with_overhang(area)
        objects = self._uniform_in(near) if self._stage == "uniform" else self._staged_in(near)
        return level_picture(recipe, self.rules, objects, area, scale)

    def piece_area(self, scale: float) -> float:
        return _FAR_PIXELS_A_PIECE / scale**2 if self._far(scale) else _SLOTS_A_PIECE * self.rules.slot**2

    def mark(self, overlay: Overlay) -> None:
        if self.frame.overlap(self.surface.visible):
            overlay.outside(self.frame, "veil")
            overlay.rect(self.frame, "frame")
        super().mark(overlay)

    @property
    def cursor_unit(self) -> float:
        return self.rules.slot

    def act(self, action: str, value: str) -> None:
        if not kit_editor.act(self.app, action, value):
            super().act(action, value)

    async def take_files(self, files: list[tuple[str, bytes]]) -> bool:
        return await kit_editor.take_files(self.app, files)

    def hold(self, *, held: bool) -> None:
        if held != self._comparing:
            self._comparing = held
            by_id("bar").classList.toggle("held", held)
            self.show_hint()
            self.surface.invalidate()
            self.app.runner.wake()

    @property
    def _stage(self) -> str:
        return "uniform" if self._comparing else str(self.recipe["stage"])

    def _far(self, scale: float) -> bool:
        bounds = self.surface.bounds
        return bounds.width * bounds.height > _MOST_SLOTS_IN_VIEW * (scale * self.rules.slot) ** 2

    def _staged_in(self, area: Rect) -> Objects | None:
        rules = stage_rules(self.rules, self._stage)
        if rules is None:
            return None
        if rules is not self._staged.rules:
            self._staged = self._final if rules is self.rules else Patches(rules)
        return self._staged.objects(window_of(*area, rules.slot))

    def _uniform_in(self, area: Rect) -> Objects | None:
        if self._result and self._uniform is None:
            self._uniform = shuffled(self._result.objects, *self.frame, self.recipe.seed)
        return None if self._uniform is None else uniform.repeated(self._uniform, self.frame, area)


TAB = FlotsamTab
