"""The whole flotsam pipeline: against the opensimplex package's noise alone, and as the area grows."""

from functools import partial

import strewn
from bench.cases.noise import package_time
from bench.measure import Row, best_time, peak_memory
from strewn.recipe.kits import KITS


def _base() -> object:
    return strewn.scatter(width=256, height=256)


def _tenfold() -> object:
    return strewn.scatter(width=1024, height=640)


def _everything_on(kit: str, width: int, height: int, repeats: int) -> float:
    techniques = dict.fromkeys(("hierarchy", "barnacles", "footing", "greebles"), 1)
    return best_time(
        partial(strewn.scatter, kit=kit, width=width, height=height, **techniques), repeats=repeats
    )


def measure() -> list[Row]:
    noise = package_time(256)
    base = best_time(_base, repeats=9)
    growth = best_time(_tenfold, repeats=5) / base
    memory = peak_memory(_tenfold) / peak_memory(_base)
    return [
        Row("flotsam, 256x256, against noise2array", noise / base, "times faster", at_least=12),
        Row("flotsam, ten times the area: time", growth, "times", at_most=15),
        Row("flotsam, ten times the area: memory", memory, "times", at_most=11),
        *(
            Row(
                f"{kit}, everything on, against noise2array",
                noise / _everything_on(kit, 256, 256, 5),
                "times faster",
                at_least=3,
            )
            for kit in KITS
        ),
        *(Row(f"{kit}, everything on, 48x32", _everything_on(kit, 48, 32, 15) * 1000, "ms") for kit in KITS),
    ]
