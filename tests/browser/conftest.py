"""The referee page, built and served under a sub-path, in Chromium at the size of a phone."""

import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "web"))
import chromium  # noqa: E402
from serve import Handler, Server  # noqa: E402


@pytest.fixture(scope="session")
def node_modules():
    if not (shutil.which("node") and (ROOT / "node_modules" / "pyodide").is_dir()):
        pytest.skip("It needs Node and `npm ci`: `make test-extras` runs it.")
    return ROOT / "node_modules"


@pytest.fixture(scope="session")
def playwright():
    return pytest.importorskip("playwright.sync_api", reason="`make test-extras` has Playwright.")


@pytest.fixture(scope="module")
def browser(playwright):
    if not chromium.PATH:
        pytest.skip("It needs chromium, on the PATH or named by CHROMIUM.")
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver, chromium.launch(driver) as browser:
        yield browser


@pytest.fixture(scope="session")
def site(playwright, node_modules, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "web/build.py", folder / "a/b/referee"], check=True)
    return folder


@contextmanager
def serving(site):
    class Faulty(Handler):
        def do_GET(self):  # noqa: N802
            faults = (it for end, it in self.server.faults.items() if self.path.endswith(end))
            if not any(fault(self) for fault in list(faults)):
                super().do_GET()

    with Server(site, handler=Faulty) as server:
        server.faults, server.page = {}, f"{server.address}a/b/referee/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def phones(browser, server):
    from browser.player import Player

    contexts, faults = [], []

    def watch(request):
        if not request.url.startswith((server.page, "blob:")):
            faults.append(request.url)

    def make(lang, locale=None):
        context = browser.new_context(**chromium.PHONE, locale=locale or lang)
        context.set_default_timeout(60_000)
        context.on("request", watch)
        context.on("weberror", lambda fault: server.faults or faults.append(fault.error))
        contexts.append(context)
        return Player(context.new_page(), server.page, lang)

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def server(site):
    """A path that ends with a key of `faults` is answered by that function instead."""
    with serving(site) as server:
        yield server


@pytest.fixture
def phone(browser, server):
    """Makes a phone. No script on it may fail, and none may ask another host for anything."""
    with phones(browser, server) as make:
        yield make


@pytest.fixture(scope="module")
def shared_phone(browser, site):
    with serving(site) as server, phones(browser, server) as make:
        player = make("en")
        player.page.set_viewport_size({"width": 375, "height": 553})
        player.visit()
        yield player


@pytest.fixture
def player(shared_phone):
    """A small English phone with nothing saved. A module shares one, as Python is slow to load."""
    shared_phone.follow()
    shared_phone.speak("en")
    shared_phone.page.evaluate("localStorage.clear()")
    shared_phone.follow()
    shared_phone.wait_for_python()
    return shared_phone
