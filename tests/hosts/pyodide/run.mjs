// node run.mjs WHEEL... < script.py    Runs the script in Pyodide with those wheels, offline.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
for (const wheel of process.argv.slice(2)) {
  python.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel");
}
python.runPython("import importlib; importlib.invalidate_caches()");
python.runPython(await text(process.stdin));
