"""Stage: thin the clumps, keeping the slots whose random value is below the density."""

from dataclasses import replace

from strewn.core.flotsam.rules import Rules
from strewn.core.flotsam.scene import Scene
from strewn.core.hashing import slot_keys, unit


def thin(rules: Rules, scene: Scene) -> Scene:
    keys = slot_keys(rules.seed, "thin", scene.window.columns()[None, :], scene.window.rows()[:, None])
    occupied = scene.survey.below & (unit(keys) < rules.density)
    return scene.with_survey(replace(scene.survey, occupied=occupied))
