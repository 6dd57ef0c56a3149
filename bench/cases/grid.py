"""The smart grid as its area grows, from rows of text to masks."""

from collections.abc import Callable

import numpy as np

import strewn
from bench.measure import Row, best_time, peak_memory
from strewn.recipe.cells import to_rows


def _run(width: int, height: int) -> Callable[[], object]:
    y, x = np.ogrid[:height, :width]
    rows = list(to_rows((x * x + 3 * y * y + x * y) % 7 < 4))
    return lambda: strewn.autotile(cells=rows)


def measure() -> list[Row]:
    base, tenfold = _run(320, 320), _run(1000, 1024)
    growth = best_time(tenfold, repeats=15) / best_time(base, repeats=15)
    memory = peak_memory(tenfold) / peak_memory(base)
    return [
        Row("grid, ten times the area: time", growth, "times", at_most=15),
        Row("grid, ten times the area: memory", memory, "times", at_most=11),
    ]
