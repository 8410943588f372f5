"""The public functions. Each imports its format when called, to keep `import trickrules` light."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from typing import Literal

from trickrules import napoleon, qk
from trickrules.core.errors import RecordError
from trickrules.core.game import GameRules, GameState
from trickrules.core.messages import say
from trickrules.core.options import own_rules
from trickrules.core.own_rule import OwnRule
from trickrules.core.text import is_whole, items, keyword, quoted
from trickrules.records.record import Comments, Record, RulesChoice
from trickrules.records.text import check_action_count, check_remark_count, check_size


def load_rules(
    path: str | os.PathLike[str], *, extensions: Iterable[OwnRule] = (), encoding: str | None = None
) -> GameRules:
    """The rules in a house-rules file: TOML with a `preset`, and the options that differ.

    `extensions` and `encoding` are as for `read_record`.
    """
    from trickrules.records import house_rules

    return house_rules.read_rules(house_rules.read_file(path), extensions, encoding)


def read_record(
    text: str | bytes,
    *,
    rules: GameRules | None = None,
    extensions: Iterable[OwnRule] = (),
    encoding: str | None = None,
) -> Record:
    """Replay a TOML record or a 数譜. A fault, or a second game, is a `RecordError` with its line.

    Args:
        text: The record, or a whole post that has it.
        rules: Rules to read it under, instead of its own. A 数譜's own are `qk-online` (`qk` if
            it has a discard), with its number of players and its hand size.
        extensions: Your own powers, scorings and prime filters that the record names.
        encoding: That of bytes. Without it, they may be UTF-8 or UTF-16, or else Shift_JIS or
            Big5 where that is beyond doubt.
    """
    from trickrules.records import reading

    return reading.read(text, _choice(rules), own_rules(extensions), encoding)


def read_records(
    text: str | bytes,
    *,
    rules: GameRules | None = None,
    extensions: Iterable[OwnRule] = (),
    encoding: str | None = None,
) -> tuple[Record, ...]:
    """A record for each game in a text, such as a post about a match. See `read_record`."""
    from trickrules.records import reading

    records = []
    for game in reading.each(text, _choice(rules), own_rules(extensions), encoding):
        if isinstance(game, RecordError):
            raise game
        records.append(game)
    return tuple(records)


def _choice(rules: object) -> RulesChoice:
    if not isinstance(rules, napoleon.Rules | qk.Rules | None):
        raise RecordError(f"rules must be rules, such as preset('qk'), not {quoted(rules)}.")
    return RulesChoice(rules)


def write_record(
    state: GameState,
    *,
    format: Literal["toml", "sufu"] = "toml",
    names: Sequence[str] | None = None,
    comments: Iterable[tuple[int, str]] = (),
) -> str:
    """A game, finished or not, as a record for people.

    Args:
        state: The game.
        format: `toml` for any game, or `sufu` (数譜) for QK. A 数譜 has no place for the rules
            or for the undrawn deck, and its first player reads back as seat 0.
        names: A name for each seat.
        comments: `(n, text)` pairs: remarks to stand after the first `n` actions.
    """
    from trickrules.records import sufu_writing, toml_record

    if not isinstance(state, GameState):
        raise RecordError(f"Expected the state of a game, not {quoted(state)}.")
    check_action_count(len(state.actions))
    labels, remarks = _names(names, state.rules.players), _comments(comments, len(state.actions))
    check_remark_count(sum(len(text.splitlines()) or 1 for _, text in remarks))
    for text in (*(labels or ()), *(text for _, text in remarks)):
        if re.search("[\ud800-\udfff]", text):  # half of a character, which no file can hold
            raise RecordError(say("records.write.text", text=quoted(text)))
    kind = keyword(format) if isinstance(format, str) else None
    if kind == "toml":
        text = toml_record.write(state, labels, remarks)
    elif kind not in ("sufu", "数譜"):
        raise RecordError(say("records.write.format", name=quoted(format)))
    elif isinstance(state, qk.State):
        text = sufu_writing.write(state, labels, remarks)
    else:
        raise RecordError(say("records.write.only_qk"))
    check_size(text)
    return text


def _names(names: object, players: int) -> list[str] | None:
    if names is None:
        return None
    given = items("a list of names", names)
    if len(given) != players or not all(isinstance(name, str) for name in given):
        raise RecordError(say("records.toml.names", players=players, names=quoted(given)))
    return list(map(str, given))


def _comments(comments: object, actions: int) -> Comments:
    checked = []
    for comment in items("a list of (n, text) pairs", comments):
        match comment:
            case (number, str(text)) if is_whole(number) and 0 <= number <= actions:
                checked.append((int(number), text))
            case _:
                raise RecordError(
                    f"A comment is (n, text), with n from 0 to {actions}: {quoted(comment)}."
                )
    return tuple(checked)
