"""A progress bar for long runs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from strewn.api.tools import Progress

QUIET_SECONDS = 0.5
_LAYOUT = "{desc} {percentage:3.0f}% |{bar}| {remaining} left"


@contextmanager
def progress_bar(title: str) -> Iterator[Progress | None]:
    """A listener that draws a bar on standard error, if that is a terminal and the run lasts."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    with tqdm(desc=title, total=1.0, delay=QUIET_SECONDS, leave=False, bar_format=_LAYOUT) as bar:
        yield lambda share: bar.update(share - bar.n)
