"""Every message is there in every language, and every option and preset has words."""

import ast
import re
import string
from importlib import resources
from pathlib import Path

import pytest

import trickrules
from trickrules import napoleon, qk
from trickrules.core.i18n import LANGUAGES, Translator, catalogue

LOCALES = resources.files("trickrules.core") / "locales"
PARTS = sorted({part.name for lang in LANGUAGES for part in (LOCALES / lang).iterdir()})
STYLES = {"", "seat", "place", "cards", "row", "bid", "option", "word"}
GAMES = {"napoleon": napoleon.Rules(), "qk": qk.Rules()}


def forms(entry):
    return [entry] if isinstance(entry, str) else entry


def placeholders(entry):
    parsed = (piece for form in forms(entry) for piece in string.Formatter().parse(form))
    return {(name, style) for _, name, style, _ in parsed if name is not None}


def test_each_language_has_a_folder():
    assert {folder.name for folder in LOCALES.iterdir() if folder.is_dir()} == set(LANGUAGES)


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_a_translation_has_the_english_keys_and_placeholders(lang, part):
    english, translated = catalogue("en", part), catalogue(lang, part)
    assert translated.keys() == english.keys()
    for key, entry in translated.items():
        ours, theirs = placeholders(english[key]), placeholders(entry)
        if ".error." in key:  # English quotes notation, where others say the card or the word
            ours, theirs = set(dict(ours)), set(dict(theirs))
            theirs |= {"card"} if key == "napoleon.error.no_jokers" else set()
        assert theirs == ours, key


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_message_can_be_filled_in(lang, part):
    messages = catalogue(lang, part)
    for key, entry in messages.items():
        assert entry or ".between_" in key, key
        assert isinstance(entry, str) or ".count." not in key or len(entry) == 2, key
        for name, style in placeholders(entry):
            assert name.isidentifier(), key
            assert style in STYLES or f"{part}.count.{style}" in messages, key


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_no_rule_or_event_is_left_in_english(lang, game):
    for key, entry in catalogue(lang, game).items():
        if key.split(".")[1] in ("rule", "event", "action", "preset", "error"):
            assert not any(form.isascii() for form in forms(entry)), key


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_an_option_is_named_only_in_brackets_after_its_label(lang, part):
    names = {name for rules in GAMES.values() for name in rules.settings.types}
    for key, entry in catalogue(lang, part).items():
        words = re.sub(r"\{.*?\}|（[a-z_]+）|--[a-z]+", "", " ".join(forms(entry)))
        assert names.isdisjoint(re.findall("[a-z_]+", words)), key


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_option_and_value_has_words(lang, game):
    tr = Translator(lang)
    for name, kind in GAMES[game].settings.types.items():
        assert tr(f"{game}.option.{name}.label")
        assert tr(f"{game}.option.{name}.help")
        values = [it for it in kind.choices() if isinstance(it, str) and it.islower()]
        values += ["unset"] if None in kind.offered() else []
        for value in values:
            keys = f"{game}.option.{name}.values.{value}", f"{game}.word.{value}"
            assert any(map(tr.has, keys)), keys


@pytest.mark.parametrize("game", GAMES)
def test_no_words_are_left_for_an_option_that_is_gone(game):
    named = {key.split(".")[2] for key in catalogue("en", game) if key.split(".")[1] == "option"}
    assert named == set(GAMES[game].settings.types)


@pytest.mark.parametrize("name", trickrules.PRESETS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_preset_has_words_and_a_sheet(lang, name):
    rules, tr = trickrules.preset(name), Translator(lang)
    assert tr(f"{rules.game}.preset.{name}.about")
    sheet = rules.describe(lang)
    assert sheet.startswith(tr(f"{rules.game}.preset.{name}.title"))
    assert "_" not in sheet
    assert "None" not in sheet


def sayings():
    """Each `say("key", ...)` in the source that spells out its key and its facts."""
    for path in Path(trickrules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "say":
                key, facts = getattr(node.args[0], "value", None), {it.arg for it in node.keywords}
                if key and isinstance(key, str) and None not in facts:
                    yield key, facts


def test_each_message_is_given_the_facts_that_it_mentions():
    shared = {"play", "number", "read", "penalty"}  # a QK ruling adds these
    found = list(sayings())
    assert len(found) > 150
    for key, facts in found:
        wanted = {name for name, _ in placeholders(catalogue("en", key.split(".")[0])[key])}
        assert wanted <= facts | (shared if re.match(r"qk\.(rule|factors)", key) else set()), key
