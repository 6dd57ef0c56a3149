"""Stage: put a prop, chosen by weight, at the centre of each occupied slot."""

import numpy as np

from strewn.core.flotsam.objects import ROLES, Objects
from strewn.core.flotsam.rules import Rules
from strewn.core.flotsam.scene import Scene
from strewn.core.hashing import draw, slot_keys

_KIND, _SCALE, _VARIATION = range(3)


def spawn(rules: Rules, scene: Scene) -> Scene:
    rows, columns = np.nonzero(scene.survey.occupied)
    i, j = scene.window.columns()[columns], scene.window.rows()[rows]
    keys = slot_keys(rules.seed, "spawn", i, j)
    kit = rules.kit.arrays
    kind = np.searchsorted(kit.share, draw(keys, _KIND), side="right")
    scale = kit.least_scale[kind] + kit.scale_range[kind] * draw(keys, _SCALE)
    to_units = scale * rules.slot
    props = Objects(
        i=i,
        j=j,
        kind=kind,
        role=np.full(len(i), ROLES.index("prop"), dtype=np.uint8),
        x=(i + 0.5) * rules.slot,
        y=(j + 0.5) * rules.slot,
        rotation=np.zeros(len(i), dtype=np.float64),
        scale=scale,
        height=kit.height[kind] * to_units,
        half_width=kit.half_width[kind] * to_units,
        half_height=kit.half_height[kind] * to_units,
        round=kit.round[kind],
        variation=draw(keys, _VARIATION),
    )
    return scene.with_objects(props)
