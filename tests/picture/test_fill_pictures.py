import numpy as np
import pytest

import strewn
from strewn.picture.fill import fill_picture
from strewn.recipe import looks


@pytest.mark.parametrize("style", looks.FILL_STYLES)
def test_colour_depends_on_neither_the_subset_nor_later_circles(style):
    few, many = (strewn.fill(attempts=attempts, style=style) for attempts in (500, 5000))
    whole = many.picture().layers[0].pick
    assert len(set(whole.tolist())) >= 5
    assert np.array_equal(few.picture().layers[0].pick, whole[: len(few.circles)])
    for shown in (slice(40, 90), slice(0, 0), np.array([3, 200, 17])):
        assert np.array_equal(fill_picture(many.recipe, many.circles, shown).layers[0].pick, whole[shown])


def test_lines_join_each_circle_to_its_neighbour():
    result = strewn.fill(attempts=500)
    circles = result.to_dict()["circles"]
    pairs = [(one, circles[one["neighbour"]]) for one in circles if one["neighbour"] is not None]
    assert result.picture().layers[1].ends.tolist() == [[a["x"], a["y"], b["x"], b["y"]] for a, b in pairs]
    assert len(strewn.fill(attempts=500, lines=False).picture().layers) == 1
