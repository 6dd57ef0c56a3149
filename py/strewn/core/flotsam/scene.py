"""What the stages hand to one another."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from strewn.core.arrays import Bools, Floats
from strewn.core.flotsam.objects import Objects
from strewn.core.flotsam.rules import Rules
from strewn.core.flotsam.window import Window


@dataclass(frozen=True, eq=False)
class Survey:
    """What was decided about each slot of a window, as arrays indexed [row, column]."""

    noise: Floats
    full: Bools  # overlapped by a blocked area
    below: Bools  # free, with noise below the threshold
    occupied: Bools  # still there after thinning


@dataclass(frozen=True, eq=False)
class Scene:
    """A window part-way through the pipeline. Its objects are in reading order of their slots."""

    window: Window
    survey: Survey
    objects: Objects = field(default=Objects.empty())

    @classmethod
    def blank(cls, window: Window) -> "Scene":
        nowhere = np.zeros(window.shape, dtype=np.bool_)
        return cls(window, Survey(np.zeros(window.shape, dtype=np.float64), nowhere, nowhere, nowhere))

    def with_survey(self, survey: Survey) -> "Scene":
        return replace(self, survey=survey)

    def with_objects(self, objects: Objects) -> "Scene":
        return replace(self, objects=objects)


Stage = Callable[[Rules, Scene], Scene]
