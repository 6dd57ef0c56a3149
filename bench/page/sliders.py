"""Dragging each slider on each tab's opening preset, at 1440x900."""

from statistics import median

from bench.frames import DESKTOP, OpenPage, slider_repaints
from bench.measure import Row
from e2e.harness import wait_for_state
from strewn.api.tools import TOOLS

_SLIDERS = "sliders => sliders.filter((slider) => slider.offsetParent).map((slider) => slider.dataset.key)"


def measure(open_page: OpenPage) -> list[Row]:
    page = open_page(viewport=DESKTOP, reduced_motion="reduce")
    rows = []
    for name, tool in TOOLS.items():
        page.click(f"#tab-{name}")
        wait_for_state(page)
        medians, refined = {}, []
        for key in page.eval_on_selector_all('input[type="range"][data-key]', _SLIDERS):
            repaints = slider_repaints(page, key)
            medians[key] = median(repaints["first"])
            refined += repaints["refined"]
            wait_for_state(page)
        if medians:
            slowest = max(medians, key=lambda key: medians[key])
            rows += [
                Row(
                    f"{tool.title}: slider to first picture, typical",
                    median(medians.values()),
                    "ms",
                    at_most=50,
                ),
                Row(f"{tool.title}: slowest slider ({slowest})", medians[slowest], "ms", at_most=50),
                Row(f"{tool.title}: slider to refined picture, typical", median(refined), "ms"),
            ]
    return rows
