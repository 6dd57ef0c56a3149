"""The colours of pictures. They never follow the page's theme, so a link looks the same to everyone."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType


def channels(colour: str) -> tuple[int, ...]:
    """Red, green and blue, from 0 to 255."""
    return tuple(bytes.fromhex(colour[1:]))


def lightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = channels(colour)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def blend(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way to `other`."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@dataclass(frozen=True)
class Palette:
    """A ground, an ink that reads on it, and five colours: the lead, its accent, then the rest."""

    ground: str
    ink: str
    colours: tuple[str, ...]
    order: str = "01234"  # the colours' numbers, in order, so that each blends well with the next

    @property
    def ramp(self) -> tuple[str, ...]:
        """The colours as a scale."""
        return tuple(self.colours[int(number)] for number in self.order)

    @property
    def dark(self) -> bool:
        """Whether the ground is darker than the ink."""
        return sum(channels(self.ground)) < sum(channels(self.ink))

    @property
    def shadow(self) -> str:
        """The darkest tone."""
        return blend(self.ground, "#000000", 0.7) if self.dark else self.ink

    def tone(self, share: float) -> str:
        """The ground with some ink in it."""
        return blend(self.ground, self.ink, share)

    def shaded(self, colour: str, share: float) -> str:
        """A colour out of the light."""
        return blend(colour, self.shadow, share)

    def lit(self, colour: str, share: float) -> str:
        """A colour in the light."""
        return blend(colour, "#fffaf0", share)


PALETTES: Mapping[str, Palette] = MappingProxyType(
    {
        "harbour": Palette(
            "#f4ecdc", "#1d2f42", ("#2a8f94", "#e8603c", "#f0b040", "#d49a66", "#38699a"), "40321"
        ),
        "ember": Palette(
            "#231a24", "#f8e9d6", ("#f0703a", "#ffc857", "#f5d9b8", "#a04a80", "#d8434f"), "34012"
        ),
        "meadow": Palette(
            "#edf0dc", "#24382b", ("#5b944f", "#e3a72f", "#c4643c", "#35735f", "#a9bf5a"), "30412"
        ),
        "lagoon": Palette(
            "#0e2632", "#e4f4f0", ("#27b3a8", "#ff8a6b", "#f6d88a", "#a5e6d0", "#3590c4"), "40321"
        ),
        "blossom": Palette(
            "#fcefea", "#43264a", ("#e4608a", "#f7b25c", "#f4988c", "#6cb0b5", "#7d54a3"), "34021"
        ),
        "blueprint": Palette(
            "#153e78", "#f0f7ff", ("#8cc8ff", "#ffd873", "#e8f3ff", "#4f94e0", "#7fe3e0"), "30421"
        ),
        "newsprint": Palette(
            "#f6f3ec", "#1a1a1c", ("#45454b", "#dc3b2a", "#8a8781", "#56565a", "#bdb8ad"), "10324"
        ),
        "delft": Palette(
            "#f7f4ec", "#101f4a", ("#2650a3", "#172c6b", "#7ba3d9", "#b9cfe8", "#4678c4"), "10423"
        ),
        "gilt": Palette(
            "#17140f", "#fbf1d5", ("#d9a334", "#f6e3a8", "#b06f26", "#ecc45c", "#7d4526"), "42031"
        ),
        "dusk": Palette(
            "#14132b", "#fdf0dc", ("#d6558a", "#ffd98a", "#f7906b", "#8a4aa6", "#454394"), "43021"
        ),
        "kiln": Palette(
            "#f3e9da", "#2f2420", ("#c8552f", "#2e4a4e", "#e08c48", "#8a3a32", "#e9bf7e"), "13024"
        ),
    }
)
