"""Tiled's own programs, as the judge of a map. They exit 0 whatever happens, so look at what they write."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image


def pixels_of(path: Path) -> np.ndarray:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def rendered(path: Path) -> np.ndarray:
    """The map's RGBA, as tmxrasterizer draws it."""
    picture = path.with_name("rendered.png")
    picture.unlink(missing_ok=True)
    _run(path.parent, "tmxrasterizer", path, picture)
    return pixels_of(picture)


def saved_again(path: Path, name: str, kind: str) -> Path:
    """The map as Tiled exports it: `tmx`, `json` or `csv`."""
    _run(path.parent, "tiled", "--export-map", kind, path, path.with_name(name))
    return path.with_name(name)


def _run(folder: Path, program: str, *arguments: object) -> None:
    if not shutil.which(program):
        pytest.skip(f"{program} is not on PATH: install Tiled to check maps against it")
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(folder / ".tiled"))
    settings = {**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([program, *map(str, arguments)], env=settings, check=True, capture_output=True, timeout=60)
