"""The presets of the level tool."""

from collections.abc import Mapping


def table() -> tuple[tuple[str, float, Mapping[str, object]], ...]:
    """Title, zoom and keys."""
    room = ("#" * 36, *["#" + "." * 34 + "#"] * 22, "#" * 36)
    return (("Hall", 2, {"cells": room, "kit": "dungeon", "walls": 0.6, "barnacles": 0.8, "footing": 0.7}),)
