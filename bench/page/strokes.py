"""A brush stroke on a large map and on a small one, at the same zoom."""

from statistics import median

import strewn
from bench.frames import DESKTOP, OpenPage
from bench.measure import Row
from e2e.harness import wait_for_state
from strewn.core.smartgrid.generators import generate

# Times the page's handler and its frame for each move. Reading a pixel back finishes the drawing.
_STROKE = """async () => {
  const view = document.getElementById("view"), times = [];
  const send = (type, x) => {
    const before = performance.now();
    view.dispatchEvent(new PointerEvent(type, { pointerId: 9, button: 0, clientX: x, clientY: 200 + x / 3 }));
    return performance.now() - before;
  };
  send("pointerdown", 200);
  for (let x = 220; x < 1000; x += 20) {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    let start;
    requestAnimationFrame(() => { start = performance.now() });
    const handling = send("pointermove", x);
    await new Promise(requestAnimationFrame);
    createImageBitmap(view, 0, 0, 1, 1);
    times.push(handling + performance.now() - start);
  }
  return [times, send("pointerup", 1000)];
}"""


def measure(open_page: OpenPage) -> list[Row]:
    moves, ends = {}, {}
    for side in (64, 1024):
        link = strewn.autotile(
            cells=generate("caves", side, side, 1), scheme="blob", camera=[32, 32, 56]
        ).link
        page = open_page(link, viewport=DESKTOP)
        for _ in range(2):  # The first stroke makes the tiles' bitmaps.
            times, ends[side] = page.evaluate(_STROKE)
            wait_for_state(page)
        moves[side] = median(times)
    return [
        Row("brush move on 1024x1024: to the repainted picture", moves[1024], "ms", at_most=16.7),
        Row("brush move on 1024x1024, against 64x64", moves[1024] / moves[64], "times", at_most=2),
        Row("end of a stroke on 1024x1024: into the recipe and the address", ends[1024], "ms"),
    ]
