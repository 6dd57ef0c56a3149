// npm's pack-spheres, asked for as many circles. It grows them in steps, so its fit is approximate.
const packSpheres = require("pack-spheres");

function prepare({ side, count, minRadius, maxRadius, radiusGrowth }) {
  const options = { dimensions: 2, bounds: side / 2, maxCount: count, minRadius, maxRadius, radiusGrowth };
  return () => ({ r: packSpheres(options).map((circle) => circle.radius) });
}

module.exports = prepare;
