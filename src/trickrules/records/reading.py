"""Telling the kinds of record apart."""

from __future__ import annotations

import re

from trickrules.core.errors import RecordError
from trickrules.core.game import GameState
from trickrules.core.messages import say
from trickrules.core.own_rule import OwnRule
from trickrules.records import sufu_reading, toml_record
from trickrules.records.record import Record, RulesChoice
from trickrules.records.text import decoded
from trickrules.records.toml_text import RECORD_KEYS, has_keys


def read(data: str | bytes, choice: RulesChoice, own: list[OwnRule]) -> Record:
    text = decoded(data)
    if re.match(r'\s*\{\s*"', text):
        from trickrules.records.json_reading import loads  # cattrs is slow to import

        state = loads(text, extensions=own)
        if not isinstance(state, GameState):
            raise RecordError(say("records.json.not_a_game"), path="$.type")
        text = toml_record.write(state, None, ())
    if has_keys(text, (*RECORD_KEYS, "preset")):
        return toml_record.read(text, choice, own)
    return sufu_reading.read(text, choice)
