import numpy as np
import pytest
import shapely

import strewn
from picture.rendering import pixels
from strewn.core.flotsam import scatter, survey, window_of
from strewn.picture.art import ARTISTS
from strewn.picture.flotsam import level_picture, stage_rules
from strewn.picture.model import Picture, Rect, Shape, Shapes
from strewn.picture.palettes import PALETTES, channels
from strewn.picture.union import union_in
from strewn.recipe import looks
from strewn.recipe.kits import KITS

BLOCKED = [[3, 2, 9, 2], [7.25, 1, 1.5, 8]]


def area_pixels(result, area, scale):
    shown = stage_rules(result.rules, result.recipe["stage"])
    objects = shown and scatter(shown, window_of(*area.grown(2), shown.slot))
    return pixels(level_picture(result.recipe, result.rules, objects, area, scale), scale)


def test_every_named_palette_exists():
    assert tuple(PALETTES) == looks.PALETTES


@pytest.mark.parametrize("style", looks.FLOTSAM_STYLES)
@pytest.mark.parametrize("stage", looks.FLOTSAM_STAGES[1:])
def test_neighbouring_areas_join(stage, style):
    result = strewn.scatter(seed=3, threshold=0.2, blocked=BLOCKED, stage=stage, style=style)
    whole = area_pixels(result, Rect(-2, 0, 18, 10), 20)
    halves = [area_pixels(result, Rect(x, 0, width, 10), 20) for x, width in ((-2, 9.6), (7.6, 8.4))]
    # Clipping a path moves its soft edge a little; a misplaced line would differ in hundreds of pixels.
    assert (np.abs(np.hstack(halves) - whole).max(axis=2) > 24).sum() < 20


def test_stages_all_differ():
    shots = [
        strewn.scatter(width=12, height=8, threshold=0.2, stage=s).picture() for s in looks.FLOTSAM_STAGES
    ]
    assert len({pixels(shot, 12).tobytes() for shot in shots}) == len(shots)


@pytest.mark.parametrize("far", [0, -1_000_000])
def test_threshold_tints_exactly_the_low_slots(far):
    result = strewn.scatter(seed=5, x=far, y=far, width=30, height=20, stage="threshold")
    picture = level_picture(result.recipe, result.rules, None, Rect(far, far, 30, 20), 10)
    tinted = (pixels(picture, 10)[2::10, 7::10] != channels(picture.background)).any(axis=2)
    assert np.array_equal(tinted, survey(result.rules, window_of(far, far, 30, 20, 1)).below)


@pytest.mark.parametrize("asset", KITS["boxes"].assets, ids=lambda asset: asset.name)
def test_art_fills_its_footprint_and_no_more(asset):
    art = Shapes("art", ARTISTS["boxes"](asset, PALETTES["harbour"], "#ff0000"))
    rows, columns = np.nonzero(pixels(Picture(Rect(-1, -1, 2, 2), "#000000", (art,)), 200).any(axis=2))
    drawn = [(np.abs(along - 199.5).max() + 0.5) / 200 for along in (columns, rows)]
    assert drawn == pytest.approx(asset.half_size, abs=0.0051)


@pytest.mark.parametrize("seed", range(10))
def test_union_and_hatching_match_shapely(seed):
    random = np.random.default_rng(seed)
    corner = random.integers(-3, 20, (2, 40))
    edges = np.vstack([corner, corner + random.integers(0, 5, (2, 40))]).astype(float)
    area = Rect(-1, 2, 18, 16)
    expected = shapely.union_all(shapely.make_valid(shapely.box(*edges))) & shapely.box(-1, 2, 17, 18)
    expected = expected.buffer(0)
    union = union_in(edges, area, 0.25)
    outline = Shapes("union", (Shape(union.outline(), fill="#ffffff"),), *union.origin)
    inside = pixels(Picture(area, "#000000", (outline,)), 1)[..., 0] > 127
    assert np.array_equal(inside, shapely.contains_xy(expected, *np.meshgrid(np.r_[-0.5:17], np.r_[2.5:18])))
    hatch = shapely.multilinestrings(union.hatching(0.5).reshape(-1, 2, 2))
    assert expected.buffer(1e-6).contains(hatch)
    assert hatch.length * 0.5 / 2**0.5 == pytest.approx(expected.area, rel=1e-6)
