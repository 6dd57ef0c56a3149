"""The union of many upright rectangles, as one outline and its hatching."""

from typing import NamedTuple

import numpy as np

from strewn.core.arrays import Floats, Indices
from strewn.picture.model import Rect
from strewn.picture.paths import number

_HATCH_PHASE = 0.381966  # keeps every hatch line clear of the corners


class Union(NamedTuple):
    """Corners, measured from `origin`. Corners 2n and 2n + 1 share a level side; `upright` pairs the rest."""

    origin: tuple[float, float]
    x: Floats
    y: Floats
    upright: Indices

    def outline(self) -> str:
        """Path data, to be filled even-odd."""
        partner = np.empty(len(self.x), dtype=np.intp)
        partner[self.upright] = self.upright.reshape(-1, 2)[:, ::-1].ravel()
        above_or_below = partner.tolist()
        xs, ys = _spelt(self.x), _spelt(self.y)
        seen, parts = bytearray(len(xs) // 2), []
        for start in range(0, len(xs), 2):
            if seen[start // 2]:
                continue
            parts.append(f"M{xs[start]} {ys[start]}")
            corner = start
            while not seen[corner // 2]:
                seen[corner // 2] = True
                corner = above_or_below[corner ^ 1]
                parts.append(f"H{xs[corner]}V{ys[corner]}")
            parts.append("Z")
        return "".join(parts)

    def hatching(self, spacing: float, slant: int = 1) -> Floats:
        """Rows x1, y1, x2, y2 of the lines inside, which line up wherever the union was cut.

        They are diagonal when `slant` is 1 and upright when it is 0.
        """
        phase = (_HATCH_PHASE * spacing - self.origin[0] - slant * self.origin[1]) % spacing
        # Line n is x + slant * y = phase + n * spacing. It enters and leaves at alternate crossings.
        following = np.ceil((self.x + slant * self.y - phase) / spacing).astype(np.intp)
        level, side = _ranges(following[0::2], following[1::2])
        upright, other = _ranges(following[self.upright[0::2]], following[self.upright[1::2]])
        line = np.concatenate([level, upright])
        y = np.concatenate(
            [self.y[0::2][side], phase + upright * spacing - self.x[self.upright[0::2]][other]]
        )
        order = np.lexsort((y, line))
        points: Floats = np.column_stack([phase + line * spacing - slant * y, y])[order] + self.origin
        return points.reshape(-1, 4)


def union_in(edges: Floats, area: Rect, quantum: float) -> Union | None:
    """The union, near `area`, of rectangles given as four rows: left, top, right, bottom.

    Edges move out to multiples of `quantum`, which bounds the work however many rectangles there are.
    """
    least = np.floor(np.array([[area.x], [area.y]]) / quantum)
    most = np.ceil(np.array([[area.right], [area.bottom]]) / quantum)
    first = np.floor(edges[:2] / quantum + 0.01).clip(least, most) - least
    beyond = np.ceil(edges[2:] / quantum - 0.01).clip(least, most) - least
    near = (beyond > first).all(axis=0) & (edges[2:] > edges[:2]).all(axis=0)
    if not near.any():
        return None
    (xs, columns), (ys, rows) = (
        np.unique(np.concatenate([first[axis, near], beyond[axis, near]]), return_inverse=True)
        for axis in (0, 1)
    )
    (left, right), (top, bottom) = columns.reshape(2, -1) + 1, rows.reshape(2, -1) + 1
    cover = np.zeros((len(ys) + 1, len(xs) + 1), dtype=np.int32)
    for row, column, sign in ((top, left, 1), (bottom, right, 1), (top, right, -1), (bottom, left, -1)):
        np.add.at(cover, (row, column), np.int32(sign))
    inside = cover.cumsum(axis=0, out=cover).cumsum(axis=1, out=cover) > 0
    row, column = np.nonzero(inside[1:, 1:] ^ inside[:-1, 1:] ^ inside[1:, :-1] ^ inside[:-1, :-1])
    origin = float(least[0, 0] * quantum), float(least[1, 0] * quantum)
    return Union(origin, xs[column] * quantum, ys[row] * quantum, np.argsort(column, kind="stable"))


def _spelt(values: Floats) -> list[str]:
    distinct, which = np.unique(values, return_inverse=True)
    texts = [number(value, 7) for value in distinct.tolist()]
    return [texts[index] for index in which.tolist()]


def _ranges(starts: Indices, stops: Indices) -> tuple[Indices, Indices]:
    """Every number of each half-open range, and the range that it came from."""
    counts = stops - starts
    source = np.repeat(np.arange(len(counts), dtype=np.intp), counts)
    return np.arange(len(source), dtype=np.intp) + (stops - counts.cumsum())[source], source
