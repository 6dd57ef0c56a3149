import itertools
import random

import numpy as np
import pytest

from core.plain_grid import plain_masks
from strewn.core.smartgrid import edge_masks


def cells_of(rows):
    return np.array([[cell == "#" for cell in row] for row in rows])


def test_north_west_and_east_make_13():
    assert edge_masks(cells_of([".#.", "###", "..."])).tolist() == [[-1, 2, -1], [1, 13, 4], [-1, -1, -1]]


def test_every_three_by_three_grid_equals_the_plain_loop():
    for letters in map("".join, itertools.product("#.", repeat=9)):
        rows = [letters[:3], letters[3:6], letters[6:]]
        assert edge_masks(cells_of(rows)).tolist() == plain_masks(rows)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 17), (23, 1), (64, 64), (131, 37)])
@pytest.mark.parametrize("share", [0, 0.5, 0.9, 1])
def test_random_grids_equal_the_plain_loop(width, height, share):
    draw = random.Random(width)
    rows = ["".join("#" if draw.random() < share else "." for _ in range(width)) for _ in range(height)]
    assert edge_masks(cells_of(rows)).tolist() == plain_masks(rows)


def test_memory_order_does_not_matter_and_the_cells_are_left_alone():
    rows = ["##.#", "#..#", "####"]
    cells = np.asfortranarray(cells_of(rows))
    assert edge_masks(cells).tolist() == plain_masks(rows)
    assert (cells == cells_of(rows)).all()
