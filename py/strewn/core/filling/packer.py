"""Runs the attempts in batches. Their size changes the speed, never the result."""

import numpy as np

from strewn.core.filling.circles import NO_NEIGHBOUR, Circles, CircleStore
from strewn.core.filling.clearance import CircleIndex
from strewn.core.filling.conflicts import settle
from strewn.core.filling.rules import Rules
from strewn.core.neighbours import TooManyPairsError

_FIRST_BATCH = 512
_LARGEST_BATCH = 8192
_SLICE = 4096  # about 10 ms in the browser


class Packer:
    """A filling in progress, which can be run in slices."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.attempts_done = 0
        self._store = CircleStore()
        self._index = CircleIndex(rules)
        self._batch = _FIRST_BATCH
        self._cautious = 0  # batches left before growing quickly again

    @property
    def done(self) -> bool:
        return self.attempts_done >= self.rules.total

    @property
    def circles(self) -> Circles:
        """Read-only views of what is placed so far."""
        return self._store.view()

    def advance(self, attempts: int | None = None) -> None:
        """Make that many more attempts, or one short batch of them, stopping at the last."""
        if attempts is None:
            if not self.done:
                self._run_batch(min(_SLICE, self.rules.total - self.attempts_done))
            return
        stop = min(self.attempts_done + attempts, self.rules.total)
        while self.attempts_done < stop:
            self._run_batch(stop - self.attempts_done)

    def _run_batch(self, most: int) -> None:
        self._index.update(self.circles)
        while True:
            size = min(self._batch, most)
            try:
                self._attempt(self.attempts_done, self.attempts_done + size)
                break
            except TooManyPairsError:  # never raised for a lone candidate
                self._batch, self._cautious = max(size // 2, 1), 4
        self.attempts_done += size
        growth = self._batch // 8 + 1 if self._cautious else self._batch
        self._cautious = max(self._cautious - 1, 0)
        self._batch = min(self._batch + growth, _LARGEST_BATCH)

    def _attempt(self, start: int, stop: int) -> None:
        x, y = self.rules.candidates(start, stop)
        bound, neighbour = self._index.fit(x, y)
        hopeful = np.flatnonzero(bound >= self.rules.min_radius)
        if not len(hopeful):
            return
        radius, stopper = settle(self.rules, x[hopeful], y[hopeful], bound[hopeful])
        fits = radius >= self.rules.min_radius
        numbers = fits.cumsum(dtype=np.intp) + (len(self._store) - 1)
        kept, stopper = hopeful.compress(fits), stopper.compress(fits)
        neighbour = np.where(stopper == NO_NEIGHBOUR, neighbour[kept], numbers[stopper])
        self._store.append(
            Circles(
                x=x[kept],
                y=y[kept],
                r=radius.compress(fits),
                neighbour=neighbour.astype(np.int32),
                attempt=(kept + start).astype(np.int32),
            )
        )


def pack(rules: Rules) -> Circles:
    """Make every attempt."""
    packer = Packer(rules)
    packer.advance(rules.total)
    return packer.circles
