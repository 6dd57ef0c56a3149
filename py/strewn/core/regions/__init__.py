"""Regions to fill. A region gives each point its distance inside the edge."""

from strewn.core.regions.outline import Outline
from strewn.core.regions.shapes import Ellipse, Rectangle, Region

__all__ = ["Ellipse", "Outline", "Rectangle", "Region"]
