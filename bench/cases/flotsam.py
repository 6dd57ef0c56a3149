"""The whole flotsam pipeline: against the opensimplex package's noise alone, and as the area grows."""

import strewn
from bench.cases.noise import package_time
from bench.measure import Row, best_time, peak_memory


def _base() -> object:
    return strewn.scatter(width=256, height=256)


def _tenfold() -> object:
    return strewn.scatter(width=1024, height=640)


def measure() -> list[Row]:
    base = best_time(_base, repeats=9)
    growth = best_time(_tenfold, repeats=5) / base
    memory = peak_memory(_tenfold) / peak_memory(_base)
    return [
        Row("flotsam, 256x256, against noise2array", package_time(256) / base, "times faster", at_least=12),
        Row("flotsam, ten times the area: time", growth, "times", at_most=15),
        Row("flotsam, ten times the area: memory", memory, "times", at_most=11),
    ]
