"""A recipe's picture, small enough to sit inside an embed's snippet."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from strewn.api.results import Result, Scatter, Tiling
from strewn.api.tools import TOOLS
from strewn.picture.model import Rect
from strewn.recipe.model import Recipe
from strewn.web import canvas
from strewn.web.dom import Element, document

if TYPE_CHECKING:
    from strewn.web.app import App

MOST_CHARACTERS = 36_000
_SIDE = 960
_QUALITIES = (0.75, 0.55, 0.35)
_SLICE_SECONDS = 0.02
_MOST_TO_REDRAW = 40_000


class Still(NamedTuple):
    """A data address, the colour around it, and its width over its height."""

    address: str
    ground: str
    shape: float


async def take(app: "App", recipe: Recipe, wanted: Callable[[], bool] = lambda: True) -> Still | None:
    """The recipe's still; None if it ceased to be `wanted` on the way."""
    known = app.runner.result
    if known and known.recipe.same_result(recipe):
        result: Result | None = replace(known, recipe=recipe)
    else:
        result = await run_in_slices(recipe, wanted)
    if result is None:
        return None
    if _is_vast(result) and _is_on_screen(app, recipe):
        return _encoded(app.viewport.element, "#ffffff")  # Drawing it again would freeze the page.
    picture = result.picture()
    frame = picture.frame
    if recipe["camera"]:
        x, y, width = recipe["camera"]
        frame = frame.overlap(Rect(x - width / 2, y - width / 3, width, width * 2 / 3)) or frame
    scale = _SIDE / max(frame.width, frame.height)
    size = (max(1, round(side * scale)) for side in (frame.width, frame.height))
    return _encoded(canvas.offscreen(replace(picture, frame=frame), *size), picture.background or "#ffffff")


async def run_in_slices(recipe: Recipe, wanted: Callable[[], bool]) -> Result | None:
    """Compute a result between frames, for as long as it is `wanted`."""
    work = TOOLS[recipe.tool].work(recipe)
    while True:
        await asyncio.sleep(0.001)
        if not wanted():
            return None
        deadline = time.perf_counter() + _SLICE_SECONDS
        try:
            while time.perf_counter() < deadline:
                next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result


def _is_vast(result: Result) -> bool:
    if isinstance(result, Scatter):
        return len(result.objects.x) > _MOST_TO_REDRAW
    return isinstance(result, Tiling) and result.masks.size > _MOST_TO_REDRAW


def _is_on_screen(app: "App", recipe: Recipe) -> bool:
    return recipe.tool == app.recipe.tool and recipe.values.get("stage") == app.recipe.values.get("stage")


def _encoded(source: Element, ground: str) -> Still:
    """Lower the quality, then the size, until it fits."""
    sheet = document.createElement("canvas")
    scale = min(1, _SIDE / max(source.width, source.height))
    kind = "image/webp"
    while True:
        sheet.width, sheet.height = (max(1, round(side * scale)) for side in (source.width, source.height))
        context = sheet.getContext("2d")
        context.fillStyle, context.imageSmoothingQuality = ground, "high"
        context.fillRect(0, 0, sheet.width, sheet.height)
        context.drawImage(source, 0, 0, sheet.width, sheet.height)
        for quality in _QUALITIES:
            address = str(sheet.toDataURL(kind, quality))
            if not address.startswith(f"data:{kind}"):  # Safari writes no WebP.
                kind = "image/jpeg"
                address = str(sheet.toDataURL(kind, quality))
            if len(address) <= MOST_CHARACTERS:
                return Still(address, ground, source.width / source.height)
            if len(address) > 2 * MOST_CHARACTERS:
                break
        scale *= 0.8
