"""Flotsam: objects scattered in clumps over a lattice of slots. See docs/flotsam.md."""

from strewn.core.flotsam.edits import EFFECTS, Brush, Placed
from strewn.core.flotsam.kit import Asset, Kit
from strewn.core.flotsam.objects import ROLES, Objects
from strewn.core.flotsam.pipeline import reach, scatter, survey
from strewn.core.flotsam.rules import Rules
from strewn.core.flotsam.scene import Survey
from strewn.core.flotsam.uniform import shuffled
from strewn.core.flotsam.window import Window, window_of

__all__ = [
    "EFFECTS",
    "ROLES",
    "Asset",
    "Brush",
    "Kit",
    "Objects",
    "Placed",
    "Rules",
    "Survey",
    "Window",
    "reach",
    "scatter",
    "shuffled",
    "survey",
    "window_of",
]
