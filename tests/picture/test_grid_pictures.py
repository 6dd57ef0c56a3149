from dataclasses import replace

import numpy as np
import pytest

import strewn
from picture.rendering import pixels
from strewn.picture.grid import grid_picture
from strewn.picture.model import Rect
from strewn.picture.palettes import channels


@pytest.mark.parametrize("scale", [7.3, 13.7, 24.5, 61.1, 150.3])
@pytest.mark.parametrize("upright", [False, True])
def test_a_long_pipe_has_no_seams(scale, upright):
    picture = strewn.autotile(cells=["#"] * 14 if upright else ["#" * 14]).picture()
    length, across = 10 * scale, round(scale)
    frame = (
        Rect(0, 2, across / scale, length / scale) if upright else Rect(2, 0, length / scale, across / scale)
    )
    shot = pixels(replace(picture, frame=frame), scale)
    shot = shot.swapaxes(0, 1) if upright else shot
    # Along its length a pipe is one colour, except where a soft outer edge is painted twice.
    middle = shot[round(0.55 * across)]
    assert np.ptp(middle, axis=0).max() <= (12 if scale < 20 else 1)


def test_each_tile_reaches_the_edges_of_its_mask_with_the_same_section():
    recipe = strewn.Recipe.of("grid")
    pictures = [grid_picture(recipe, np.array([[mask]], dtype=np.int16), 5, -3) for mask in range(16)]
    shots = [pixels(picture, 100) for picture in pictures]
    ground = np.array(channels(pictures[0].background))
    section = shots[5][:, 50]
    assert (section != ground).any()
    for mask, shot in enumerate(shots):
        # The next tile's coats run 0.13 in, so the section must hold that far.
        for depth in (0, 12):
            sides = {8: shot[depth], 4: shot[:, depth], 2: shot[-1 - depth], 1: shot[:, -1 - depth]}
            for bit, side in sides.items():
                if mask & bit or depth == 0:
                    assert np.abs(side - (section if mask & bit else ground)).max() <= 24, (mask, bit, depth)
