"""Loading JSON that may come from a stranger.

Whatever is loaded is written out again and compared with what was given, so a value of the wrong
type, an extra key and a tampered tally are all caught in one place.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, NoReturn, TypeVar, get_args

from attrs import frozen

from trickrules import napoleon
from trickrules.core.checks import checked_seat, did_you_mean, optional_seat, whole
from trickrules.core.draft import Draft
from trickrules.core.errors import RecordError
from trickrules.core.game import GameRules, GameState, GameView
from trickrules.core.history import with_seat
from trickrules.core.i18n import Translator, say
from trickrules.core.option_types import OwnRule
from trickrules.core.options import own_rules
from trickrules.core.ruling import Decision
from trickrules.core.text import quoted
from trickrules.match.agreed import TERMS
from trickrules.match.match import SEATING, Match
from trickrules.match.standings import MatchView, stored_deal
from trickrules.records.json import updates
from trickrules.records.json.values import GAMES, KINDS, REPORTS, UPDATES, converter, structured
from trickrules.records.json.writing import as_data, every_option
from trickrules.records.record import later_arguments, located
from trickrules.records.text import check_action_count, check_format, decoded, short_action

T = TypeVar("T")
_TYPES = [*KINDS, *(f"{game}.{kind}" for game in GAMES for kind in UPDATES)]
_MOST_SENTENCES = 20


@frozen
class _StoredGame:
    hands: list[list[str]]
    rest: list[str]
    first: int
    actions: list[str]


def loads(
    text: str | bytes,
    *,
    extensions: Iterable[OwnRule] = (),
    expect: Any = None,
    onto: object = None,
) -> Any:
    own = own_rules(extensions)
    data = _parsed(decoded(text))
    with located(path="$.format"):
        check_format(data.get("format"))
    if (name := data.get("type")) in list(REPORTS):
        raise RecordError(say("records.json.only_sent", name=name), path="$.type")
    if name not in _TYPES:
        hint = did_you_mean(name if isinstance(name, str) else "", _TYPES)
        raise RecordError(say("records.json.no_type", name=quoted(name), hint=hint), path="$.type")
    if (kind := name.partition(".")[2]) not in ("draft", *UPDATES):
        thing = _loaded(data, name, own)
    elif not isinstance(onto, GameView | MatchView):
        raise RecordError(say("records.json.onto"), path="$.type")
    elif kind == "draft":
        thing = _draft(data, onto.deal if isinstance(onto, MatchView) else onto)
    else:
        data = updates.joined(as_data(onto), data)
        thing = _loaded(data, data["type"], [*_own_rules_in(onto), *own])
    if expect is not None and not isinstance(thing, expect):
        wanted = ", ".join(kind.__name__ for kind in get_args(expect) or [expect])
        facts = {"wanted": wanted, "found": type(thing).__name__, "type": name}
        raise RecordError(say("records.json.unexpected", **facts), path="$.type")
    return thing


def _own_rules_in(view: GameView | MatchView) -> set[OwnRule]:
    every = {view.rules}
    if isinstance(view, MatchView):
        every |= {view.tally.start.rules, *(line.terms.rules for line in view.tally.lines)}
    return {own for rules in every for own in rules.settings.own_rules()}


def _loaded(data: dict[str, Any], name: str, own: list[OwnRule]) -> Any:
    game, _, kind = name.partition(".")
    if kind == "action":  # a client need send only the text
        action = structured(data, KINDS[name], "$")
        compare(as_data(action) | data | {"text": str(action)}, as_data(action), "$")
        return action
    if kind == "state":
        return _state(data, _rules(data, game, own))
    if kind == "rules":
        thing: Any = _rules(data, game, own)
    elif kind == "view":
        thing = _view(data, _rules(data, game, own))
    elif kind == "match":
        thing = _match(data, _rules(data, game, own), own)
    elif kind == "match_view":
        thing = _match_view(data, _rules(data, game, own), own)
    else:
        thing = structured(data, KINDS[name], "$")
        for part in (thing, getattr(thing, "trick", None), getattr(thing, "result", None)):
            if isinstance(part, Decision):
                with located(path="$"):
                    _check_decision(part, game)
    right = as_data(thing)
    if "rules" in right:
        right["rules"] = data["rules"]  # they have been compared
    if kind == "match":  # its deals have been replayed
        right["history"] = data["history"]
        # 0.2.0 scored a deal that stops early without its hidden discards.
        if getattr(thing.rules, "stop_when_decided", "never") != "never":
            right["totals"] = data.get("totals")
    if kind == "match_view":
        right |= {key: data.get(key) for key in ("deal", "changes")}
    compare(data, right, "$", in_view=kind.endswith("view"))
    return thing


def _parsed(text: str) -> dict[str, Any]:
    def refuse(constant: str) -> NoReturn:
        raise RecordError(say("records.json.constant", text=constant), path="$")

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(members := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise RecordError(say("records.json.key_twice", key=quoted(key)), path="$")
        return members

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
        rules: GameRules = default.settings.replaced(options, own)
    # An option that is left out has its default.
    right = {name: value for name, value in every_option(rules).items() if name in options}
    compare(options, right, "$.rules")
    return rules


def _state(data: dict[str, Any], rules: GameRules, path: str = "$") -> GameState:
    if isinstance(actions := data.get("actions"), list):
        check_action_count(len(actions), path=f"{path}.actions")
    stored, later = structured(data, _StoredGame, path), later_arguments(data, rules)
    envelope = {key: data[key] for key in ("format", "type", "rules") if key in data}
    compare(data, envelope | later | converter().unstructure(stored), path)
    for index, text in enumerate(stored.actions):
        with located(path=f"{path}.actions[{index}]"):
            short_action(text)
    with located(path=f"{path}.first"):
        optional_seat(stored.first, rules.players)
    with located(path=f"{path}.hands"):
        state = rules.start(stored.hands, stored.rest, first=stored.first, **later)
    if len(state.dealt.rest) != len(stored.rest):
        raise RecordError(say("records.json.cards_missing"), path=f"{path}.rest")
    for index, text in enumerate(stored.actions):
        with located(path=f"{path}.actions[{index}]"):
            seat, action = with_seat(text)
            state = state.apply(action, seat=seat)
    return state


def _view(data: dict[str, Any], rules: GameRules) -> GameView:
    game = GAMES[rules.game]
    seat = _seat(data, rules.players)
    with located(path="$.first"):
        first = checked_seat("first", data.get("first"), rules.players)
    if not isinstance(items := data.get("events"), list):
        raise RecordError(say("records.json.events"), path="$.events")
    check_action_count(_count_actions(items), path="$.events")
    events = [structured(event, game.Event, f"$.events[{at}]") for at, event in enumerate(items)]
    with located(path="$.events", in_play=True):
        # The events are possible only if some deal leads to them by legal actions.
        stored: GameView = game.View.from_events(rules, seat, first, events)
        fitting = stored.sample(Random(0))
        view = fitting.replay(*fitting.replay_args()).view(seat)
    # Up to 0.2.0, a deal that stopped early turned up no discards. Such a view stays as it was.
    if isinstance(view, napoleon.View) and view.is_over and not getattr(events[-1], "discards", ()):
        *earlier, last = view.events
        if getattr(last, "discards", ()) and earlier == [*stored.events[:-1]]:
            return stored
    return view


def _count_actions(events: list[Any]) -> int:
    """Count the actions that a view's events stand for. Only QK has enough to matter."""
    return sum(
        event.get("event") in ("passed", "played", "fouled", "discarded", "resigned", "stopped")
        or event.get("is_penalty") is False
        for event in events
        if isinstance(event, dict)
    )


def _draft(data: dict[str, Any], view: GameView | None) -> Draft:
    if view is None:
        raise RecordError(say("match.error.no_deal"), path="$")
    draft = view.draft()
    made_from = as_data(draft)
    for key in ("type", "seat", "action_count"):
        compare(data.get(key, made_from[key]), made_from[key], f"$.{key}")
    for index, tap in enumerate(_part(data, "tapped", list, "$")):
        with located(path=f"$.tapped[{index}]"):
            draft = draft.add(tap if isinstance(tap, str) else quoted(tap))
    compare(data, as_data(draft), "$", in_view=True)
    return draft


def _new_match(data: dict[str, Any], rules: GameRules) -> Match:
    terms = _part(data, "terms", dict, "$")
    compare(dict.fromkeys(terms), dict.fromkeys(TERMS), "$.terms")
    with located(path="$.terms"):
        return Match.from_stored(rules, terms)


def _change(step: dict[str, Any], game: str, own: list[OwnRule], path: str) -> dict[str, Any]:
    facts = _part(step, "change", dict, path)
    with _within(f"{path}.change"):
        return facts | {"rules": _rules(facts, game, own)} if "rules" in facts else facts


def _objects(data: dict[str, Any], key: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the path and a copy of each object in a list."""
    for index, item in enumerate(_part(data, key, list, "$")):
        if not isinstance(item, dict):
            raise RecordError(say("records.json.wrong_kind"), path=f"$.{key}[{index}]")
        yield f"$.{key}[{index}]", dict(item)


def _match(data: dict[str, Any], rules: GameRules, own: list[OwnRule]) -> Match:
    match = _new_match(data, rules)
    for path, item in _objects(data, "history"):
        with located(path=path, in_play=True):
            if "change" in item:
                compare(dict.fromkeys(item), {"change": None}, path)
                match = match.with_step({"change": _change(item, rules.game, own, path)})
                continue
            step = {key: item.pop(key) for key in SEATING if key in item}
            if "entered" in item:
                compare(dict.fromkeys(item), {"entered": None}, path)
                step |= _part(item, "entered", dict, path)
            else:
                step["start"] = _state(item, match.rules, path)
            match = match.with_step(step)
            check_action_count(match.action_count)
    return match


def _match_view(data: dict[str, Any], rules: GameRules, own: list[OwnRule]) -> MatchView:
    tally, game, deal = _new_match(data, rules).tally, rules.game, None
    if data.get("deal") is not None:
        written = _part(data, "deal", dict, "$")
        with _within("$.deal"):
            deal = _loaded(written, f"{game}.view", own)
    # Each change stands before the result whose index is its `after`.
    lines = [(at, True, *item) for at, item in enumerate(_objects(data, "results"))]
    for path, item in _objects({"changes": []} | data, "changes"):
        lines.append((_part(item, "after", int, path), False, path, item))
    for _, is_result, path, item in sorted(lines, key=lambda line: line[:2]):
        with located(path=path, in_play=True):
            if not is_result:
                tally = tally.after(tally.change(_change(item, game, own, path)))
                continue
            result = structured(item, GAMES[game].Result, path)
            _check_decision(result, game)
            tally = tally.after(stored_deal(tally, item.get("seating", {})).with_unchecked(result))
    if deal and not deal.is_over:
        with located(path="$.deal", in_play=True):
            tally = tally.after(stored_deal(tally, data.get("seating", {})))
    with located(path="$.action_count"):
        least = len(tally.lines) + (deal.action_count if deal else 0)
        count = whole("action_count", data.get("action_count"), least, 2**53)
    view: MatchView = MatchView(tally, _seat(data, len(tally.totals)), deal, count)
    if not view.is_possible:
        raise RecordError(say("records.json.other_deal"), path="$.deal")
    return view


def _check_decision(decision: Decision, game: str) -> None:
    """Check that a decision from untrusted data can be explained and linked to."""
    keys = [decision.rule, *(message.key for message in decision.why)]
    if not 1 < len(keys) <= _MOST_SENTENCES or not all(key.startswith(f"{game}.") for key in keys):
        raise RecordError(say("records.json.not_a_rule", game=game))
    try:
        Translator()(f"{game}.rule.{decision.rule.split('.')[1]}.title")
        decision.explain()
    except (LookupError, TypeError, ValueError):
        raise RecordError(say("records.json.unknown_rule", rule=quoted(decision.rule))) from None


def _seat(data: dict[str, Any], seats: int) -> int | None:
    seat = _part(data, "seat", object, "$")
    with located(path="$.seat"):
        return optional_seat(seat, seats)


def _part(data: dict[str, Any], key: str, kind: type[T], path: str) -> T:
    if key not in data:
        raise RecordError(say("records.json.missing", key=repr(key)), path=path)
    if not isinstance(part := data[key], kind):
        raise RecordError(say("records.json.wrong_kind"), path=f"{path}.{key}")
    return part


@contextmanager
def _within(path: str) -> Iterator[None]:
    """Put the path of a part, which is read as if it stood alone, before that of its errors."""
    try:
        yield
    except RecordError as error:
        error.path = path + (error.path or "$").removeprefix("$")
        raise


# In a view these are worked out again and not compared, so that a later release may improve them.
_GROUNDS = ("rule", "options", "is_reading", "why")
_WORDS = ("explanation", "label", "phase_label", "role_label")


def compare(given: Any, right: Any, path: str, *, in_view: bool = False) -> None:
    """Refuse data that differs from what we would write. In a view, derived keys may be absent."""
    if isinstance(given, dict) and isinstance(right, dict):
        for key in given.keys() ^ right.keys():
            if key not in _WORDS and not (in_view and key in right):
                case = "missing" if key in right else "extra"
                raise RecordError(say(f"records.json.{case}", key=quoted(key)), path=path)
        for key in right:
            if key in given and not (in_view and key in _GROUNDS):
                compare(given[key], right[key], f"{path}.{key}", in_view=in_view)
    elif isinstance(given, list) and isinstance(right, list):
        for index, (item, right_item) in enumerate(zip(given, right, strict=False)):
            compare(item, right_item, f"{path}[{index}]", in_view=in_view)
        if len(given) != len(right):
            cause = say("records.json.length", right=len(right), given=len(given))
            raise RecordError(cause, path=path)
    elif given != right or isinstance(given, bool) != isinstance(right, bool):
        cause = say("records.json.differs", right=quoted(right), given=quoted(given))
        raise RecordError(cause, path=path)
