// Runs the library, away from the page's thread.

/** The size of each large file. The build fills it in. @type {Record<string, number>} */
const SIZES = {};
const total = Object.values(SIZES).reduce((sum, size) => sum + size, 0);
const FOLDER = new URL(".", import.meta.url).href;
let loaded = 0;
/** @type {Promise<unknown>[]} */
const keeping = [];

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @param {unknown} error @returns {never} */
function fail(error) {
  tell({ failure: String(error).trim().split("\n").at(-1) ?? "" });
  throw error;
}

/** @param {string} name @param {Response} response */
async function count(name, response) {
  if (!response.ok || !response.body) throw new Error(`${name}: HTTP ${response.status}`);
  const reader = response.body.getReader();
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    loaded += part.value.length;
    tell({ progress: loaded / total });
  }
  if (size !== SIZES[name]) throw new Error(`${name}: ${size} / ${SIZES[name]} B`);
}

/** Put a file where `offline.js` looks, which would otherwise download it again.
 * @param {string} name @param {Response} response */
async function keep(name, response) {
  const cache = await caches.open(FOLDER);
  if (!(await cache.match(FOLDER + name))) await cache.put(FOLDER + name, response);
}

// Pyodide reports no progress, and waits for ever if its WebAssembly fails. So both are watched.
const download = fetch;
self.fetch = async (address, options) => {
  const name = String(address).split("/").at(-1) ?? "";
  const response = await download(address, options).catch((error) => fail(`${name}: ${error}`));
  if (name in SIZES) {
    const copy = response.clone();
    const kept = count(name, response.clone()).then(() => keep(name, copy), fail);
    keeping.push(kept.catch(() => "the page works without it"));
  }
  return response;
};

async function start() {
  // An iPad calls itself a Mac. Pyodide checks this as it is imported, to avoid a crash in iPadOS.
  Object.assign(navigator, { maxTouchPoints: Number(self.name) });
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...parts) => instantiate(...parts).catch(fail);
  const library = fetch("trickrules.zip").then((response) => response.arrayBuffer());
  const { loadPyodide } = await import("pyodide");
  const python = await loadPyodide({ indexURL: FOLDER });
  python.FS.writeFile("/trickrules.zip", new Uint8Array(await library));
  python.runPython("import sys; sys.path.insert(0, '/trickrules.zip')");
  const { respond } = python.pyimport("trickrules.referee.jobs");
  self.onmessage = ({ data }) => {
    try {
      tell({ reply: respond(data) });
    } catch (error) {
      fail(error);
    }
  };
  await Promise.all(keeping);
  tell({ ready: true });
}

start().catch(fail);
