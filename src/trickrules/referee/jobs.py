"""All that the page asks, as JSON in and JSON out. `web/types/` has the shapes."""

from __future__ import annotations

import base64
import functools
import json
import traceback
from collections.abc import Callable
from typing import Any

from trickrules.catalog import AnyRules
from trickrules.core.errors import RecordError, RulesError, TrickrulesError
from trickrules.core.i18n import Translator
from trickrules.disputes.wording import title
from trickrules.pictures import replay_page
from trickrules.records.reading import each
from trickrules.records.record import Record, RulesChoice, notes, remark_note
from trickrules.records.text import decoded
from trickrules.referee import ask, pad, play, table_rules
from trickrules.referee.fields import Data


class PageTranslator(Translator):
    """Words the library's messages for a player, who has never seen an option's name."""

    def __call__(self, key: str, /, **facts: object) -> str:
        # English messages quote what a file would say, and may bring the label as well.
        labels = {it.replace(".label", ".en"): facts[it] for it in facts if it.endswith(".label")}
        return super().__call__(key, **labels | facts)

    def option_name(self, game: str, name: str) -> str:
        return self("referee.error.option", label=self(f"{game}.option.{name}.label"))

    def _entry(self, key: str) -> Any:
        return super()._entry(own if self.has(own := f"referee.instead.{key}") else key)


def _explained(error: TrickrulesError, tr: Translator) -> str:
    return type(tr)(tr.lang, error.names).render(error.as_message())


def text_of(tr: Translator, *, file: str, encoding: str | None = None) -> Data:
    """Decode a file. If it is in another encoding the text is `None`, and the page asks which."""
    try:
        return {"text": decoded(base64.b64decode(file), encoding)}
    except RecordError as error:
        if error.line is None:
            raise
        return {"text": None}


def games(tr: Translator, *, text: str, rules: AnyRules | None) -> Data:
    found = _read(text, rules)
    return {"games": [_listed(game, place + 1, tr) for place, game in enumerate(found)]}


def page(tr: Translator, *, text: str, rules: AnyRules | None, number: int, base: str) -> Data:
    game = _read(text, rules)[number]
    if isinstance(game, RecordError):
        raise game
    return {"page": replay_page(game, lang=tr.lang, base=base)}


@functools.lru_cache(maxsize=1)
def _read(text: str, rules: AnyRules | None) -> tuple[Record | RecordError, ...]:
    return tuple(each(text, RulesChoice(rules), []))


def _listed(game: Record | RecordError, number: int, tr: Translator) -> Data:
    heading = tr("referee.replay.game", n=number)
    if isinstance(game, RecordError):
        cause = _explained(game, tr)
        return {"title": heading, "notes": [cause], "is_sound": False, "line": game.line}
    state, named = game.state, PageTranslator(tr.lang, game.names)
    players = game.names and tr.listing(game.names)
    checked = tr("referee.replay.checked", n=len(state.actions), rules=title(state.rules, tr))
    return {
        "title": tr("core.sheet.line", label=heading, value=players) if players else heading,
        "notes": [checked, *map(named.render, notes(game) + remark_note(game))],
        "is_sound": True,
    }


_JOBS: dict[str, Callable[..., Data]] = {
    "rules": table_rules.described,
    "open_rules": table_rules.opened,
    "ask": ask.answer,
    "lead": ask.lead,
    "decode": text_of,
    "games": games,
    "replay": page,
    **pad.JOBS,
    **play.JOBS,
}


def respond(request: str) -> str:
    """Answer a request. Whatever a player can cause is an `error` in the page's language."""
    given: dict[str, Any] = json.loads(request)
    job, lang = _JOBS[given.pop("job")], given.pop("lang")
    # Whoever mends a rules file needs the names that the file uses.
    tr = Translator(lang) if job is table_rules.opened else PageTranslator(lang)
    try:
        if given.get("rules"):
            given["rules"] = table_rules.read(given["rules"])
        reply = job(tr, **given)
    except TrickrulesError as error:
        options = error.options if isinstance(error, RulesError) else ()
        reply = {"error": _explained(error, tr), "options": options}
        reply["line"] = error.line if isinstance(error, RecordError) else None
    except Exception as error:
        # The address keeps the question, so a page that stopped here would stop at every reload.
        traceback.print_exc()
        reply = {"error": tr("referee.error.fault", cause=type(error).__name__), "options": ()}
    return json.dumps(reply)
