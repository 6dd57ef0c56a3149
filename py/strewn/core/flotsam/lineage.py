"""Paths: the part of an id after its root, such as /b1/g0, as one number.

Three bytes hold, from the top: the barnacle, that barnacle's barnacle, and the footing or greeble. A byte
is 0 where there is none, and otherwise counts from 1; greebles count from 129.
"""

import re
from functools import lru_cache

MOST_CHILDREN = 127  # of each role, on one parent
GENERATIONS = (1 << 16, 1 << 8)  # what one more barnacle adds to a path
FIRST_FOOTING, FIRST_GREEBLE = 1, 129
ANCESTORS = (0x000000, 0xFF0000, 0xFFFF00, 0xFFFFFF)  # masks that cut a path back to each forebear

_NUMBER = "(0|[1-9][0-9]{0,2})"
_SUFFIX = re.compile(f"(?:/b{_NUMBER})?(?:/b{_NUMBER})?(?:/f{_NUMBER}|/g{_NUMBER})?")


@lru_cache(maxsize=4096)
def suffix(path: int) -> str:
    *barnacles, leaf = path.to_bytes(3, "big")
    text = "".join(f"/b{number - 1}" for number in barnacles if number)
    if leaf >= FIRST_GREEBLE:
        return f"{text}/g{leaf - FIRST_GREEBLE}"
    return f"{text}/f{leaf - FIRST_FOOTING}" if leaf else text


def path_of(text: str) -> int | None:
    """The path that a suffix spells, if any."""
    match = _SUFFIX.fullmatch(text)
    if match is None or any(number and int(number) >= MOST_CHILDREN for number in match.groups()):
        return None
    steps = zip(match.groups(), (*GENERATIONS, 1, 1), (1, 1, FIRST_FOOTING, FIRST_GREEBLE), strict=True)
    return sum((int(number) + first) * step for number, step, first in steps if number)
