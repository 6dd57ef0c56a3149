"""What every tab can do. The app calls these; a tab overrides what it needs."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from strewn.api.results import Result
from strewn.api.tools import TOOLS, Work
from strewn.picture.model import Picture, Rect
from strewn.recipe.model import Recipe
from strewn.web.camera import Point
from strewn.web.dom import by_id, mark
from strewn.web.overlay import Overlay

if TYPE_CHECKING:
    from strewn.web.app import App


class Mode(NamedTuple):
    """A pointer tool. Its name is also its icon's."""

    name: str
    title: str
    key: str
    hint: str


PAN = Mode("pan", "Pan", "h", "Drag to pan. Scroll or pinch to zoom.")


class Tab:
    """A tool on the page. `recipe` is always the one on show."""

    modes: tuple[Mode, ...] = (PAN,)
    shortcuts: tuple[tuple[str, str], ...] = ()
    paints_from_work = False
    """Whether the picture shows the result as it is computed, rather than computing what is in view."""

    def __init__(self, app: "App", recipe: Recipe) -> None:
        self.app = app
        self.recipe = recipe
        self.surface = app.viewport.surface
        self.mode = self.modes[0]
        self.pointer: Point | None = None

    # Layout

    def bar(self) -> str:
        """Markup for the strip under the canvas."""
        return ""

    def extras(self) -> Mapping[str, str]:
        """Markup for the panel, by group."""
        return {}

    def describe(self, status: str) -> None:
        """Sum the picture up, for the eye and for screen readers."""
        by_id("status").textContent = status

    def hint(self, words: str) -> None:
        """Say what to touch, or what just happened."""
        by_id("hint").textContent = words

    # The recipe and its result

    def update(self, changed: set[str], *, afresh: bool) -> None:
        """Take in the keys that changed. `afresh` means a whole new recipe rather than an edit."""
        raise NotImplementedError

    def work(self) -> Work[Result]:
        """Compute the recipe's result."""
        return TOOLS[self.recipe.tool].work(self.recipe)

    def finished(self, result: Result) -> None:
        """Hear that the result is whole."""

    def reroll(self, seed: int) -> None:
        """Try another seed."""
        self.app.change({"seed": seed})

    async def take_files(self, files: list[tuple[str, bytes]]) -> bool:
        """Use opened files that hold no recipe, and say whether they were this tab's kind."""
        return False

    # Drawing

    @property
    def frame(self) -> Rect:
        """What an export shows."""
        raise NotImplementedError

    @property
    def scales(self) -> tuple[float, float]:
        """The least and most CSS pixels to the unit that are of use."""
        raise NotImplementedError

    def picture(self, area: Rect, scale: float) -> Picture:
        """What lies in `area`, for `scale` pixels to the unit."""
        raise NotImplementedError

    def piece_area(self, scale: float) -> float:
        """How many square units can be drawn in about one frame."""
        raise NotImplementedError

    def animate(self, seconds: float) -> bool:
        """Move on by a frame, and say whether another is wanted."""
        return False

    @property
    def behind(self) -> bool:
        """Whether the tab has more to paint before its picture is the one asked for."""
        return False

    def mark(self, overlay: Overlay) -> None:
        """Add frames, cursors and explanations."""

    # Input

    @property
    def cursor_step(self) -> float:
        """How far an arrow key moves the pointer, in units; 0 makes the arrows pan."""
        return 0

    def choose_mode(self, name: str) -> None:
        """Pick a pointer tool."""
        self.mode = next(mode for mode in self.modes if mode.name == name)
        mark(by_id("modes"), "mode", name)
        self.app.viewport.element.dataset.mode = name
        self.hint(self.mode.hint)
        self.app.runner.wake()

    def point(self, at: Point | None) -> None:
        """Follow the pointer."""
        self.pointer = at
        self.app.runner.wake()

    def press(self, at: Point) -> bool:
        """Begin a stroke, or return False to let the drag pan."""
        return False

    def drag(self, at: Point) -> None:
        """Carry the stroke on."""

    def release(self) -> None:
        """End the stroke, as one step of undo."""
        self.app.commit()

    def abandon(self) -> None:
        """Take the stroke back."""
        self.app.revert()

    def act(self, action: str, value: str) -> None:
        """Do one of the tab's own actions."""

    def key(self, key: str) -> bool:
        """Do one of the tab's own shortcuts, and say whether `key` was one."""
        return False

    def hold(self, *, held: bool) -> None:
        """Hear that the hold button went down or up."""
