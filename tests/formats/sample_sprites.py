"""Sprites made for the tests: a painted bush, a vector crate and three bits of pixel art."""

import io

import numpy as np
from PIL import Image, ImageDraw

CRATE = """<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
<rect x="10" y="30" width="80" height="40" rx="3" fill="#b9793f"/>
<path d="M16 43h68M16 57h68" stroke="#6f4521" stroke-width="3"/></svg>"""
_INKS = {".": (0, 0, 0, 0), "k": (40, 30, 50, 255), "r": (220, 60, 60, 255), "w": (250, 240, 220, 255)}
_MUSHROOM = "..kkkk.. .krrwrk. krwrrrrk krrrrwrk .kkkkkk. ..kwwk.. ..kwwk.. ...kk..."


def encoded(pixels, kind="PNG", **options):
    file = io.BytesIO()
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    image.save(file, kind, **options)
    return file.getvalue()


def mushroom(times=1):
    pixels = np.array([[_INKS[letter] for letter in row] for row in _MUSHROOM.split()], dtype=np.uint8)
    return pixels.repeat(times, axis=0).repeat(times, axis=1)


def bush(side=160):
    """A grainy disc with a soft edge, off the centre of a larger image. It is too large for a link."""
    mask = Image.new("L", (4 * side, 4 * side))
    ImageDraw.Draw(mask).ellipse((0, 0, 4 * side - 1, 4 * side - 1), fill=255)
    grain = (
        np.random.default_rng(1).integers(0, 30, (side, side, 1))
        + np.arange(side)[:, None, None] * 50 // side
    )
    colour = (np.array([100, 175, 95]) - grain).astype(np.uint8)
    return np.pad(np.dstack([colour, np.asarray(mask.reduce(4))]), ((5, 30), (40, 9), (0, 0)))


def write_sprites(folder):
    files = {"bush.png": encoded(bush()), "crate.svg": CRATE.encode(), "mushroom.png": encoded(mushroom(6))}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return [folder / name for name in files]
