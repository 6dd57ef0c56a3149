"""A small picture of each preset, for the page's strip."""

import io
from dataclasses import replace
from pathlib import Path

from PIL import Image

from strewn.api.functions import run
from strewn.api.tools import TOOLS
from strewn.formats.resvg import rasterise
from strewn.picture.model import Rect
from strewn.recipe.presets import Preset, presets

WIDTH, HEIGHT = 240, 160


def write_thumbnails(folder: Path) -> None:
    """Write `<tool>-<preset name>.webp` for every preset."""
    folder.mkdir(parents=True, exist_ok=True)
    for tool in TOOLS:
        for preset in presets(tool):
            _thumbnail(preset).save(folder / f"{tool}-{preset.name}.webp", quality=62, method=6)


def _thumbnail(preset: Preset) -> Image.Image:
    picture = run(preset.recipe).picture()
    frame = picture.frame
    width = min(frame.width, frame.height * WIDTH / HEIGHT) / preset.zoom
    height = width * HEIGHT / WIDTH
    middle = Rect(frame.x + (frame.width - width) / 2, frame.y + (frame.height - height) / 2, width, height)
    png = rasterise(replace(picture, frame=middle), 2 * WIDTH, 2 * HEIGHT)
    return Image.open(io.BytesIO(png)).convert("RGB").reduce(2)
