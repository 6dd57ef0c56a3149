"""Smart grids: each cell's tile follows from its neighbours."""

from strewn.core.smartgrid.masks import edge_masks

__all__ = ["edge_masks"]
