"""The plain loop that defines space filling. The tests and the benchmarks both compare with it."""

from math import sqrt

from strewn.core.filling import Rules


def plain_fill(rules: Rules) -> list[tuple[float, float, float, int, int]]:
    """Each circle as (x, y, r, neighbour, attempt)."""
    xs, ys = rules.candidates(0, rules.total)
    smallest, gap = rules.min_radius, rules.gap
    circles: list[tuple[float, float, float, int, int]] = []
    for attempt, (x, y) in enumerate(zip(xs.tolist(), ys.tolist(), strict=True)):
        r = min(rules.max_radius, min(x, rules.width - x, y, rules.height - y) - gap)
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
