"""The manual reads in a checkout, and the site's search finds what it has."""

import importlib
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PAGES = [page for page in PAGES if "node_modules" not in page.parts]

# The site's own search worker, run as a browser would run it.
SEARCH = """
const fs = require("fs"), vm = require("vm");
const [worker, index, queries] = process.argv.slice(1).map((path) => fs.readFileSync(path, "utf8"));
let handle, answer;
Object.assign(globalThis, {
  self: globalThis,
  addEventListener: (_, listener) => (handle = listener),
  postMessage: (message) => (answer = message),
});
vm.runInThisContext(worker);
(async () => {
  await handle({ data: { type: 0, data: { ...JSON.parse(index), options: { suggest: false } } } });
  const found = [];
  for (const query of JSON.parse(queries)) {
    await handle({ data: { type: 2, data: query } });
    const hits = answer.data.items.flat().filter((hit) => hit.score > 0);
    found.push(hits.sort((a, b) => b.score - a.score).map((hit) => hit.location));
  }
  console.log(JSON.stringify(found));
})();
"""


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """Those that GitHub gives a page: its own, and one made from each heading."""
    text = prose(page)
    titles = re.findall(r"(?m)^#+ (.*?)(?: <a id=.*)?$", text)
    made = (re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles)
    return {*re.findall(r'<a id="(.+?)">', text), *made}


def test_nothing_that_is_generated_is_stale(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs" / "_build")
    refresh = importlib.import_module("refresh")
    files = refresh.fresh()
    assert refresh.stale(files) == [], "run: python docs/_build/refresh.py"
    assert refresh.stale(files | {PAGES[1]: ""}) == [PAGES[1]]


def test_every_link_works_in_a_checkout():
    known = {page: anchors(page) for page in PAGES}
    for page in PAGES:
        assert "{#" not in prose(page), page
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
            target = (page.parent / path).resolve() if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in known[target], (page, path, anchor)


def test_a_rule_is_said_to_differ_only_where_it_does():
    def differing(rule):
        book = (ROOT / "docs" / "en" / "napoleon-jp.md").read_text(encoding="utf-8")
        return re.search(rf'(?s)id="napoleon.{rule}".*?<summary>(.*?)<', book)[1]

    assert differing("yoromeki") == "This differs under napoleon-tw, napoleon-tw-bridge"
    assert "napoleon-jp-joker" in differing("right_jack")  # the joker beats it there
    assert "napoleon-jp-common" not in differing("right_jack")


def build(folder, **environment):
    pytest.importorskip("mkdocs", reason="MkDocs is not installed")
    command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", folder]
    subprocess.run(command, cwd=ROOT, check=True, env=os.environ | environment)
    return folder


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    return build(tmp_path_factory.mktemp("manual"))


def links(site):
    pages = {path: path.read_text(encoding="utf-8") for path in site.rglob("index.html")}
    return [(path, it) for path in pages for it in re.findall(r'href="([^":]*)"', pages[path])]


def test_every_link_of_the_manual_alone_leads_to_a_page_that_was_built(manual):
    for page, link in links(manual):
        assert (page.parent / re.split("[#?]", link)[0]).exists(), (page, link)


def test_a_published_site_knows_its_address_and_links_to_the_referee(tmp_path):
    site = build(tmp_path, SITE_URL="https://example.org/cards/", WITH_REFEREE="true")
    assert "<loc>https://example.org/cards/ja/qk/</loc>" in (site / "sitemap.xml").read_text()
    assert 'href="/cards/assets/site.css"' in (site / "404.html").read_text(encoding="utf-8")
    languages = {link.partition("referee/?lang=")[2] for _, link in links(site)}
    assert languages == {"", "en", "ja", "zh-Hant"}  # and not the "hands" of `#open-hands`


def test_on_a_phone_a_search_result_on_the_same_page_is_scrolled_to(manual, monkeypatch):
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    monkeypatch.syspath_prepend(ROOT / "web")
    chromium, serve = map(importlib.import_module, ["chromium", "serve"])
    if not chromium.PATH:
        pytest.skip("Chromium is not installed")
    with serve.Server(manual) as server, playwright.sync_playwright() as driver:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = chromium.launch(driver).new_context(**chromium.PHONE).new_page()
        page.goto(f"{server.address}ja/napoleon-jp/")
        page.locator("label.md-header__button[for=__search]").tap()
        playwright.expect(page.locator("body")).to_have_attribute("data-md-scrolllock", "")
        page.locator("input.md-search__input").press_sequentially("セイム2")
        page.locator("input.md-search__input").press("End")  # the theme searches on a key
        page.locator('.md-search a[href$="ja/napoleon-jp/#napoleon.same_two"]').tap(timeout=90_000)
        playwright.expect(page.locator("body")).not_to_have_attribute("data-md-scrolllock", "")
        playwright.expect(page.locator('[id="napoleon.same_two"]')).to_be_in_viewport()
        server.shutdown()


def test_the_search_finds_every_heading_rule_and_name(manual, tmp_path):
    if not shutil.which("node"):
        pytest.skip("the site's search needs Node")
    index = manual / "search" / "search_index.json"
    wanted = []
    for section in json.loads(index.read_text(encoding="utf-8"))["docs"]:
        place = section["location"]
        wanted.append((re.sub("<.*?>", "", section["title"]).replace("&amp;", "&"), place))
        if re.fullmatch(r".*/#(napoleon|qk)\.\w+", place):
            wanted.append((place.partition("#")[2], place))
    assert {"セイム2", "ラマヌジャン革命", "napoleon.mighty", "resolve_trick"} <= dict(
        wanted
    ).keys()

    (tmp_path / "queries.json").write_text(json.dumps([query for query, _ in wanted]))
    [worker] = manual.glob("assets/javascripts/workers/search.*.js")
    command = ["node", "--eval", SEARCH, worker, index, tmp_path / "queries.json"]
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    # A plain word such as "Rules" is on every page. Anything else must be near the top.
    missed = [
        (query, place)
        for (query, place), hits in zip(wanted, found, strict=True)
        if place not in (hits if re.fullmatch(r"[A-Za-z ]+|trickrules.*", query) else hits[:25])
    ]
    assert not missed, str(missed)
