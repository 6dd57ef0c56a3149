// Pyodide under .js names, because some static hosts give .mjs files a type that browsers refuse.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as load, version } from "./pyodide.js";

const loadPyodide = (options) => load({ ...options, createPyodideModule });

export { loadPyodide, version };
