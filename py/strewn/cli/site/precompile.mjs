// Turns the .py files below ./sources into .pyc files. Bytecode suits one Python version, so Pyodide does it.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(resolve("pyodide/pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/sources", resolve("sources"));
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for path in list(Path("/sources").rglob("*.py")):
    name = "/".join(path.parts[3:])
    compile(path, f"{path}c", name, doraise=True, optimize=2, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    path.unlink()
`);
