"""The computed parts of the endless level, in bounded memory."""

import numpy as np

from strewn.core.flotsam import Objects, Rules, Window, scatter

_CHUNK = 8
MOST_SLOTS = 400_000


class Patches:
    """Scatters what is asked for and missing, rounded out to chunks, and forgets the least recently used.

    All that one request misses is one patch, because each run pays for a halo around it.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._patches: dict[Window, Objects] = {}

    @property
    def slots(self) -> int:
        """How many slots are held."""
        return sum(window.shape[0] * window.shape[1] for window in self._patches)

    def objects(self, window: Window) -> Objects:
        """The same as `scatter(rules, window)`."""
        parts, missing = [], [window]
        for held in reversed(list(self._patches)):
            shared = [part for wanted in missing if (part := _overlap(wanted, held))]
            if shared:
                objects = self._patches[held] = self._patches.pop(held)
                parts.append(objects.take(np.logical_or.reduce([objects.inside(part) for part in shared])))
                missing = [rest for wanted in missing for rest in _without(wanted, held)]
        if missing:
            objects = self._compute(missing)
            parts.append(objects.take(np.logical_or.reduce([objects.inside(part) for part in missing])))
        return parts[0] if len(parts) == 1 else Objects.merge(parts)

    def _compute(self, missing: list[Window]) -> Objects:
        i0, j0, i1, j1 = zip(*missing, strict=True)
        low = (min(side) // _CHUNK * _CHUNK for side in (i0, j0))
        high = (-(-max(side) // _CHUNK) * _CHUNK for side in (i1, j1))
        patch = Window(*low, *high)
        objects = self._patches[patch] = scatter(self.rules, patch)
        while self.slots > MOST_SLOTS and len(self._patches) > 1:
            del self._patches[next(iter(self._patches))]
        return objects


def _overlap(a: Window, b: Window) -> Window | None:
    shared = Window(max(a.i0, b.i0), max(a.j0, b.j0), min(a.i1, b.i1), min(a.j1, b.j1))
    return shared if all(shared.shape) else None


def _without(whole: Window, hole: Window) -> list[Window]:
    cut = _overlap(whole, hole)
    if cut is None:
        return [whole]
    parts = (
        whole._replace(j1=cut.j0),
        whole._replace(j0=cut.j1),
        cut._replace(i0=whole.i0, i1=cut.i0),
        cut._replace(i0=cut.i1, i1=whole.i1),
    )
    return [part for part in parts if all(part.shape)]
