"""The stages in order, and how far an edit can carry through them."""

from strewn.core.flotsam.block import block
from strewn.core.flotsam.clump import clump
from strewn.core.flotsam.objects import Objects
from strewn.core.flotsam.pull import ROUNDS, pull
from strewn.core.flotsam.rules import Rules
from strewn.core.flotsam.scene import Scene, Stage, Survey
from strewn.core.flotsam.spawn import spawn
from strewn.core.flotsam.thin import thin
from strewn.core.flotsam.turn import turn
from strewn.core.flotsam.window import Window

SLOT_STAGES: tuple[Stage, ...] = (block, clump, thin)
OBJECT_STAGES: tuple[Stage, ...] = (spawn, turn, pull)

_PIECE = 128  # slots a side: small enough for the processor's cache, large enough to dwarf the halo


def scatter(rules: Rules, window: Window) -> Objects:
    """The objects of the window's slots, in draw order: exactly that crop of the endless level."""
    stages, margin = SLOT_STAGES + OBJECT_STAGES, halo(rules)
    return Objects.merge(
        [_run(stages, rules, piece.grown(margin)).objects.within(piece) for piece in window.pieces(_PIECE)]
    )


def survey(rules: Rules, window: Window) -> Survey:
    """What is decided about each slot before any object is made."""
    return _run(SLOT_STAGES, rules, window).survey


def halo(rules: Rules) -> int:
    """How many slots away, along each axis, a slot can have a say in an object."""
    return len(ROUNDS) if rules.pull else 0


def reach(rules: Rules) -> float:
    """How far from a blocked area, along x or y, the slot centre of a changed object can lie, in units."""
    # The area may only clip the far edge of a full slot, which adds half a slot; that is rounded up.
    return (halo(rules) + 1) * rules.slot


def _run(stages: tuple[Stage, ...], rules: Rules, window: Window) -> Scene:
    scene = Scene.blank(window)
    for stage in stages:
        scene = stage(rules, scene)
    return scene
