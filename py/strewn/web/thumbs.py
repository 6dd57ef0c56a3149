"""Small pictures in canvases of their own: pickers, profiles and previews."""

from collections.abc import Sequence

import numpy as np

from strewn.picture.model import Picture, Rect, Sprite, Sprites
from strewn.web import canvas
from strewn.web.camera import Camera
from strewn.web.dom import Element, data, window


def paint_fitted(element: Element, picture: Picture, *, stretch: bool = False) -> None:
    """Paint a picture as large as it fits in a canvas, or stretched over it, at the screen's density."""
    density = window.devicePixelRatio
    width, height = (max(1, round(side * density)) for side in (element.clientWidth, element.clientHeight))
    if stretch:
        height = max(1, round(width * picture.frame.height / picture.frame.width))
    element.width, element.height = width, height
    canvas.paint(element, picture, Camera.fitting(picture.frame, width, height, 0), Rect(0, 0, width, height))


def paint_sprites(container: Element, sprites: Sequence[Sprite], frame: Rect | None = None) -> None:
    """Fill each `<canvas data-sprite="N">` in the container with that sprite, or its part in `frame`."""
    zero, one = np.zeros(1), np.ones(1)
    for element in container.querySelectorAll("canvas[data-sprite]"):
        sprite = sprites[int(data(element, "sprite"))]
        layer = Sprites("sprite", (sprite,), np.zeros(1, dtype=np.intp), zero, zero, zero, one)
        paint_fitted(element, Picture(frame or sprite.box, None, (layer,)))
