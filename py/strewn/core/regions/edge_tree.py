"""Signed distance to even-odd rings, through a tree of capsules round runs of their edges.

The rings are joined into one closed path by bridges, each walked both ways so that it cancels. A node is
a run of that path. Seen from outside its capsule, a run crosses a ray as often, odd or even, as its chord
does. So one descent finds both the nearest edge and the side. The tree changes the speed, never the result.
"""

from collections.abc import Sequence

import numpy as np

from strewn.core.arrays import Bools, Floats, Indices

_FAN = 4
_BLOCK = 4096
_SLACK = 1e-11  # of the largest coordinate: far more than rounding can move a distance
Chunk = tuple[int, Indices, Indices]


class EdgeTree:
    def __init__(self, rings: Sequence[Floats]) -> None:
        path, bridge = _one_path(rings)
        slack = _SLACK * float(np.abs(path).max())
        self._levels = [_level(path, bridge, 1, slack)]
        while self._levels[0].shape[2] > 1:
            self._levels.insert(0, _level(path, bridge, _FAN ** len(self._levels), slack))

    def distance(self, x: Floats, y: Floats, cap: Floats) -> Floats:
        """Positive inside; infinite where no edge is within `cap`."""
        limit, nearest = np.maximum(cap, 0), np.full(len(x), np.inf)
        crossings = np.zeros(len(x), dtype=np.intp)
        every = np.arange(len(x), dtype=np.intp)
        waiting = _chunks(0, every, np.zeros_like(every))
        while waiting:
            depth, point, parent = waiting.pop()
            nodes, px, py = self._levels[depth].take(parent, axis=2, mode="clip"), x[point], y[point]
            reach = _to_segment(px, py, *nodes[:5])
            crossed = (nodes[7] > py) != (nodes[8] > py)
            if depth == len(self._levels) - 1:
                np.minimum.at(nearest, point, (reach + nodes[6]).min(axis=0))
            else:
                np.minimum.at(limit, point, (reach + nodes[6]).min(axis=0))
                near = reach - nodes[5] <= limit[point]
                crossed &= ~near
                child, pair = np.nonzero(near)
                waiting += _chunks(depth + 1, point[pair], parent[pair] * _FAN + child)
            crossed &= px < nodes[9] + (py - nodes[7]) * nodes[10]
            np.add.at(crossings, point, crossed.sum(axis=0, dtype=np.intp))
        return np.where(crossings & 1, nearest, -nearest)


def _chunks(depth: int, point: Indices, parent: Indices) -> list[Chunk]:
    return [(depth, point[at : at + _BLOCK], parent[at : at + _BLOCK]) for at in range(0, len(point), _BLOCK)]


def _to_segment(x: Floats, y: Floats, x0: Floats, y0: Floats, dx: Floats, dy: Floats, size: Floats) -> Floats:
    """The distance to the segment from (x0, y0) along (dx, dy), whose squared length is `size`."""
    x, y = x - x0, y - y0
    share = x * dx
    share += y * dy
    share /= size
    share.clip(0, 1, out=share)
    x -= share * dx
    y -= share * dy
    x *= x
    y *= y
    x += y
    return np.sqrt(x, out=x)


def _one_path(rings: Sequence[Floats]) -> tuple[Floats, Bools]:
    """The closed path's points, and which of its steps are bridges."""
    starts = np.array([ring[0] for ring in rings])
    order = _nearby_order(starts)
    closed = [part for index in order.tolist() for part in (rings[index], rings[index][:1])]
    path = np.concatenate([*closed, starts[order][-2::-1] if len(rings) > 1 else starts[:0]])
    ends = np.cumsum([len(rings[index]) + 1 for index in order.tolist()], dtype=np.intp) - 1
    bridge = np.zeros(len(path), dtype=np.bool_)
    bridge[ends] = bridge[ends[-1] :] = True
    return path, bridge[:-1]


def _nearby_order(points: Floats) -> Indices:
    """Along a Z curve, which keeps most bridges short."""
    offsets = points - points.min(axis=0)
    cells = (offsets / max(float(offsets.max()), 1e-9) * 1023).astype(np.int64)
    code = np.zeros(len(points), dtype=np.int64)
    for bit in range(10):
        code |= (cells[:, 0] >> bit & 1) << 2 * bit | (cells[:, 1] >> bit & 1) << 2 * bit + 1
    return np.argsort(code, kind="stable")


def _level(path: Floats, bridge: Bools, run: int, slack: float) -> Floats:
    """The nodes of `run` steps each, as [field, child, parent].

    Fields 0 to 4 are the capsule's axis and 5 its radius. Some edge is at most field 6 further than the
    axis. Fields 7 to 10 are the chord: its lesser y, its greater y, its x at the first, and its slope.
    """
    count = -(-len(bridge) // (run * _FAN)) * _FAN
    first = np.arange(count, dtype=np.intp) * run
    steps = first + np.arange(run + 1, dtype=np.intp)[:, None]
    x, y = path[:, 0].take(steps, mode="clip"), path[:, 1].take(steps, mode="clip")
    x0, y0, x1, y1 = x[0], y[0], x[-1], y[-1]
    if run > 1:
        x0, y0 = _furthest(x, y, x0, y0)
        x1, y1 = _furthest(x, y, x0, y0)
    dx, dy = x1 - x0, y1 - y0
    axis = (x0, y0, dx, dy, np.maximum(dx * dx + dy * dy, 1e-200))
    radius = _to_segment(x, y, *axis).max(axis=0) + slack
    bridged = np.append(bridge, False).take(steps[:-1], mode="clip").any(axis=0)
    beyond = np.where(bridged, np.sqrt(axis[4]) + slack, radius) if run > 1 else np.where(bridged, np.inf, 0)
    padding = first >= len(bridge)
    radius[padding], beyond[padding] = -1e300, np.inf
    fields = np.stack([*axis, radius, beyond, *_chord(x[0], y[0], x[-1], y[-1])])
    return np.ascontiguousarray(fields.reshape(len(fields), -1, _FAN).transpose(0, 2, 1))


def _furthest(x: Floats, y: Floats, x0: Floats, y0: Floats) -> tuple[Floats, Floats]:
    dx, dy = x - x0, y - y0
    chosen = (dx * dx + dy * dy).argmax(axis=0), np.arange(x.shape[1], dtype=np.intp)
    return x[chosen], y[chosen]


def _chord(x0: Floats, y0: Floats, x1: Floats, y1: Floats) -> tuple[Floats, ...]:
    """From the top down, so that a bridge is the same line both ways."""
    upper, lower = np.where(y0 < y1, x0, x1), np.where(y0 < y1, x1, x0)
    top, bottom = np.minimum(y0, y1), np.maximum(y0, y1)
    return top, bottom, upper, (lower - upper) / np.maximum(bottom - top, 1e-200)
