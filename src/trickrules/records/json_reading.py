"""Loading JSON that may come from a stranger.

Whatever is loaded is written out again and compared with what was given, so a value of the wrong
type, an extra key and a tampered tally are all caught in one place.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from random import Random
from typing import Any, NoReturn, get_args

from attrs import frozen

from trickrules.core.dealing import checked_seat
from trickrules.core.errors import RecordError
from trickrules.core.game import GameRules, GameState, GameView, optional_seat
from trickrules.core.history import with_seat
from trickrules.core.kinds import UNSET
from trickrules.core.messages import say
from trickrules.core.options import own_rules
from trickrules.core.own_rule import OwnRule
from trickrules.core.ruling import Decision
from trickrules.core.text import did_you_mean, quoted
from trickrules.records.json_values import DECISIONS, GAMES, check_decision, converter, structured
from trickrules.records.json_writing import as_data, count_actions
from trickrules.records.record import later_shuffles, located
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


def loads(text: str | bytes, *, extensions: Iterable[OwnRule] = (), expect: Any = None) -> Any:
    own = own_rules(extensions)
    data = _parsed(decoded(text))
    with located(path="$.format"):
        check_format(data.get("format"))
    if (name := data.get("type")) not in _TYPES:
        hint = did_you_mean(name if isinstance(name, str) else "", _TYPES)
        raise RecordError(say("records.json.no_type", name=quoted(name), hint=hint), path="$.type")
    thing = _loaded(data, name, own)
    if expect is not None and not isinstance(thing, expect):
        wanted = ", ".join(kind.__name__ for kind in get_args(expect) or [expect])
        facts = {"wanted": wanted, "found": type(thing).__name__, "type": name}
        raise RecordError(say("records.json.unexpected", **facts), path="$.type")
    return thing


def _loaded(data: dict[str, Any], name: str, own: list[OwnRule]) -> Any:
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
    right = as_data(thing)
    if "rules" in right:
        right["rules"] = data["rules"]  # they have been compared
    _compare(data, right, "$", in_view=kind == "view")
    return thing


def _parsed(text: str) -> dict[str, Any]:
    def refuse(constant: str) -> NoReturn:
        raise RecordError(say("records.json.constant", text=constant), path="$")

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(table := dict(pairs)) < len(pairs):
            raise RecordError(say("records.json.key_twice", key=quoted(pairs[0][0])), path="$")
        return table

    try:
        data = json.loads(text, parse_constant=refuse, object_pairs_hook=unique)
    except RecordError:
        raise
    except json.JSONDecodeError as error:
        cause = say("records.json.broken", cause=error.msg.removesuffix(" at"), column=error.colno)
        raise RecordError(cause, line=error.lineno, path="$") from None
    except RecursionError:
        raise RecordError(say("records.json.deep"), path="$") from None
    except ValueError:
        raise RecordError(say("records.json.digits"), path="$") from None
    if not isinstance(data, dict):
        raise RecordError(say("records.json.envelope", found=quoted(data)), path="$")
    return data


def _rules(data: dict[str, Any], game: str, own: list[OwnRule]) -> GameRules:
    options, default = data.get("rules"), GAMES[game].Rules()
    if not isinstance(options, dict):
        raise RecordError(say("records.json.options"), path="$.rules")
    with located(path="$.rules"):
        rules: GameRules = default._replaced(options, own)
    # An option that is left out has its default.
    plain = rules._plain()
    right = {
        name: None if plain[name] == UNSET else plain[name] for name in plain if name in options
    }
    _compare(options, right, "$.rules")
    return rules


def _state(data: dict[str, Any], rules: GameRules) -> GameState:
    if isinstance(actions := data.get("actions"), list):
        check_action_count(len(actions), path="$.actions")
    stored = structured(data, _StoredGame, "$")
    envelope = {key: data[key] for key in ("format", "type", "rules")} | later_shuffles(data, rules)
    _compare(data, envelope | converter().unstructure(stored), "$")
    for index, text in enumerate(stored.actions):
        with located(path=f"$.actions[{index}]"):
            short_action(text)
    with located(path="$.first"):
        optional_seat(stored.first, rules.players)
    with located(path="$.hands"):
        state = rules.start(
            stored.hands, stored.rest, first=stored.first, **later_shuffles(data, rules)
        )
    if len(state._deal.rest) != len(stored.rest):
        raise RecordError(say("records.json.cards_missing"), path="$.rest")
    for index, text in enumerate(stored.actions):
        with located(path=f"$.actions[{index}]"):
            seat, action = with_seat(text)
            state = state.apply(action, seat=seat)
    return state


def _view(data: dict[str, Any], rules: GameRules) -> GameView:
    game = GAMES[rules._game]
    if "seat" not in data:
        raise RecordError(say("records.json.missing", key="'seat'"), path="$")
    with located(path="$.seat"):
        seat = optional_seat(data.get("seat"), rules.players)
    with located(path="$.first"):
        first = checked_seat("first", data.get("first"), rules.players)
    if not isinstance(told := data.get("events"), list):
        raise RecordError(say("records.json.events"), path="$.events")
    check_action_count(count_actions(told), path="$.events")
    events = [structured(event, game.Event, f"$.events[{at}]") for at, event in enumerate(told)]
    with located(path="$.events", in_play=True):
        # The events are possible only if some deal leads to them by legal actions.
        fitting: GameState = game.View._from_events(rules, seat, first, events).sample(Random(0))
        return fitting._retold(*fitting._story()).view(seat)


def _compare(given: Any, right: Any, path: str, *, in_view: bool = False) -> None:
    """All that a view derives may be missing: the release that wrote it may have had less."""
    if isinstance(given, dict) and isinstance(right, dict):
        for key in given.keys() ^ right.keys():
            if key != "explanation" and not (in_view and key in right):
                case = "missing" if key in right else "extra"
                raise RecordError(say(f"records.json.{case}", key=quoted(key)), path=path)
        for key in right:
            if key in given and not (in_view and key in _GROUNDS):
                _compare(given[key], right[key], f"{path}.{key}", in_view=in_view)
    elif isinstance(given, list) and isinstance(right, list):
        for index, (item, right_item) in enumerate(zip(given, right, strict=False)):
            _compare(item, right_item, f"{path}[{index}]", in_view=in_view)
        if len(given) != len(right):
            raise RecordError(
                say("records.json.length", right=len(right), given=len(given)), path=path
            )
    elif given != right or isinstance(given, bool) != isinstance(right, bool):
        raise RecordError(
            say("records.json.differs", right=quoted(right), given=quoted(given)), path=path
        )
