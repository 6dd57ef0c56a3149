"""The plain loop that defines space filling. The tests and the benchmarks both compare with it."""

from math import inf, sqrt

import numpy as np

from strewn.core.filling import Rules


def plain_fill(rules: Rules) -> list[tuple[float, float, float, int, int]]:
    """Each circle as (x, y, r, neighbour, attempt). Leaves out `finish`."""
    xs, ys = rules.candidates(0, rules.total)
    smallest, gap, obstacles = rules.min_radius, rules.gap, rules.obstacles.tolist()
    circles = [(x, y, r, -1, -1) for x, y, r in rules.placed.tolist()]
    columns = (xs.tolist(), ys.tolist(), _depths(rules, xs, ys).tolist(), rules.cap(xs, ys).tolist())
    for attempt, (x, y, depth, cap) in enumerate(zip(*columns, strict=True)):
        r = min(cap, depth - gap)
        for other_x, other_y, other_r in obstacles:
            dx, dy = x - other_x, y - other_y
            r = min(r, sqrt(dx * dx + dy * dy) - other_r - gap)
        neighbour = -1
        for index, (other_x, other_y, other_r, _, _) in enumerate(circles):
            dx, dy = x - other_x, y - other_y
            clearance = sqrt(dx * dx + dy * dy) - other_r - gap
            if clearance < r:
                r, neighbour = clearance, index
                if r < smallest:
                    break
        if r >= smallest:
            circles.append((x, y, r, neighbour, attempt))
    return circles


def _depths(rules, xs, ys):
    if rules.region is None:
        return np.min([xs, rules.width - xs, ys, rules.height - ys], axis=0)
    return rules.region.distance(xs, ys, inf)
