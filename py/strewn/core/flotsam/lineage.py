"""Paths: the part of an id after its root, such as /b1/g0, as one number.

Three bytes hold, from the top: the barnacle, that barnacle's barnacle, and the footing or greeble. A byte
is 0 where there is none, and otherwise counts from 1; greebles count from 129. Above them is the face of a
wall, such as /wn for the wall to the north of the slot, or 0 for the slot's own prop.
"""

import re
from functools import lru_cache

MOST_CHILDREN = 127  # of each role, on one parent
GENERATIONS = (1 << 16, 1 << 8)  # what one more barnacle adds to a path
FIRST_FOOTING, FIRST_GREEBLE = 1, 129
FACE, FACES = 1 << 24, "swne"
ANCESTORS = (0x7000000, 0x7FF0000, 0x7FFFF00, 0x7FFFFFF)  # masks that cut a path back to each forebear

_NUMBER = "(0|[1-9][0-9]{0,2})"
_SUFFIX = re.compile(f"(?:/w([{FACES}]))?(?:/b{_NUMBER})?(?:/b{_NUMBER})?(?:/f{_NUMBER}|/g{_NUMBER})?")


@lru_cache(maxsize=4096)
def suffix(path: int) -> str:
    face, *barnacles, leaf = path.to_bytes(4, "big")
    text = f"/w{FACES[face - 1]}" if face else ""
    text += "".join(f"/b{number - 1}" for number in barnacles if number)
    if leaf >= FIRST_GREEBLE:
        return f"{text}/g{leaf - FIRST_GREEBLE}"
    return f"{text}/f{leaf - FIRST_FOOTING}" if leaf else text


def path_of(text: str) -> int | None:
    """The path that a suffix spells, if any."""
    match = _SUFFIX.fullmatch(text)
    if match is None:
        return None
    face, *numbers = match.groups()
    if any(number and int(number) >= MOST_CHILDREN for number in numbers):
        return None
    start = (FACES.index(face) + 1) * FACE if face else 0
    steps = zip(numbers, (*GENERATIONS, 1, 1), (1, 1, FIRST_FOOTING, FIRST_GREEBLE), strict=True)
    return start + sum((int(number) + first) * step for number, step, first in steps if number)
