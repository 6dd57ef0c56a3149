"""Stage: pull props in adjacent slots together, without ever letting them meet. Lengths are in slots.

Between two neighbours lies an empty strip. In each round all props step at once, and none crosses more than
half of what is left of any of its strips, so no strip ever closes:

    ( a )--> |  <--( b )

The strips keep their directions, so every fraction of the final shift is safe too. That fraction is `pull`.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from strewn.core.arrays import Floats
from strewn.core.flotsam.neighbours import Leash, Links, find_leashes, find_links
from strewn.core.flotsam.rules import Rules
from strewn.core.flotsam.scene import Scene
from strewn.core.geometry import Shapes

_CLOSED = 1e-12  # stands for a gap of zero, to divide by

_Vectors = tuple[Floats, Floats]
_Aim = Callable[[Links, _Vectors, Floats], _Vectors]


def pull(rules: Rules, scene: Scene) -> Scene:
    props, survey = scene.objects, scene.survey
    if rules.pull == 0 or not len(props):
        return scene
    shapes = Shapes.of(
        props.half_width / rules.slot, props.half_height / rules.slot, props.round, props.rotation
    )
    links = find_links(survey.occupied, shapes)
    leashes = find_leashes(survey.occupied, survey.full, shapes)
    shift = np.zeros(len(props), dtype=np.float64), np.zeros(len(props), dtype=np.float64)
    for aim in ROUNDS:
        shift = _step(links, leashes, shift, aim)
    to_units = rules.pull * rules.slot
    return scene.with_objects(
        replace(props, x=props.x + shift[0] * to_units, y=props.y + shift[1] * to_units)
    )


def _step(links: Links, leashes: tuple[Leash, Leash], shift: _Vectors, aim: _Aim) -> _Vectors:
    """One round: each prop goes as far towards its aim as its leash and its strips allow."""
    gap = _gaps(links, shift)
    x, y = (
        np.minimum(np.maximum(now + wish, leash.least), leash.most) - now
        for now, wish, leash in zip(shift, aim(links, shift, gap), leashes, strict=True)
    )
    approach = x[links.prop] * links.normal_x + y[links.prop] * links.normal_y
    excess = np.ones(len(x), dtype=np.float64)
    np.maximum.at(excess, links.prop, (approach + approach) / gap)
    return shift[0] + x / excess, shift[1] + y / excess


def _gaps(links: Links, shift: _Vectors) -> Floats:
    """What is left of each strip."""
    half = len(links.prop) // 2
    crossed = shift[0][links.prop] * links.normal_x + shift[1][links.prop] * links.normal_y
    gap = np.maximum(links.gap[:half] - (crossed[:half] + crossed[half:]), _CLOSED)
    return np.concatenate([gap, gap])


def _towards_crowd(links: Links, shift: _Vectors, gap: Floats) -> _Vectors:
    """Half-way to the middle of the adjacent occupied slots, which draws a clump's rim inwards."""
    count = len(shift[0])
    share = 0.5 / np.maximum(np.bincount(links.prop, minlength=count), 1)
    # These are sums of whole numbers, so their order cannot matter.
    return np.bincount(links.prop, links.dx, count) * share, np.bincount(links.prop, links.dy, count) * share


def _towards_nearest(links: Links, shift: _Vectors, gap: Floats) -> _Vectors:
    """To the centre of the neighbour across the narrowest strip."""
    count = len(shift[0])
    narrowest = np.full(count, np.inf)
    np.minimum.at(narrowest, links.prop, gap)
    tied = np.flatnonzero(gap == narrowest[links.prop])
    # A prop's links are in order of direction in every window, so taking the last is a fair tie-break.
    chosen = np.full(count, -1, dtype=np.intp)
    np.maximum.at(chosen, links.prop[tied], tied)
    movers = np.flatnonzero(chosen >= 0)
    link = chosen[movers]
    other = links.other[link]
    x, y = np.zeros(count, dtype=np.float64), np.zeros(count, dtype=np.float64)
    x[movers] = links.dx[link] + shift[0][other] - shift[0][movers]
    y[movers] = links.dy[link] + shift[1][other] - shift[1][movers]
    return x, y


# A round looks only at adjacent slots, so each spreads the effect of an edit by one slot.
ROUNDS: tuple[_Aim, ...] = (_towards_crowd, _towards_nearest, _towards_nearest, _towards_nearest)
