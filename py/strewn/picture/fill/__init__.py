"""The looks of a filling."""

from strewn.picture.fill.drawing import draws_lines, fill_picture

__all__ = ["draws_lines", "fill_picture"]
