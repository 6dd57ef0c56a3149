"""Small Tiled maps to dress, and the shared ones."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

SHARED = Path(__file__).parents[3] / "shared/data/tiled"


def shared_maps(*, orthogonal: bool) -> list:
    """Their paths within SHARED, as test parameters."""
    if not SHARED.is_dir():
        return [pytest.param("", marks=pytest.mark.skip("the sample maps in ../shared are absent"))]
    maps = json.loads((SHARED / "expected.json").read_text())["maps"]
    wanted = {name: one for name, one in maps.items() if (one["orientation"] == "orthogonal") == orthogonal}
    return [pytest.param(one["map"], id=name) for name, one in wanted.items()]


def write_sheet(folder: Path) -> None:
    """Four tiles of 16 pixels: a wall, a floor, a lopsided prop and a clear one."""
    pixels = np.zeros((16, 64, 4), dtype=np.uint8)
    pixels[:, :16], pixels[:, 16:32] = (60, 60, 70, 255), (200, 190, 160, 255)
    pixels[3:9, 34:45] = (255, 0, 0, 255)
    Image.fromarray(pixels).save(folder / "sheet.png")


def tileset(more: str = "", inside: str = "", first: int = 1, size: tuple[int, int] = (16, 16)) -> str:
    return (
        f'<tileset firstgid="{first}" name="Sheet" tilewidth="{size[0]}" tileheight="{size[1]}" {more}>'
        f'{inside}<image source="sheet.png" width="64" height="16"/></tileset>'
    )


def layer(name: str, gids: np.ndarray, more: str = "") -> str:
    data = ",".join(map(str, gids.ravel()))
    size = f'width="{gids.shape[1]}" height="{gids.shape[0]}"'
    return f'<layer name="{name}" {size} {more}><data encoding="csv">{data}</data></layer>'


def write_map(folder: Path, *parts: str, tile: tuple[int, int] = (16, 16), more: str = "") -> Path:
    """A map of 24 by 20 cells, with its sheet."""
    write_sheet(folder)
    head = f'width="24" height="20" tilewidth="{tile[0]}" tileheight="{tile[1]}" {more}'
    body = "".join(f" {part}\n" for part in parts)
    text = f'<map version="1.8" orientation="orthogonal" {head}>\n{body}</map>\n'
    (folder / "map.tmx").write_bytes(text.encode())
    return folder / "map.tmx"


def walls(seed: int = 0) -> np.ndarray:
    return (np.random.default_rng(seed).random((20, 24)) < 0.08).astype(np.uint32)
