"""A game that dresses its map chunk by chunk, on every core. Run it with `python docs/chunks.py`."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

import strewn

WIDTH, HEIGHT, CHUNK = 96, 64, 32


def make_level() -> dict:
    """The keys that every chunk shares. Landmarks are placed once, over the whole map."""
    cells = strewn.generate_cells("caves", (WIDTH, HEIGHT), seed=7)
    level = {"cells": cells, "seed": 7, "kit": "dungeon", "walls": 0.6, "barnacles": 0.7, "footing": 0.7}
    return level | {"placed": strewn.place_landmarks(**level)}


def dress_chunk(level: dict, corner: tuple[int, int]) -> list[dict]:
    """The objects that belong to one chunk. Some reach over its edge; none is in two chunks."""
    x, y = corner
    return strewn.dress(**level, x=x, y=y, width=CHUNK, height=CHUNK).to_dict()["objects"]


def main() -> None:
    level = make_level()
    corners = [(x, y) for y in range(0, HEIGHT, CHUNK) for x in range(0, WIDTH, CHUNK)]
    with ProcessPoolExecutor() as pool:
        chunks = list(pool.map(partial(dress_chunk, level), corners))

    by_chunks = sorted((found for chunk in chunks for found in chunk), key=lambda found: found["id"])
    at_once = sorted(strewn.dress(**level).to_dict()["objects"], key=lambda found: found["id"])
    print(f"{len(by_chunks)} objects in {len(chunks)} chunks; the same as one run: {by_chunks == at_once}")


if __name__ == "__main__":
    main()
