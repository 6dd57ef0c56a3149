"""Checks for the lists of numbers in a recipe: rectangles and points."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from strewn.recipe.errors import RecipeError, shown
from strewn.recipe.params import plain_number

MAX_COORDINATE = 10_000_000
MAX_RECTS = 1_000_000
MAX_POINTS = 5_000_000
Table = tuple[tuple[float, ...], ...]


def entries(value: object, limit: int) -> Sequence[Any]:
    """The value as a list of at most `limit` entries."""
    is_array = isinstance(value, np.ndarray) and value.ndim > 0
    if not (is_array or isinstance(value, list | tuple)):
        raise RecipeError(f"got {shown(value)}")
    listed: Any = value
    if len(listed) > limit:
        raise RecipeError(f"it has {len(listed):,} entries and the limit is {limit:,}")
    found: Sequence[Any] = listed.tolist() if is_array else listed
    return found


def number_rows(value: object, columns: int, limit: int) -> Table:
    """Rows of `columns` coordinates each."""
    rows = []
    for position, entry in enumerate(entries(value, limit), 1):
        listed = entry.tolist() if isinstance(entry, np.ndarray) else entry
        fields = listed if isinstance(listed, list | tuple) and len(listed) == columns else ()
        row = tuple(n for n in map(plain_number, fields) if n is not None and abs(n) <= 4 * MAX_COORDINATE)
        if len(row) != columns:
            raise RecipeError(
                f"entry {position} is {shown(listed)}, not {columns} numbers within ±{4 * MAX_COORDINATE:,}"
            )
        rows.append(row)
    return tuple(rows)


def clean_rects(value: object) -> Table:
    """Rectangles as (x, y, w, h)."""
    rects = number_rows(value, 4, MAX_RECTS)
    for position, rect in enumerate(rects, 1):
        if rect[2] < 0 or rect[3] < 0:
            raise RecipeError(f"entry {position} is {shown(list(rect))}, which has a negative size")
    return rects


def clean_points(value: object) -> Table:
    """Points as (x, y)."""
    return number_rows(value, 2, MAX_POINTS)
