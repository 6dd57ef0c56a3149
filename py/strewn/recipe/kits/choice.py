"""The key `kit`: a built-in kit's name, or a kit of one's own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from strewn.recipe import packing
from strewn.recipe.errors import RecipeError
from strewn.recipe.kits.inline import clean_kit, image_of
from strewn.recipe.params import Choice, parse_data


@dataclass(frozen=True, kw_only=True)
class KitChoice(Choice):
    """A name stays readable in a link; an own kit is packed."""

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.choices)}, or a kit of your own"

    def check(self, value: object) -> Any:
        if not isinstance(value, Mapping):
            return super().check(value)
        try:
            return clean_kit(value)
        except RecipeError as error:
            raise RecipeError(f"The kit cannot be used: {str(error).removesuffix('.')}.") from None

    def parse(self, text: str) -> object:
        return parse_data(self.name, text)

    def spell(self, value: Any) -> str:
        return value if isinstance(value, str) else packing.pack_json(value)

    def images(self, value: Any) -> Iterable[str]:
        return () if isinstance(value, str) else filter(None, map(image_of, value["assets"]))
