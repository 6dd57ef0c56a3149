"""Twelve seeds at a glance. Each is computed in slices, and closing the sheet drops the rest."""

from functools import cache
from typing import TYPE_CHECKING

from strewn.recipe.model import Recipe
from strewn.recipe.params import MAX_SEED
from strewn.web.dom import by_id, spawn
from strewn.web.still import run_in_slices
from strewn.web.thumbs import paint_fitted

if TYPE_CHECKING:
    from strewn.web.app import App

_COUNT = 12
_MOST_SLOTS = 96


class ContactSheet:
    """The dialog. Its first picture is the present seed's, to compare the others with."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._seeds: list[int] = []

    def show(self, *, more: bool) -> None:
        """Open on the present seed and those after it, or go on to the next twelve."""
        first = self._seeds[-1] + 1 if more else self._app.recipe.seed
        self._seeds = [(first + number) % (MAX_SEED + 1) for number in range(_COUNT)]
        frame = self._app.tab.frame
        shape = min(max(frame.width / frame.height, 0.7), 2)
        by_id("seeds").style.setProperty("--shape", str(shape))
        by_id("seeds").classList.toggle("upright", shape < 1.1)
        by_id("seeds").innerHTML = "".join(
            f'<button type="button" data-action="seed" data-value="{seed}" aria-label="Seed {seed}" '
            f'aria-pressed="{str(seed == self._app.recipe.seed).lower()}"><canvas></canvas>{seed}</button>'
            for seed in self._seeds
        )
        if not more:
            by_id("contact-sheet").showModal()
        spawn(self._paint(self._seeds))

    def choose(self, seed: int) -> None:
        """Take one of the seeds."""
        by_id("contact-sheet").close()
        if seed != self._app.recipe.seed:
            self._app.change(self._app.tab.reroll(seed))

    async def _paint(self, seeds: list[int]) -> None:
        tab, recipe = self._app.tab, _cropped(self._app.recipe)
        for seed, button in zip(seeds, list(by_id("seeds").children), strict=True):
            result = await run_in_slices(
                recipe if seed == recipe.seed else recipe.changed(tab.reroll(seed)),
                lambda: seeds is self._seeds and by_id("contact-sheet").open,
            )
            if result is None:
                return
            paint_fitted(button.firstChild, result.picture())
            button.classList.add("painted")


@cache
def contact_sheet(app: "App") -> ContactSheet:
    """The page's one sheet."""
    return ContactSheet(app)


def _cropped(recipe: Recipe) -> Recipe:
    """A large level's corner, since a thumbnail of it all would show nothing."""
    if recipe.tool != "flotsam":
        return recipe
    return recipe.changed(
        {side: min(recipe[side], _MOST_SLOTS * recipe["slot"]) for side in ("width", "height")}
    )
