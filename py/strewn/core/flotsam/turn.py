"""Stage: turn each prop at random, as far as both the rules and its asset allow."""

from dataclasses import replace

import numpy as np

from strewn.core.flotsam.rules import Rules
from strewn.core.flotsam.scene import Scene
from strewn.core.hashing import slot_keys, unit


def turn(rules: Rules, scene: Scene) -> Scene:
    props, kit = scene.objects, rules.kit.arrays
    free = (unit(slot_keys(rules.seed, "turn", props.i, props.j)) * 2.0 - 1.0) * rules.rotation
    most_quarters = rules.rotation // 90.0
    quarters = np.floor(free / 90.0 + 0.5).clip(-most_quarters, most_quarters)
    degrees = free * kit.turns_freely[props.kind] + quarters * 90.0 * kit.turns_by_quarters[props.kind]
    return scene.with_objects(replace(props, rotation=degrees + 0.0))  # adding zero clears -0.0
