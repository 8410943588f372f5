"""Loading JSON that may come from a stranger.

Whatever is loaded is written out again and compared with what was given, so a value of the wrong
type, a missing or extra key and a tampered tally are all caught in one place.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from random import Random
from typing import Any, NoReturn

from attrs import frozen

from trickrules.core.dealing import checked_seat
from trickrules.core.errors import RecordError
from trickrules.core.game import GameRules, GameState, GameView, optional_seat
from trickrules.core.options import own_rules
from trickrules.core.own_rule import OwnRule
from trickrules.core.ruling import Decision
from trickrules.core.text import did_you_mean, quoted
from trickrules.records.json_values import (
    DECISIONS,
    GAMES,
    check_decision,
    converter,
    structured,
)
from trickrules.records.json_writing import as_data, count_actions, rules_data
from trickrules.records.record import located
from trickrules.records.text import check_action_count, check_format, decoded, short_action

_TYPES = [
    *(f"{game}.{kind}" for game in GAMES for kind in ("rules", "state", "view", "action", "event")),
    *DECISIONS,
]
# In a view these are worked out again and not compared, so that a later release may improve them.
_GROUNDS = ("rule", "options", "is_reading", "why")


@frozen
class _StoredGame:
    hands: list[list[str]]
    rest: list[str]
    first: int
    actions: list[str]


def loads(text: str | bytes, *, extensions: Iterable[OwnRule] = ()) -> Any:
    own = own_rules(extensions)
    data = _parsed(decoded(text))
    with located(path="$.format"):
        check_format(data.get("format"))
    if (name := data.get("type")) not in _TYPES:
        hint = did_you_mean(name if isinstance(name, str) else "", _TYPES)
        raise RecordError(f"There is no type {quoted(name)}. {hint}", path="$.type")
    game, _, kind = name.partition(".")

    if kind == "action":  # a client need send only the text
        action = structured(data, GAMES[game].Action, "$")
        _compare(as_data(action) | data | {"text": str(action)}, as_data(action), "$")
        return action
    if kind == "state":
        return _state(data, _rules(data, game, own))
    if kind == "rules":
        thing: Any = _rules(data, game, own)
    elif kind == "view":
        thing = _view(data, _rules(data, game, own))
    else:
        thing = structured(data, DECISIONS.get(name) or GAMES[game].Event, "$")
        for part in (thing, getattr(thing, "trick", None), getattr(thing, "result", None)):
            if isinstance(part, Decision):
                with located(path="$"):
                    check_decision(part, game)
    _compare(data, as_data(thing), "$", ignored=_GROUNDS if kind == "view" else ())
    return thing


def _parsed(text: str) -> dict[str, Any]:
    def refuse(constant: str) -> NoReturn:
        raise RecordError(f"{constant} is not a JSON number.", path="$")

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(table := dict(pairs)) < len(pairs):
            raise RecordError(f"A key is given twice, beside {quoted(pairs[0][0])}.", path="$")
        return table

    try:
        data = json.loads(text, parse_constant=refuse, object_pairs_hook=unique)
    except RecordError:
        raise
    except json.JSONDecodeError as error:
        cause = f"This is not whole JSON: {error.msg.removesuffix(' at')}, at column {error.colno}."
        raise RecordError(cause, line=error.lineno, path="$") from None
    except RecursionError:
        raise RecordError("The JSON is nested too deeply.", path="$") from None
    except ValueError:
        raise RecordError("The JSON has a number with too many digits.", path="$") from None
    if not isinstance(data, dict):
        raise RecordError(
            f"Expected an object with a format and a type, not {quoted(data)}.", path="$"
        )
    return data


def _rules(data: dict[str, Any], game: str, own: list[OwnRule]) -> GameRules:
    options, default = data.get("rules"), GAMES[game].Rules()
    if not isinstance(options, dict):
        raise RecordError("Expected an object with every option.", path="$.rules")
    with located(path="$.rules"):
        rules: GameRules = default._replaced(options, own)
    _compare(options, rules_data(rules), "$.rules")
    return rules


def _state(data: dict[str, Any], rules: GameRules) -> GameState:
    if isinstance(actions := data.get("actions"), list):
        check_action_count(len(actions), path="$.actions")
    stored = structured(data, _StoredGame, "$")
    envelope = {key: data[key] for key in ("format", "type", "rules")}
    _compare(data, envelope | converter().unstructure(stored), "$")
    for index, text in enumerate(stored.actions):
        with located(path=f"$.actions[{index}]"):
            short_action(text)
    with located(path="$.first"):
        optional_seat(stored.first, rules.players)
    with located(path="$.hands"):
        state = rules.start(stored.hands, stored.rest, first=stored.first)
    if len(state._deal.rest) != len(stored.rest):
        raise RecordError("Some cards of the pack are missing.", path="$.rest")
    for index, text in enumerate(stored.actions):
        with located(path=f"$.actions[{index}]"):
            state = state.apply(text)
    return state


def _view(data: dict[str, Any], rules: GameRules) -> GameView:
    game = GAMES[rules._game]
    with located(path="$.seat"):
        seat = optional_seat(data.get("seat"), rules.players)
    with located(path="$.first"):
        first = checked_seat("first", data.get("first"), rules.players)
    if not isinstance(told := data.get("events"), list):
        raise RecordError("Expected a list of events.", path="$.events")
    check_action_count(count_actions(told), path="$.events")
    events = [structured(event, game.Event, f"$.events[{at}]") for at, event in enumerate(told)]
    with located(path="$.events", in_play=True):
        # The events are possible only if some deal leads to them by legal actions.
        fitting: GameState = game.View._from_events(rules, seat, first, events).sample(Random(0))
        return fitting._retold(*fitting._story()).view(seat)


def _compare(given: Any, right: Any, path: str, ignored: tuple[str, ...] = ()) -> None:
    if isinstance(given, dict) and isinstance(right, dict):
        for key in given.keys() ^ right.keys():
            if key != "explanation":
                cause = "is missing" if key in right else "does not belong here"
                raise RecordError(f"{quoted(key)} {cause}.", path=path)
        for key in right:
            if key not in ignored:
                _compare(given[key], right[key], f"{path}.{key}", ignored)
    elif isinstance(given, list) and isinstance(right, list):
        for index, (item, right_item) in enumerate(zip(given, right, strict=False)):
            _compare(item, right_item, f"{path}[{index}]", ignored)
        if len(given) != len(right):
            raise RecordError(f"Expected {len(right)} items, not {len(given)}.", path=path)
    elif given != right or isinstance(given, bool) != isinstance(right, bool):
        raise RecordError(f"Expected {quoted(right)}, not {quoted(given)}.", path=path)
