"""What the page needs before Python has loaded. Its build asks for this, once a language."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from random import Random

from trickrules.bots import heuristic
from trickrules.catalog import PRESETS, named
from trickrules.core.i18n import Translator, catalogue
from trickrules.disputes.questions import QUESTIONS
from trickrules.disputes.wording import title
from trickrules.records.api import write_record
from trickrules.records.toml.house_rules import load_rules
from trickrules.referee import table_rules
from trickrules.referee.fields import Data

_PAGE = "referee.page."


def start(lang: str, tables: Iterable[Path]) -> Data:
    tr, words = Translator(lang), catalogue(lang, "referee")
    presets = {
        name: {
            "game": rules.game,
            "title": title(rules, tr),
            "about": tr(f"{rules.game}.preset.{name}.about"),
            "like": name,
        }
        for name, rules in PRESETS.items()
    }
    own = {key.removeprefix(_PAGE): words[key] for key in words if key.startswith(_PAGE)}
    defaults = {"napoleon": tr("disputes.own_game"), "qk": "qk"}
    offers = (_table(path, tr) for path in tables if load_rules(path) not in PRESETS.values())
    return {
        "words": own | {"changed": tr("disputes.changed_title", title="{title}")},
        "defaults": {game: {"preset": name} for game, name in defaults.items()},
        "questions": {name: question.game for name, question in QUESTIONS.items()},
        "presets": presets,
        "forms": {name: table_rules.forms(named(name), tr) for name in PRESETS},
        "tables": sorted(offers, key=lambda offer: offer["title"]),
        "samples": {game: _sample(name) for game, name in defaults.items()},
    }


def _table(path: Path, tr: Translator) -> Data:
    """Its file begins with comments, in English: what it is, `Source:`, and what still differs."""
    rules, lines = load_rules(path), path.read_text(encoding="utf-8").splitlines()
    about = " ".join(it.lstrip("# ") for it in takewhile(lambda it: it.startswith("#"), lines))
    if tr.lang == "en":
        about = re.sub(" (?=Source:|Still differs:)", "\n", about)
    else:
        source = re.search(r"[\w.-]+\.[a-z]{2,}/[^\s,;()]*|[\w-]+\.(com|org|net|jp)\b", about)
        about = tr("referee.table.about", source=source[0] if source else path.name)
    name = tr(f"referee.table.{rules.game}", name=path.stem, n=rules.players)
    return {"title": name, "about": about, "rules": table_rules.written(rules)}


def _sample(preset: str) -> str:
    """The record of a game between bots, for a reader who has none to paste."""
    rules, rng = PRESETS[preset], Random(1)
    state = rules.deal(seed=3)
    while not state.is_over:
        state = state.apply(heuristic(state.view(state.to_act), rng))
    return write_record(state, format="sufu" if rules.game == "qk" else "toml")
