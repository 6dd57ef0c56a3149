"""The view keys that shape an embedded figure: how it starts, its caption and its controls."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from strewn.recipe.errors import RecipeError, nearest, shown
from strewn.recipe.params import Choice, Data, Flag, Number, Param, Seed

MAX_CAPTION = 300
_MOST_CONTROLS = 64
# What each tool has in the strip under its picture.
STRIPS = {"flotsam": "stage", "fill": "transport", "grid": "mask", "level": "compare"}
POINTERS = ("pointer", "tools")


@dataclass(frozen=True, kw_only=True)
class Text(Param):
    """One line of plain text."""

    longest: int

    @property
    def allowed(self) -> str:
        return f"text of up to {self.longest} characters"

    def check(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > self.longest:
            raise self.refuse(value)
        line = " ".join(value.split())
        if re.search("[\x00-\x1f\ud800-\udfff]", line):
            raise self.refuse(value)
        return line


@dataclass(frozen=True, kw_only=True)
class Names(Data):
    """A short list of names, which a link spells with commas."""

    def parse(self, text: str) -> object:
        return super().parse(text) if text.lstrip().startswith("[") else text

    def spell(self, value: Any) -> str:
        return ",".join(value) or "none"


def _clean_names(value: object) -> tuple[str, ...]:
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise RecipeError(f"{shown(value)} is no such list")
    if len(names) > _MOST_CONTROLS:
        raise RecipeError(f"it has more than {_MOST_CONTROLS} names")
    return tuple(name for name in dict.fromkeys(name.strip().lower() for name in names) if name != "none")


# fmt: off
FIGURE = (
    Choice(name="start", default="auto", choices=("auto", "click"), view=True,
           help="When an embed starts. With click, no Python is downloaded until the reader asks."),
    Names(name="controls", default=None, clean=_clean_names, shape="a list of names, or none", view=True,
          help="What an embed's readers can change. Without it, the pointer tools and the tool's strip."),
    Text(name="caption", default="", longest=MAX_CAPTION, view=True, help="Plain text under an embed."),
)
# fmt: on


def adjustable(params: Iterable[Param]) -> list[Param]:
    """The parameters that have a control of their own."""
    return [param for param in params if param.group and isinstance(param, Seed | Number | Flag | Choice)]


def offered(tool: str, controls: tuple[str, ...] | None) -> tuple[str, ...]:
    """The names of what readers get."""
    return (STRIPS[tool], "tools") if controls is None else controls


def check_controls(tool: str, params: Mapping[str, Param], controls: Iterable[str]) -> None:
    """Refuse a name that this tool has no control for."""
    known = [STRIPS[tool], *POINTERS, *(param.name for param in adjustable(params.values()))]
    for name in controls:
        if name not in known:
            raise RecipeError(
                f"controls names {shown(name)}, which {tool} has no control for. "
                f"The nearest is '{nearest(name, known)}'."
            )
