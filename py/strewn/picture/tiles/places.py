"""What kind of piece a mask is, and where on it there is room for an ornament."""

from strewn.core.smartgrid.masks import MASKS
from strewn.picture.tiles.outline import CORNERS, SIDES, named_bits, turned


def is_open(scheme: str, mask: int) -> bool:
    """Whether the tile has no terrain."""
    return mask == (0 if scheme == "corner" else -1)


def is_full(scheme: str, mask: int) -> bool:
    """Whether every bit is set."""
    return mask == MASKS[scheme][-1]


def ways(scheme: str, mask: int) -> list[int] | None:
    """The sides, clockwise from 0 for north, that a piece one cell wide joins. None for other pieces."""
    on = named_bits(scheme, mask)
    if scheme == "corner" or on.intersection(CORNERS):
        return None
    return [quarter for quarter, side in enumerate(SIDES) if side in on]


def flank(scheme: str, mask: int) -> int | None:
    """The open side of a straight edge of an area, clockwise from 0 for north. None for other pieces."""
    on = named_bits(scheme, mask)
    for quarter, side in enumerate(SIDES):
        if on == {bit for bit in named_bits(scheme, MASKS[scheme][-1]) if side not in bit}:
            return quarter
    return None


def inland(scheme: str, mask: int, inset: float) -> list[complex]:
    """A point `inset` from each corner of the tile that has terrain all round it."""
    on = named_bits(scheme, mask)
    return [
        turned(inset + inset * 1j, quarter)
        for quarter, corner in enumerate(CORNERS)
        if corner in on or (scheme == "edge" and on.issuperset(corner))
    ]
