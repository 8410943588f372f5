"""The rule book has every rule, and its worked examples are what the library says."""

import importlib
import re
from pathlib import Path

import pytest

import trickrules
from trickrules.core.i18n import LANGUAGES, catalogue

DOCS = Path(__file__).parents[1] / "docs"
BOOKS = sorted(
    f"{lang}/{page.name}" for lang in LANGUAGES for page in (DOCS / lang).glob("[!i]*.md")
)


def rule_ids(game):
    keys = (key.split(".") for key in catalogue("en", game))
    return {f"{game}.{key[2]}" for key in keys if key[1] == "rule"}


def source(page):
    """A page as it was written, without what is generated into it."""
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.sub(r"(?ms)(^<!-- generated: [^\n]*).*?^<!-- end -->", r"\1", text)


def anchors(page):
    return re.findall(r'^#+ .*<a id="(\S+)"></a>$', source(page), re.MULTILINE)


def sections(page):
    _, *pieces = re.split(r'<a id="(\S+)"></a>$', source(page), flags=re.MULTILINE)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


@pytest.fixture
def expanded(monkeypatch):
    monkeypatch.syspath_prepend(DOCS / "_build")
    placeholders = importlib.import_module("placeholders")
    return lambda text, path: placeholders.expanded(text, placeholders.Page(path))


def test_the_books():
    assert BOOKS == [
        "en/napoleon-jp.md",
        "en/napoleon-tw.md",
        "en/qk.md",
        "ja/napoleon-jp.md",
        "ja/qk.md",
        "zh-Hant/napoleon-tw.md",
    ]


@pytest.mark.parametrize("page", BOOKS)
def test_every_rule_has_one_anchor(page):
    found = anchors(page)
    assert len(found) == len(set(found))
    assert rule_ids(trickrules.preset(Path(page).stem).game) <= set(found)


@pytest.mark.parametrize("game", ["napoleon", "qk"])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_ruling_links_to_its_anchor(lang, game):
    for rule in [*rule_ids(game), f"{game}.custom.my_rule"]:
        ruling = trickrules.Ruling(rule=rule, verdict=trickrules.Verdict.LEGAL, why=())
        page, anchor = ruling.link(lang).split("/#")
        assert rule.startswith(anchor)
        assert anchor in anchors(f"{page}.md")
        assert page.startswith(lang) or (lang, page) == ("zh-Hant", "en/qk")


@pytest.mark.parametrize("page", [page for page in BOOKS if not page.startswith("en/")])
def test_a_translation_has_the_same_sections_examples_and_readings(page):
    def outline(page):
        return [
            (anchor, text.count("†"), re.findall(r"<!-- generated: (?!hand).*", text))
            for anchor, text in sections(page).items()
        ]

    assert outline(page) == outline(f"en/{Path(page).name}")


def test_an_example_with_another_answer_stops_the_build(expanded):
    line = '<!-- generated: trick "5C AS QH JH 3C" trump=H expect=AS -->'
    with pytest.raises(ValueError, match=r"en/napoleon-jp\.md.*the library says.*QH"):
        expanded(line, "en/napoleon-jp.md")


def test_a_placeholder_in_a_code_block_is_left_alone(expanded):
    text = "```\n<!-- generated: commands -->\n```"
    assert expanded(text, "architecture.md") == text
