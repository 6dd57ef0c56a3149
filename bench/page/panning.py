"""Panning across 100,000 objects that have not been computed before, with everything on."""

from statistics import median

import strewn
from bench.frames import DESKTOP, OpenPage, percentile, recorded
from bench.measure import Row

_KEYS = {"kit": "forest", "threshold": 0.1, "hierarchy": 1, "barnacles": 1, "footing": 1, "greebles": 1}
_VIEW_SLOTS = 96
_PIXELS_A_FRAME = 30
_OBJECTS = 100_000
# The hand waits whenever unpainted ground nears the middle, so that no object goes by undrawn.
_PAN = """async ([pixels, step]) => {
  const view = document.getElementById("view");
  const send = (type, x) =>
    view.dispatchEvent(new PointerEvent(type, { pointerId: 9, button: 1, clientX: x, clientY: 300 }));
  const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const painted = (x, y) => {
    probe.clearRect(0, 0, 1, 1);
    probe.drawImage(view, x, y, 1, 1, 0, 0, 1, 1);
    return probe.getImageData(0, 0, 1, 1).data[3] > 0;
  };
  const column = Math.round(view.width * 0.6);
  const rows = [0.05, 0.35, 0.65, 0.95].map((share) => Math.round(view.height * share));
  const keepingUp = () => rows.every((row) => painted(column, row));
  send("pointerdown", 0);
  for (let x = step; x < pixels + step; x += step) {
    send("pointermove", -x);
    do await new Promise(requestAnimationFrame);
    while (!keepingUp());
  }
  send("pointerup", -pixels);
}"""


def measure(open_page: OpenPage) -> list[Row]:
    page = open_page(strewn.scatter(**_KEYS, camera=[0, 0, _VIEW_SLOTS]).link, viewport=DESKTOP)
    width, height = page.eval_on_selector("#view", "view => [view.clientWidth, view.clientHeight]")
    rows = _VIEW_SLOTS * height / width
    in_a_column = len(strewn.scatter(**_KEYS, y=-rows / 2, width=1000, height=rows).objects) / 1000
    pixels = _OBJECTS / in_a_column * width / _VIEW_SLOTS
    recording = recorded(page, lambda: page.evaluate(_PAN, [pixels, _PIXELS_A_FRAME]))
    return [
        Row("panning across 100,000 objects: median frame", median(recording["frames"]), "ms"),
        Row("panning: all the way across", sum(recording["frames"]) / 1000, "s"),
        Row("panning: 95th percentile frame", percentile(recording["frames"], 95), "ms"),
        Row("panning: longest frame", max(recording["frames"]), "ms"),
        Row("panning: tasks over 50 ms", len(recording["tasks"]), "", at_most=0),
    ]
