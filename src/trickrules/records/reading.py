"""Telling the kinds of record apart."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trickrules.core.errors import RecordError
from trickrules.core.game import GameState
from trickrules.core.i18n import say
from trickrules.core.option_types import OwnRule
from trickrules.records.record import Record, RulesChoice
from trickrules.records.sufu import replay
from trickrules.records.text import decoded
from trickrules.records.toml import games
from trickrules.records.toml.document import RECORD_KEYS, has_keys

_MATCH = re.compile(r'(?m)^[ \t]*+\[match\]|\A\s*+\{[^{]{0,200}"type":\s*"\w+\.match"')


def read(
    data: str | bytes, choice: RulesChoice, own: list[OwnRule], encoding: str | None = None
) -> Record:
    """The one game of a text."""
    text = decoded(data, encoding)
    return _as_toml(text, choice, own) or replay.read(text, choice)


def each(
    data: str | bytes, choice: RulesChoice, own: list[OwnRule], encoding: str | None = None
) -> Iterator[Record | RecordError]:
    """Every game of a text, or its fault. One bad game does not hide the others."""
    try:
        text = decoded(data, encoding)
        record = _as_toml(text, choice, own)
        yield from [record] if record else replay.each(text, choice)
    except RecordError as fault:
        yield fault


def is_a_match(text: str) -> bool:
    """Whether a text is the record of a `Match`, in TOML or JSON, and not of single games."""
    return _MATCH.search(text) is not None


def _as_toml(text: str, choice: RulesChoice, own: list[OwnRule]) -> Record | None:
    if found := _MATCH.search(text):
        raise RecordError(say("records.toml.match"), line=text.count("\n", 0, found.start()) + 1)
    if re.match(r'\s*\{\s*"', text):
        from trickrules.records.json.reading import loads  # cattrs is slow to import

        state = loads(text, extensions=own)
        if not isinstance(state, GameState):
            raise RecordError(say("records.json.not_a_game"), path="$.type")
        return games.under_choice(state, choice)
    is_toml = has_keys(text, (*RECORD_KEYS, "preset"))
    return games.read(text, choice, own) if is_toml else None
