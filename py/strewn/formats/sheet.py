"""A filling as SVG at its true size, in layers that Inkscape, vpype and cutters read as such."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil, log10

import numpy as np

from strewn.core.arrays import Floats, Indices
from strewn.formats.pen_order import chains, pen_order
from strewn.formats.svg import numbers, recipe_element
from strewn.picture.model import Circles, Layer, Lines, Picture
from strewn.recipe.model import Recipe

_NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)
# A part keeps its number when another is left out, so a plotter's or cutter's settings stay right.
_PART_NUMBERS = {"circles": 1, "lines": 2, "outline": 3}
# Rounding moves a centre, and a corner of the outline, by up to 0.71 of the last place each.
_RADIUS_MARGIN = 1.5


def to_sheet(recipe: Recipe, picture: Picture, metadata: str) -> str:
    """The recipe's picture. No distance in the file is less than it is in the result."""
    width, height = (f"{side:.12g}" for side in (picture.frame.width, picture.frame.height))
    units, writer = recipe["units"], _Writer(recipe["plot"], _places(recipe, picture))
    lines = [
        f'<svg {_NAMESPACES} width="{width}{units}" height="{height}{units}" viewBox="0 0 {width} {height}"'
        ' stroke-linecap="round" stroke-linejoin="round">',
        recipe_element(metadata),
    ]
    if not recipe["plot"]:
        lines.append(f'<rect id="ground" width="{width}" height="{height}" fill="{picture.background}"/>')
    by_colour = recipe["layers"] == "colours"
    for count, (name, members) in enumerate(_grouped(picture.layers, by_colour=by_colour).items(), 1):
        number, identifier = (count, f"pen{count}") if by_colour else (_PART_NUMBERS[name], name)
        lines.append(f'<g id="{identifier}" inkscape:groupmode="layer" inkscape:label="{number} {name}">')
        lines += [*(line for member in members for line in writer.layer(member)), "</g>"]
    return "\n".join([*lines, "</svg>\n"])


def _places(recipe: Recipe, picture: Picture) -> int:
    """Decimals enough for a thousandth of a pixel, and of the smallest radius."""
    return max(4, 3 + ceil(log10(max(picture.scale, 1 / recipe["min_radius"]))))


def _grouped(layers: tuple[Layer, ...], *, by_colour: bool) -> dict[str, list[Layer]]:
    """The picture's layers under the name of their part, or split up under their colours."""
    groups: dict[str, list[Layer]] = defaultdict(list)
    for layer in layers:
        if not by_colour:
            groups[layer.name].append(layer)
        elif isinstance(layer, Circles | Lines):
            for colour in dict.fromkeys(layer.colours):
                rows = np.flatnonzero((np.array(layer.colours) == colour)[layer.pick])
                if len(rows):
                    groups[colour].append(_only(layer, rows))
    return groups


def _only(layer: Circles | Lines, rows: Indices) -> Circles | Lines:
    if isinstance(layer, Lines):
        return replace(layer, pick=layer.pick[rows], ends=layer.ends[rows])
    return replace(layer, pick=layer.pick[rows], x=layer.x[rows], y=layer.y[rows], r=layer.r[rows])


def _distinct(table: Floats) -> Indices:
    """The first of each set of equal rows."""
    order = np.lexsort(table.T)
    fresh = np.ones(len(table), dtype=np.bool_)
    fresh[1:] = (table[order[1:]] != table[order[:-1]]).any(axis=1)
    return np.sort(order[fresh])


@dataclass(frozen=True)
class _Writer:
    """Every element carries its own paint, as some cutters' programs inherit none."""

    plot: bool
    places: int

    def layer(self, layer: Layer) -> Iterator[str]:
        if isinstance(layer, Circles):
            yield from self._circles(layer)
        elif isinstance(layer, Lines):
            yield from self._chains(layer) if self.plot or layer.name == "outline" else self._lines(layer)

    def _circles(self, layer: Circles) -> Iterator[str]:
        steps = 10**self.places
        r = np.floor(layer.r * steps - _RADIUS_MARGIN) / steps
        table = np.round(np.column_stack([layer.x, layer.y, r]), self.places)
        rows = np.flatnonzero(r > 0)
        if self.plot:
            rows = rows[_distinct(table[rows])]
            x, y, r = table[rows].T
            rows = rows[pen_order(np.column_stack([x + r, y]))[0]]  # a circle starts at its right
        paints = [_stroke(one, layer.width) if layer.width else f'fill="{one}"' for one in layer.colours]
        columns = (numbers(column, self.places) for column in table[rows].T)
        for pick, cx, cy, radius in zip(layer.pick[rows].tolist(), *columns, strict=True):
            yield f'<circle cx="{cx}" cy="{cy}" r="{radius}" {paints[pick]}/>'

    def _lines(self, layer: Lines) -> Iterator[str]:
        paints = [_stroke(colour, layer.width) for colour in layer.colours]
        columns = (numbers(column, self.places) for column in layer.ends.T)
        for pick, x1, y1, x2, y2 in zip(layer.pick.tolist(), *columns, strict=True):
            yield f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" {paints[pick]}/>'

    def _chains(self, layer: Lines) -> Iterator[str]:
        """Lines of one colour, each drawn once, and joined where they meet."""
        segments = np.round(layer.ends, self.places)
        x1, y1, x2, y2 = segments.T
        one_way = np.where(
            ((x1 > x2) | ((x1 == x2) & (y1 > y2)))[:, None], segments[:, [2, 3, 0, 1]], segments
        )
        rows = _distinct(one_way)
        segments = segments[rows[((x1 != x2) | (y1 != y2))[rows]]]
        if not len(segments):
            return
        points, found = segments.reshape(-1, 2), chains(segments)
        starts, ends = (points[[chain[end] for chain in found]] for end in (0, -1))
        written = [f"{x},{y}" for x, y in zip(*(numbers(one, self.places) for one in points.T), strict=True)]
        paint = _stroke(layer.colours[layer.pick[0]], layer.width)
        for index, backwards in zip(*(column.tolist() for column in pen_order(starts, ends)), strict=True):
            route = [written[point] for point in found[index][:: -1 if backwards else 1]]
            tag, route = ("polygon", route[:-1]) if route[0] == route[-1] else ("polyline", route)
            yield f'<{tag} points="{" ".join(route)}" {paint}/>'


def _stroke(colour: str, width: float) -> str:
    return f'fill="none" stroke="{colour}" stroke-width="{width:.5g}"'
