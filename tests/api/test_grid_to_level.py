import pytest

import strewn

CAVE = ["########", "#......#", "#..##..#", "#......#", "########"]


@pytest.mark.parametrize("extension", ["tmx", "tmj"])
@pytest.mark.parametrize("scheme", ["edge", "blob"])
def test_an_exported_grid_is_dressed_between_its_own_walls(tmp_path, scheme, extension):
    path = tmp_path / f"cave.{extension}"
    strewn.autotile(cells=CAVE, scheme=scheme, style="cave").save(path)
    level = strewn.dress_map(path, ["Terrain"], threshold=1)
    assert list(level.recipe["cells"]) == CAVE
    assert len(level.objects) > 3
