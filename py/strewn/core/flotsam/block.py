"""Stage: mark as blocked, and so full, every slot that a blocked area overlaps."""

from dataclasses import replace

from strewn.core.flotsam import raster
from strewn.core.flotsam.rules import Rules
from strewn.core.flotsam.scene import Scene


def block(rules: Rules, scene: Scene) -> Scene:
    window, spans = scene.window, rules.blocked_slots
    near = raster.meeting(spans, window)
    if not len(near):
        return scene
    blocked = raster.cover(raster.clipped(spans[:, near], window), window.shape)
    return scene.with_survey(replace(scene.survey, blocked=blocked, full=blocked))
