"""What the page needs before Python has loaded. Its build asks for this, once a language."""

from __future__ import annotations

from trickrules.bots.practice import bots_game
from trickrules.catalog import PRESETS, named, tables
from trickrules.core.i18n import Translator, catalogue
from trickrules.disputes.questions import QUESTIONS
from trickrules.records.api import write_record
from trickrules.referee import table_rules
from trickrules.referee.fields import Data

_PAGE = "referee.page."


def start(lang: str) -> Data:
    tr, words = Translator(lang), catalogue(lang, "referee")
    presets = {
        name: {
            "game": rules.game,
            "title": tr(f"{rules.game}.preset.{name}.title"),
            "about": tr(f"{rules.game}.preset.{name}.about"),
            "like": rules.settings.nearest_preset[0],
        }
        for name, rules in {**PRESETS, **tables()}.items()
    }
    own = {key.removeprefix(_PAGE): words[key] for key in words if key.startswith(_PAGE)}
    defaults = {"napoleon": tr("disputes.own_game"), "qk": "qk"}
    return {
        "words": own | {"changed": tr("disputes.changed_title", title="{title}")},
        "defaults": {game: {"preset": name} for game, name in defaults.items()},
        "questions": {name: question.game for name, question in QUESTIONS.items()},
        "presets": presets,
        "forms": {name: table_rules.forms(named(name), tr) for name in PRESETS},
        "samples": {game: _sample(name, lang) for game, name in defaults.items()},
    }


def _sample(preset: str, lang: str) -> str:
    """Write the record of a game between bots, for a reader who has none to paste."""
    rules = PRESETS[preset]
    state = bots_game(rules, seed=3)
    return write_record(state, format="sufu" if rules.game == "qk" else "sheet", lang=lang)
