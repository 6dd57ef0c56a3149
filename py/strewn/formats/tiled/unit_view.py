"""A map as Tiled shows it, measured in a level's units, which are square even where its cells are not."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from strewn.core.arrays import Bytes
from strewn.formats.tiled.model import MapLayer, TiledMap, TileLayer
from strewn.formats.tiled.solids import unit_of
from strewn.formats.tiled.view import MapView
from strewn.picture.model import Layer, Raster, Rect


class UnitView:
    """Used as a `MapView` is, and the same as one for square cells."""

    def __init__(self, tiled: TiledMap, images: Mapping[str, Bytes]) -> None:
        unit, others = unit_of(tiled), tuple(one for one in tiled.layers if not isinstance(one, TileLayer))
        self._layers, self._cell = tiled.layers, (tiled.tile_width / unit, tiled.tile_height / unit)
        self._tiles = MapView(replace(tiled, layers=tuple(tiled.tile_layers)), images)
        self._others = MapView(replace(tiled, layers=others, tile_width=unit, tile_height=unit), images)

    def layers(self, area: Rect, scale: float, only: Iterable[MapLayer] | None = None) -> tuple[Layer, ...]:
        """What lies in `area`, for `scale` pixels to the unit."""
        cells = _stretched(area, 1 / self._cell[0], 1 / self._cell[1])
        drawn: list[Layer] = []
        for layer in self._layers if only is None else only:
            drawn += self._others.layers(area, scale, [layer])
            for block in self._tiles.layers(cells, scale * max(self._cell), [layer]):
                assert isinstance(block, Raster)
                drawn.append(replace(block, rect=_stretched(block.rect, *self._cell)))
        return tuple(drawn)


def _stretched(rect: Rect, across: float, down: float) -> Rect:
    return Rect(rect.x * across, rect.y * down, rect.width * across, rect.height * down)
