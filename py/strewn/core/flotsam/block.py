"""Stage: mark as full every slot that a blocked area overlaps."""

from dataclasses import replace

import numpy as np

from strewn.core.flotsam.rules import Rules
from strewn.core.flotsam.scene import Scene


def block(rules: Rules, scene: Scene) -> Scene:
    window, spans = scene.window, rules.blocked_slots
    near = (spans[0] < window.i1) & (spans[1] < window.j1) & (spans[2] > window.i0) & (spans[3] > window.j0)
    if not near.any():
        return scene
    rows, columns = window.shape
    left, right = (spans[0::2, near] - window.i0).clip(0, columns).astype(np.intp)
    top, bottom = (spans[1::2, near] - window.j0).clip(0, rows).astype(np.intp) * (columns + 1)
    # Signed corners, summed down and across, count the areas over each slot whatever their size.
    size = (rows + 1) * (columns + 1)
    corners = np.bincount(np.concatenate([top + left, bottom + right]), minlength=size)
    corners -= np.bincount(np.concatenate([top + right, bottom + left]), minlength=size)
    cover = corners.reshape(rows + 1, columns + 1).cumsum(axis=0).cumsum(axis=1)
    return scene.with_survey(replace(scene.survey, full=cover[:rows, :columns] > 0))
