// Space filling as one would write it in JavaScript: typed arrays, a linked list per bucket,
// near buckets first, and an early exit. Gives the same circles as Strewn.
function prepare({ xs, ys, width, height, minRadius, maxRadius, gap }) {
  const [pointX, pointY] = [Float64Array.from(xs), Float64Array.from(ys)];
  const cell = maxRadius + gap;
  // No circle over two cells away matters, and a border of empty cells saves bounds checks.
  const columns = Math.floor(width / cell) + 5;
  const rows = Math.floor(height / cell) + 5;
  const offsets = [0, -1, 1, -2, 2]
    .flatMap((i, _, all) => all.map((j) => [i, j]))
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const [across, down] = [0, 1].map((axis) => Int32Array.from(offsets, (offset) => offset[axis]));

  return () => {
    const total = pointX.length;
    const [x, y, r] = [0, 1, 2].map(() => new Float64Array(total));
    const [neighbour, next] = [0, 1].map(() => new Int32Array(total));
    const head = new Int32Array(columns * rows).fill(-1);
    let count = 0;
    for (let k = 0; k < total; k++) {
      const px = pointX[k];
      const py = pointY[k];
      const column = Math.floor(px / cell);
      const row = Math.floor(py / cell);
      const home = (row + 2) * columns + column + 2;
      let best = Math.min(maxRadius, Math.min(px, width - px, py, height - py) - gap);
      let stopper = -1;
      for (let n = 0; n < across.length && best >= minRadius; n++) {
        const farX = Math.max(Math.abs((column + across[n] + 0.5) * cell - px) - cell / 2, 0);
        const farY = Math.max(Math.abs((row + down[n] + 0.5) * cell - py) - cell / 2, 0);
        if (farX * farX + farY * farY > (best + cell) * (best + cell)) continue;
        for (let i = head[home + down[n] * columns + across[n]]; i >= 0; i = next[i]) {
          const dx = px - x[i];
          const dy = py - y[i];
          const clearance = Math.sqrt(dx * dx + dy * dy) - r[i] - gap;
          if (clearance < best || (clearance === best && i < stopper)) {
            best = clearance;
            stopper = i;
            if (best < minRadius) break;
          }
        }
      }
      if (best < minRadius) continue;
      x[count] = px;
      y[count] = py;
      r[count] = best;
      neighbour[count] = stopper;
      next[count] = head[home];
      head[home] = count++;
    }
    return { r: r.subarray(0, count), neighbour: neighbour.subarray(0, count) };
  };
}

module.exports = prepare;
