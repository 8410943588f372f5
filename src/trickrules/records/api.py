"""The public functions. Each imports its format when called, to keep `import trickrules` light."""

from __future__ import annotations

import os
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
from trickrules.records.text import check_action_count, check_size


def load_rules(path: str | os.PathLike[str], *, extensions: Iterable[OwnRule] = ()) -> GameRules:
    """The rules in a house-rules file: TOML with a `preset`, and the options that differ."""
    from trickrules.records import house_rules

    return house_rules.load_rules(path, extensions=extensions)


def read_record(
    text: str | bytes, *, rules: GameRules | None = None, extensions: Iterable[OwnRule] = ()
) -> Record:
    """Replay a TOML record or a 数譜. A fault is a `RecordError` with its line.

    Args:
        text: The record. Bytes may be UTF-8, UTF-16 or Shift_JIS.
        rules: Rules to read it under, instead of its own. A 数譜's own are `qk-online` (`qk` if
            it has a discard), with its number of players and its hand size.
        extensions: Your own powers, scorings and prime filters that the record names.
    """
    from trickrules.records import reading

    if not isinstance(rules, napoleon.Rules | qk.Rules | None):
        raise RecordError(f"rules must be rules, such as preset('qk'), not {quoted(rules)}.")
    return reading.read(text, RulesChoice(rules), own_rules(extensions))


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
