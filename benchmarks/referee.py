"""What a first visit to the referee page costs. Run `make site` first; it needs Playwright.

Each visit is in a new browser profile, from a server on loopback that compresses as a static host
does. The page is ready when it shows the answer to a question in its address. Turn about with it,
Pyodide as npm ships it is started in a worker, and adds 1 and 1.

It fails if the download is over its limit. Times depend on the machine, so they are only shown.
"""

import shutil
import statistics
import sys
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "web"))
import chromium  # noqa: E402
from serve import Server  # noqa: E402

RUNS, MOST_BYTES = 5, 8_000_000
QUESTION = "referee/?lang=ja#rules=napoleon-jp&ask=trick&trump=D&cards=5C+AS+QH+JD+3C"
BARE_PAGE = """<body><script>
new Worker("bare.js", {type: "module"}).onmessage = () => document.body.className = "verdict";
</script>"""
BARE_WORKER = """import {loadPyodide} from "./pyodide.js";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
STOPWATCH = """window.ready = new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector(".verdict")) resolve(performance.now() / 1000);
}).observe(document, {subtree: true, childList: true, attributes: true}));"""


def visit(browser, server, path):
    """Seconds until it is ready, and bytes until it has all that it needs offline."""
    server.sent.clear()
    with browser.new_context(**chromium.PHONE) as context:
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        page.goto(server.address + path)
        page.wait_for_selector(".verdict", state="attached", timeout=120_000)
        if path == QUESTION:
            page.wait_for_selector("#offline", timeout=120_000)
        return page.evaluate("window.ready"), sum(server.sent)


def main(site):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copytree(Path(site, "referee"), Path(folder, "referee"))
        bare = shutil.copytree(ROOT / "node_modules" / "pyodide", Path(folder, "bare"))
        (bare / "pyodide.mjs").replace(bare / "pyodide.js")
        (bare / "index.html").write_text(BARE_PAGE)
        (bare / "bare.js").write_text(BARE_WORKER)
        server, browser = Server(folder), chromium.launch(playwright)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # The first round has the server compress its files, and is not counted.
        _, *rounds = [
            (*visit(browser, server, QUESTION), *visit(browser, server, "bare/"))
            for _ in range(RUNS + 1)
        ]
    ours, size, theirs, bare_size = map(statistics.median, zip(*rounds, strict=True))
    print(f"Median of {RUNS} first visits")
    print(f"Download: {size / 1e6:.2f} MB (bare Pyodide: {bare_size / 1e6:.2f} MB)")
    print(f"Ready: {ours:.2f} s, {ours / theirs:.2f} times bare Pyodide ({theirs:.2f} s)")
    if size > MOST_BYTES:
        sys.exit(f"The download is over {MOST_BYTES / 1e6:g} MB.")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "site")
