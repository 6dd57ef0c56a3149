"""How far candidates can grow among the circles that earlier batches placed."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from strewn.core.arrays import Floats, Indices
from strewn.core.filling.circles import NO_NEIGHBOUR, Circles
from strewn.core.filling.rules import Rules, distance
from strewn.core.neighbours import NeighbourGrid, gather

_GENERATION_RATIO = 6  # a generation is merged with newer circles unless it outnumbers them by this much
_SMALL_GENERATION = 4096  # up to this size, rebuilding costs less than searching one more grid
_TIER_RATIO = 3  # between the largest and smallest radius of a tier
_FIRST_REACH = 0.5  # in mean spacings between circles
_MOST_PAIRS = 2**19
_UNKNOWN = np.iinfo(np.intp).max


@dataclass(frozen=True, eq=False)
class _Tier:
    """Circles of like size; `circles` (rows of x, y, r) and `index` are in the grid's order."""

    grid: NeighbourGrid
    circles: Floats
    index: Indices
    largest: float


@dataclass(frozen=True, eq=False)
class _Generation:
    """The circles from `start` up to the next generation, largest tier first."""

    start: int
    tiers: list[_Tier]


class _Fits(NamedTuple):
    """Candidates, and the best fit found for each so far."""

    x: Floats
    y: Floats
    radius: Floats
    neighbour: Indices


class CircleIndex:
    """Placed circles, split by age so that adding is cheap, and by size so that searches are tight."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._generations: list[_Generation] = []
        self._count = 0

    def update(self, circles: Circles) -> None:
        """Take in the circles appended since the last call."""
        start, stop = self._count, len(circles)
        if start == stop:
            return
        while self._generations:
            older = start - self._generations[-1].start
            if older > max(_GENERATION_RATIO * (stop - start), _SMALL_GENERATION):
                break
            start = self._generations.pop().start
        self._generations.append(_Generation(start, _split_by_size(circles, start)))
        self._count = stop

    def fit(self, x: Floats, y: Floats) -> tuple[Floats, Indices]:
        """Each candidate's radius and neighbour. Below `min_radius`, the radius is only an upper bound."""
        radius = self._rules.room(x, y)
        neighbour = np.full(len(x), NO_NEIGHBOUR, np.intp)
        tiers = [tier for generation in self._generations for tier in generation.tiers]
        if not tiers:
            return radius, neighbour
        reach = max(_FIRST_REACH * _spacing(tiers), self._rules.min_radius)
        unsure = np.flatnonzero(radius >= self._rules.min_radius)
        while len(unsure):
            for tier in tiers:
                self._shrink(tier, unsure, _Fits(x, y, radius, neighbour), reach)
                unsure = unsure.compress(radius[unsure] >= self._rules.min_radius)
            # Every circle within reach has been seen, so only larger radii may still be wrong.
            unsure = unsure.compress(radius[unsure] > reach)
            reach *= 3
        return radius, neighbour

    def _shrink(self, tier: _Tier, who: Indices, fits: _Fits, reach: float) -> None:
        """Lower the radius of candidates `who` to clear the tier's circles within `reach`."""
        if not len(who):
            return
        radius, neighbour, gap = fits.radius, fits.neighbour, self._rules.gap
        x, y, before = fits.x[who], fits.y[who], radius[who]
        limit = np.minimum(before, reach)
        place, circle = tier.grid.near(x, y, limit + (tier.largest + gap), _MOST_PAIRS)
        own_x, own_y, own_limit = gather(np.stack([x, y, limit], axis=1), place)
        other_x, other_y, other_r = gather(tier.circles, circle)
        clearance = distance(own_x - other_x, own_y - other_y)
        clearance -= other_r
        clearance -= gap
        close = np.flatnonzero(clearance <= own_limit)
        place, clearance = place[close], clearance[close]
        after = before.copy()
        np.minimum.at(after, place, clearance)
        radius[who] = after
        # The lowest index wins a tie, and so does NO_NEIGHBOUR: the cap or the edge.
        neighbour[who.compress(after < before)] = _UNKNOWN
        touching = np.flatnonzero(clearance == after[place])
        np.minimum.at(neighbour, who[place[touching]], tier.index[circle[close[touching]]])


def _spacing(tiers: list[_Tier]) -> float:
    """The mean distance between circles, were all tiers laid over each other."""
    finest = min(tier.grid.cell for tier in tiers)
    shares = [finest / tier.grid.cell for tier in tiers]
    return finest / math.sqrt(sum(share * share for share in shares))


def _split_by_size(circles: Circles, start: int) -> list[_Tier]:
    """Peel off the largest circles until the rest are small beside the distance between them."""
    tiers: list[_Tier] = []
    rest = np.arange(start, len(circles), dtype=np.intp)
    area = float(np.ptp(circles.x[start:]) * np.ptp(circles.y[start:]))
    while len(rest):
        r = circles.r[rest]
        largest = float(r.max())
        if largest * largest * len(rest) <= area:
            tier = _tier(circles, rest)
            if largest <= 2 * tier.grid.cell:
                return [*tiers, tier]
        large = r >= largest / _TIER_RATIO
        tiers.append(_tier(circles, rest.compress(large)))
        rest = rest.compress(~large)
    return tiers


def _tier(circles: Circles, members: Indices) -> _Tier:
    x, y, r = circles.x[members], circles.y[members], circles.r[members]
    grid = NeighbourGrid(x, y, finest=float(r.min()))
    table = np.stack([x, y, r], axis=1).take(grid.order, axis=0)
    return _Tier(grid, table, members[grid.order], float(r.max()))
