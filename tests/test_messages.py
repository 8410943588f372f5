"""Every message is there in every language, and every option and preset has words."""

import re
import string
from importlib import resources

import pytest

import trickrules
from trickrules import napoleon, qk
from trickrules.core.messages import LANGUAGES, Voice, catalogue

LOCALES = resources.files("trickrules.core") / "locales"
PARTS = sorted(
    {file.name.removesuffix(".toml") for lang in LANGUAGES for file in (LOCALES / lang).iterdir()}
)
STYLES = {"", "seat", "place", "cards", "bid", "word"}
GAMES = {"napoleon": napoleon.Rules, "qk": qk.Rules}


def placeholders(entry):
    forms = [entry] if isinstance(entry, str) else entry
    parsed = (piece for form in forms for piece in string.Formatter().parse(form))
    return {(name, style) for _, name, style, _ in parsed if name is not None}


def test_each_language_has_a_folder():
    assert {folder.name for folder in LOCALES.iterdir() if folder.is_dir()} == set(LANGUAGES)


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_a_translation_has_the_english_keys_and_placeholders(lang, part):
    english, translated = catalogue("en", part), catalogue(lang, part)
    assert translated.keys() == english.keys()
    assert {key: placeholders(entry) for key, entry in translated.items()} == {
        key: placeholders(entry) for key, entry in english.items()
    }


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_message_can_be_filled_in(lang, part):
    messages = catalogue(lang, part)
    for key, entry in messages.items():
        assert entry or key == "core.between_sentences", key
        assert isinstance(entry, str) or (".count." in key and len(entry) == 2), key
        for name, style in placeholders(entry):
            assert name.isidentifier(), key
            assert style in STYLES or f"{part}.count.{style}" in messages, key


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_no_rule_or_event_is_left_in_english(lang, game):
    for key, entry in catalogue(lang, game).items():
        if key.split(".")[1] in ("rule", "event", "action", "preset"):
            assert not entry.isascii(), key


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_option_and_value_has_words(lang, game):
    voice = Voice(lang)
    for name, kind in GAMES[game]._kinds().items():
        assert voice(f"{game}.option.{name}.label")
        assert voice(f"{game}.option.{name}.help")
        values = [str(choice) for choice in kind.choices() if re.fullmatch("[a-z_]+", str(choice))]
        values += ["unset"] if kind.allowed().endswith("unset") else []
        for value in values:
            keys = f"{game}.option.{name}.values.{value}", f"{game}.word.{value}"
            assert any(map(voice.has, keys)), keys


@pytest.mark.parametrize("game", GAMES)
def test_no_words_are_left_for_an_option_that_is_gone(game):
    named = {key.split(".")[2] for key in catalogue("en", game) if key.split(".")[1] == "option"}
    assert named == set(GAMES[game]._kinds())


@pytest.mark.parametrize("name", trickrules.PRESETS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_preset_has_words_and_a_sheet(lang, name):
    rules, voice = trickrules.preset(name), Voice(lang)
    assert voice(f"{rules._game}.preset.{name}.about")
    sheet = rules.describe(lang)
    assert sheet.startswith(voice(f"{rules._game}.preset.{name}.title"))
    assert "_" not in sheet
    assert "None" not in sheet
