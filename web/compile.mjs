// Runs `archives.py` in Pyodide, since only its own Python can compile for it.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [sources, target] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/sources", sources);
python.mountNodeFS("/target", target);
try {
  python.runPython(readFileSync(new URL("archives.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message); // left to itself, Node prints a megabyte of Pyodide's source
  process.exitCode = 1;
}
