"""SVG path data for plain figures."""

from collections.abc import Iterable

Point = tuple[float, float]


def number(value: float, places: int = 4) -> str:
    """A number in few characters."""
    return repr(round(value, places) + 0.0).removesuffix(".0")


def path(*parts: str | float) -> str:
    """Commands and numbers, joined."""
    return " ".join(part if isinstance(part, str) else number(part) for part in parts)


def polygon(points: Iterable[Point]) -> str:
    """A closed figure with straight sides."""
    return path("M", *(value for point in points for value in point), "Z")


def circle(x: float, y: float, r: float) -> str:
    """A circle about (x, y)."""
    return path("M", x - r, y, "a", r, r, "0 1 0", 2 * r, 0, "a", r, r, "0 1 0", -2 * r, 0, "Z")


def box(half_width: float, half_height: float, corner: float = 0, x: float = 0) -> str:
    """A rectangle about (x, 0), its corners rounded by `corner`."""
    w, h, r = half_width, half_height, corner
    if not r:
        return path("M", x - w, -h, "H", x + w, "V", h, "H", x - w, "Z")
    arc = path("a", r, r, "0 0 1")
    top = path("M", x - w + r, -h, "H", x + w - r, arc, r, r, "V", h - r, arc, -r, r)
    return path(top, "H", x - w + r, arc, -r, -r, "V", r - h, arc, r, -r, "Z")
