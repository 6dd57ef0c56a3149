"""The geometry of the things that can be scattered. Lengths are in slots."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np

from strewn.core.arrays import Bools, Floats


@dataclass(frozen=True)
class Asset:
    """One kind of object, with a circle (`radius`) or a box (`size`: width, height) as its footprint."""

    name: str
    weight: float = 1.0
    radius: float | None = None
    size: tuple[float, float] | None = None
    height: float = 1.0
    scale: tuple[float, float] = (1.0, 1.0)
    rotation: Literal["free", "quarter", "none"] = "free"
    barnacles: tuple[str, ...] = ()
    footing: tuple[str, ...] = ()
    greebles: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if (self.radius is None) == (self.size is None):
            raise ValueError(f"Asset {self.name!r} needs either a radius or a size, and not both.")

    @property
    def half_size(self) -> tuple[float, float]:
        if self.size is not None:
            return self.size[0] / 2, self.size[1] / 2
        assert self.radius is not None
        return self.radius, self.radius

    @property
    def span(self) -> float:
        """The side of the square that holds the asset at its largest, at any turn it is allowed."""
        x, y = self.half_size
        sweeps = self.size is not None and self.rotation == "free"
        return 2 * (sqrt(x * x + y * y) if sweeps else max(x, y)) * max(self.scale)


class KitArrays(NamedTuple):
    """A kit as columns, indexed by kind."""

    share: Floats  # cumulative, ending at 1
    half_width: Floats
    half_height: Floats
    round: Bools
    height: Floats
    least_scale: Floats
    scale_range: Floats
    turns_freely: Bools
    turns_by_quarters: Bools


@dataclass(frozen=True)
class Kit:
    """Assets to choose among, by weight."""

    name: str
    assets: tuple[Asset, ...]

    def __post_init__(self) -> None:
        weights = [asset.weight for asset in self.assets]
        if not (all(weight >= 0 for weight in weights) and any(weights)):
            raise ValueError(f"Kit {self.name!r} needs weights of 0 or more, and at least one above 0.")
        for asset in self.assets:
            if not asset.span <= 8:
                raise ValueError(f"Asset {asset.name!r} spans {asset.span:.3g} slots; the limit is 8.")

    @cached_property
    def arrays(self) -> KitArrays:
        assets = self.assets
        running = list(accumulate(asset.weight for asset in assets))
        return KitArrays(
            share=np.array(running, dtype=np.float64) / running[-1],
            half_width=np.array([asset.half_size[0] for asset in assets], dtype=np.float64),
            half_height=np.array([asset.half_size[1] for asset in assets], dtype=np.float64),
            round=np.array([asset.size is None for asset in assets]),
            height=np.array([asset.height for asset in assets], dtype=np.float64),
            least_scale=np.array([asset.scale[0] for asset in assets], dtype=np.float64),
            scale_range=np.array([asset.scale[1] - asset.scale[0] for asset in assets], dtype=np.float64),
            turns_freely=np.array([asset.rotation == "free" for asset in assets]),
            turns_by_quarters=np.array([asset.rotation == "quarter" for asset in assets]),
        )
