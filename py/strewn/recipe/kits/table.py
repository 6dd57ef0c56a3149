"""A short spelling of assets, so that a kit reads as a table."""

from typing import Literal

from strewn.core.flotsam import Asset

Children = tuple[str, str, str]
"""Barnacles, footing and greebles: each a list of names with spaces between."""


def row(
    name: str,
    weight: float,
    footprint: float | tuple[float, float],
    height: float,
    scale: tuple[float, float],
    children: Children = ("", "", ""),
    rotation: Literal["free", "quarter", "none"] = "free",
) -> Asset:
    """An asset whose footprint is a radius, or a width and a height."""
    barnacles, footing, greebles = (tuple(names.split()) for names in children)
    radius, size = (None, footprint) if isinstance(footprint, tuple) else (footprint, None)
    return Asset(
        name, weight, radius, size, height, scale, rotation,
        barnacles=barnacles, footing=footing, greebles=greebles,
    )  # fmt: skip
