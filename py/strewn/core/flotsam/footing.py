"""Stage: gather grime, sand or litter along the foot of each solid, more where they crowd."""

import numpy as np

from strewn.core.arrays import Floats, Indices
from strewn.core.flotsam import raster
from strewn.core.flotsam.bodies import Bodies, shapes_of
from strewn.core.flotsam.children import GOLDEN_TURN, Litter, girth
from strewn.core.flotsam.lineage import FIRST_FOOTING
from strewn.core.flotsam.objects import BARNACLE, FOOTING, PLACED, Objects
from strewn.core.flotsam.rules import Rules
from strewn.core.flotsam.scene import Scene
from strewn.core.flotsam.turn import turns
from strewn.core.flotsam.window import Window
from strewn.core.geometry import outline

CROWD = 2  # slots each way, in which neighbours are counted
SPILL = 0.2  # slots: the farthest that a centre lies from its parent's outline
_ALONE, _PER_NEIGHBOUR, _MOST_NEIGHBOURS = 0.3, 0.055, 14  # pieces for each slot of outline
_ON_BARNACLES = 0.4


def footing(rules: Rules, scene: Scene) -> Scene:
    if not rules.footing or not rules.kit.footing_bound:
        return scene
    solids = scene.solids
    wanted = solids.inside(scene.focus) * (1.0 - (1.0 - _ON_BARNACLES) * (solids.role == BARNACLE))
    plenty = (_ALONE + _PER_NEIGHBOUR * _neighbours(solids, scene.window)) * rules.footing
    litter = Litter(rules, solids, FOOTING, girth(solids, rules.slot) * plenty * wanted)
    way_round = litter.start + litter.number * GOLDEN_TURN + litter.lots[0] * 0.2
    spot = outline(shapes_of(solids, rules.slot).take(litter.parent), way_round)
    out = (litter.lots[1] * 1.5 - 0.5) * SPILL
    dx, dy = spot.x + spot.normal_x * out, spot.y + spot.normal_y * out
    rotation = turns(rules.kit, litter.kind, litter.turn_lots, rules.rotation)
    every = np.arange(len(dx), dtype=np.intp)
    pieces = litter.objects(
        every, FIRST_FOOTING, 1, dx, dy, rotation=rotation, scale=litter.scales(litter.size_lots)
    )
    if scene.survey.blocked.any():
        pieces = pieces.take(Bodies.of(pieces, rules.slot).clear_of(scene.survey.blocked, scene.window))
    return scene.dressed(pieces)


def _neighbours(solids: Objects, window: Window) -> Floats:
    """How many other roots stand near each solid's root. Placed objects count only their own kind, not the seed's."""
    spans = np.array([solids.i - CROWD, solids.j - CROWD, solids.i + (CROWD + 1), solids.j + (CROWD + 1)])
    around = raster.clipped(spans, window)
    roots = (solids.role != BARNACLE) & solids.inside(window)

    def count(rows: Indices) -> Indices:
        height, width = window.shape
        cells = ((solids.j[rows] - window.j0) * width + (solids.i[rows] - window.i0)).astype(np.intp)
        return raster.totals(np.bincount(cells, minlength=height * width).reshape(height, width), around)

    near, placed = count(np.flatnonzero(roots)), np.flatnonzero(roots & (solids.role == PLACED))
    if len(placed):
        near = np.where(solids.by_hand(), count(placed), near)
    return np.minimum(near - 1.0, _MOST_NEIGHBOURS)
