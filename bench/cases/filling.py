"""Space filling against the plain loop, two rivals in JavaScript, and ten times the work."""

import math
import statistics

import strewn
from bench.javascript import time_rival
from bench.measure import Row, best_time, peak_memory
from core.plain_filling import plain_fill
from strewn.core.filling import Circles, Rules

SIDE = 1000
RULES = Rules(seed=1, width=SIDE, height=SIDE, attempts=20_000, min_radius=1, max_radius=20, gap=0)
RADII = {"minRadius": RULES.min_radius, "maxRadius": RULES.max_radius}


def fill(times: int = 1) -> Circles:
    """That many times the area and the attempts."""
    side = SIDE * math.sqrt(times)
    return strewn.fill(
        seed=RULES.seed,
        width=side,
        height=side,
        attempts=RULES.attempts * times,
        min_radius=RULES.min_radius,
        max_radius=RULES.max_radius,
    ).circles


def measure() -> list[Row]:
    circles = fill()
    seconds = best_time(fill, repeats=10)
    growth = statistics.median(_growth() for _ in range(7))
    memory = peak_memory(lambda: fill(10)) / peak_memory(fill)
    return [
        Row("filling, 20,000 attempts, 1000x1000, radii 1 to 20", seconds * 1000, "ms"),
        Row("filling against the plain Python loop", _plain_loop(circles) / seconds, "x faster", at_least=70),
        Row("filling against pack-spheres, as many circles", _pack_spheres(circles) / seconds, "x faster"),
        Row(
            "filling against a bucket-grid loop in JavaScript", seconds / _bucket_loop(circles), "x the time"
        ),
        Row("filling, ten times the area and attempts: time", growth, "x", at_most=15),
        Row("filling, ten times the area and attempts: memory", memory, "x", at_most=11),
    ]


def _growth() -> float:
    """One large run beside ten small ones, which last as long, so a busy machine disturbs both alike."""
    return 10 * best_time(lambda: fill(10), 1) / best_time(lambda: [fill() for _ in range(10)], 1)


def _plain_loop(circles: Circles) -> float:
    results = []
    seconds = best_time(lambda: results.append(plain_fill(RULES)), repeats=1)
    _, _, r, neighbour, _ = zip(*results[0], strict=True)
    _check_same("the plain loop", list(r), list(neighbour), circles)
    return seconds


def _bucket_loop(circles: Circles) -> float:
    xs, ys = RULES.candidates(0, RULES.total)
    given = {"xs": xs.tolist(), "ys": ys.tolist(), "width": SIDE, "height": SIDE, "gap": RULES.gap, **RADII}
    seconds, output = time_rival("bucket_fill", given, repeats=20)
    _check_same("the bucket-grid loop", output["r"], output["neighbour"], circles)
    return seconds


def _pack_spheres(circles: Circles) -> float:
    # Growing by a whole smallest radius at a time is coarse, which favours pack-spheres.
    given = {"side": SIDE, "count": len(circles), "radiusGrowth": RULES.min_radius, **RADII}
    seconds, output = time_rival("pack_spheres", given, repeats=2)
    if len(output["r"]) != len(circles):
        raise AssertionError(f"pack-spheres placed {len(output['r'])} circles, not {len(circles)}")
    return seconds


def _check_same(rival: str, r: list[float], neighbour: list[float], circles: Circles) -> None:
    if r != circles.r.tolist() or neighbour != circles.neighbour.tolist():
        raise AssertionError(f"{rival} gave different circles")
