"""The manual reads in a checkout, and the site's search finds what it has."""

import importlib
import json
import re
import shutil
import subprocess
import sys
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
        assert not re.search(r"\{#|^:::", prose(page), re.MULTILINE), page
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


def test_the_search_finds_every_heading_rule_and_name(tmp_path):
    pytest.importorskip("mkdocs", reason="MkDocs is not installed")
    if not shutil.which("node"):
        pytest.skip("the site's search needs Node")
    build = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    index = tmp_path / "search" / "search_index.json"
    wanted = []
    for section in json.loads(index.read_text(encoding="utf-8"))["docs"]:
        place = section["location"]
        wanted.append((re.sub("<.*?>", "", section["title"]).replace("&amp;", "&"), place))
        if re.fullmatch(r".*/#(napoleon|qk)\.\w+", place):
            wanted.append((place.partition("#")[2], place))
    assert {"セイム2", "ラマヌジャン革命", "napoleon.mighty", "State.apply"} <= dict(wanted).keys()

    (tmp_path / "queries.json").write_text(json.dumps([query for query, _ in wanted]))
    [worker] = tmp_path.glob("assets/javascripts/workers/search.*.js")
    command = ["node", "--eval", SEARCH, worker, index, tmp_path / "queries.json"]
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    # A plain word such as "Rules" is on every page. Anything else must be near the top.
    missed = [
        (query, place)
        for (query, place), hits in zip(wanted, found, strict=True)
        if place not in (hits if re.fullmatch(r"[A-Za-z ]+|trickrules.*", query) else hits[:25])
    ]
    assert not missed, str(missed)
