"""The one error that bad input raises, and the wording its messages share."""

import reprlib
from collections.abc import Iterable


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to spell a very long number at all.
        return "a number that large" if x.bit_length() > 200 else super().repr_int(x, level)


_SHORT = _Short()
_SHORT.maxstring = _SHORT.maxother = _SHORT.maxlong = 40
_SHORT.maxlevel = 2


class RecipeError(ValueError):
    """Bad input. The message names the key or file, and what is allowed."""


def shown(value: object) -> str:
    """A value as a message quotes it: short, however large the value is."""
    return _SHORT.repr(value)


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word most like `word`."""
    from difflib import get_close_matches  # Slow to import, and needed only after a mistake.

    return get_close_matches(word[:60].lower(), list(known), n=1, cutoff=0)[0]
