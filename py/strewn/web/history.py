"""Undo and redo: a stack of recipes."""

from collections import deque

from strewn.recipe.model import Recipe

MOST_STEPS = 500


class History:
    """`current` may run ahead of the last step during a drag; `commit` makes it one step."""

    def __init__(self, recipe: Recipe) -> None:
        self.current = recipe
        self._committed = recipe
        self._past: deque[Recipe] = deque(maxlen=MOST_STEPS)
        self._future: list[Recipe] = []

    @property
    def can_undo(self) -> bool:
        """Whether there is an earlier step."""
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        """Whether there is a later step."""
        return bool(self._future)

    def commit(self) -> None:
        """Close the step, unless it changed nothing."""
        if self.current.differences(self._committed):
            self._past.append(self._committed)
            self._future.clear()
        self._committed = self.current

    def revert(self) -> None:
        """Drop what has not been committed."""
        self.current = self._committed

    def undo(self) -> None:
        """Go back a step, if there is one."""
        self.commit()
        if self._past:
            self._future.append(self.current)
            self.current = self._committed = self._past.pop()

    def redo(self) -> None:
        """Go forward a step, if there is one."""
        self.commit()
        if self._future:
            self._past.append(self.current)
            self.current = self._committed = self._future.pop()
