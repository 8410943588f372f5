"""The games in a pasted text, and the replay page of each."""

from __future__ import annotations

import base64
import functools

from trickrules.catalog import AnyRules
from trickrules.core.errors import RecordError
from trickrules.core.voice import Voice
from trickrules.disputes.wording import title
from trickrules.pictures import replay_page
from trickrules.records.reading import each
from trickrules.records.record import Record, RulesChoice, notes, remark_note
from trickrules.records.text import decoded
from trickrules.referee.fields import Data


def text_of(voice: Voice, *, file: str) -> Data:
    return {"text": decoded(base64.b64decode(file))}


def games(voice: Voice, *, text: str, rules: AnyRules | None) -> Data:
    found = _read(text, rules)
    return {"games": [_listed(game, place + 1, voice) for place, game in enumerate(found)]}


def page(voice: Voice, *, text: str, rules: AnyRules | None, number: int, base: str) -> Data:
    game = _read(text, rules)[number]
    if isinstance(game, RecordError):
        raise game
    return {"page": replay_page(game, lang=voice.lang, base=base)}


@functools.lru_cache(maxsize=1)
def _read(text: str, rules: AnyRules | None) -> tuple[Record | RecordError, ...]:
    return tuple(each(text, RulesChoice(rules), []))


def _listed(game: Record | RecordError, number: int, voice: Voice) -> Data:
    heading = voice("referee.replay.game", n=number)
    if isinstance(game, RecordError):
        return {"title": heading, "notes": [game.explain(voice.lang)], "is_sound": False}
    state, named = game.state, Voice(voice.lang, game.names)
    players = game.names and voice.listing(game.names)
    checked = voice("referee.replay.checked", n=len(state.actions), rules=title(state.rules, voice))
    return {
        "title": voice("core.sheet.line", label=heading, value=players) if players else heading,
        "notes": [checked, *map(named.told, notes(game) + remark_note(game))],
        "is_sound": True,
    }
