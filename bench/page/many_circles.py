"""The page while it computes and draws 100,000 circles."""

import time

from bench.frames import DESKTOP, OpenPage, percentile, recorded
from bench.measure import Row
from e2e.harness import wait_for_state

_KEYS = {"width": 4000, "height": 3000, "attempts": 640_000, "min_radius": 1, "max_radius": 20}


def measure(open_page: OpenPage) -> list[Row]:
    page = open_page("#attempts=100&tool=fill", viewport=DESKTOP, reduced_motion="reduce")

    def fill() -> None:
        page.evaluate("keys => strewn.set(keys)", _KEYS)
        wait_for_state(page)

    start = time.perf_counter()
    recording = recorded(page, fill)
    seconds = time.perf_counter() - start
    count = int((page.text_content("#status") or "").split()[0].replace(",", ""))
    return [
        Row("filling on the page: circles", count, "", at_least=100_000),
        Row("filling on the page: time to compute and draw them", seconds, "s"),
        Row("filling on the page: 95th percentile frame", percentile(recording["frames"], 95), "ms"),
        Row("filling on the page: longest frame", max(recording["frames"]), "ms"),
    ]
