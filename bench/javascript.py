"""Times a script of bench/rivals/: under Node natively, and in the same page in the browser."""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = {"pack-spheres": "node_modules/pack-spheres/index.js"}

# A rival exports prepare(input), which returns the function to time; that returns named arrays.
_TIMER = """(({ source, packages, input, repeats }) => {
  const load = (text) => {
    const module = {};
    new Function("module", "require", text)(module, (name) => load(packages[name]));
    return module.exports;
  };
  const run = load(source)(input);
  let best = Infinity, output;
  for (let n = 0; n < repeats; n++) {
    const start = performance.now();
    output = run();
    best = Math.min(best, performance.now() - start);
  }
  const lists = Object.entries(output).map(([name, values]) => [name, Array.from(values)]);
  return JSON.stringify([best / 1000, Object.fromEntries(lists)]);
})"""


def time_rival(name: str, given: Mapping[str, object], repeats: int) -> tuple[float, dict[str, list[float]]]:
    """The rival's shortest run in seconds, and its output."""
    job = {
        "source": (ROOT / "bench" / "rivals" / f"{name}.cjs").read_text(encoding="utf-8"),
        "packages": {
            package: (ROOT / path).read_text(encoding="utf-8") for package, path in PACKAGES.items()
        },
        "input": given,
        "repeats": repeats,
    }
    seconds, output = json.loads(_evaluate(f"{_TIMER}({json.dumps(job)})"))
    return seconds, output


def _evaluate(expression: str) -> str:
    if sys.platform == "emscripten":
        from pyodide.code import run_js

        return str(run_js(expression))
    script = f"process.stdout.write({expression})"
    return subprocess.run(["node"], input=script, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
