"""The JSON shape of everything that can be stored or sent."""

from __future__ import annotations

import functools
import json
from itertools import chain
from typing import Any

from attrs import fields

from trickrules import napoleon, qk
from trickrules.core.draft import Draft
from trickrules.core.errors import RecordError
from trickrules.core.game import GameRules, GameState, GameView
from trickrules.core.i18n import Explainable, Message, Names, Translator
from trickrules.core.option_types import UNSET
from trickrules.core.text import quoted
from trickrules.match.agreed import LIMITS
from trickrules.match.match import SEATING, Match
from trickrules.match.score import Change, Deal
from trickrules.match.standings import MatchView, seating_data
from trickrules.records.json import values
from trickrules.records.json.updates import checked_since
from trickrules.records.json.values import KINDS, REPORTS, TRANSLATOR, Exchange, Tap, converter
from trickrules.records.text import FORMAT, check_action_count, check_size

Data = dict[str, Any]
_REPORT = tuple(REPORTS.values())

# The options of 0.1.0. Never add to these.
FIRST_OPTIONS = {
    "napoleon": """players jokers removed_cards hand_size point_ranks min_bid max_bid bid_suits
    suit_breaks_ties bid_direction pass_is_final all_pass_rounds all_pass forced_bid call_timing
    may_call_own_card blind_shown discards_shown discarded_points discarded_points_raise_contract
    trump_change_cost opening_leader opening_lead_bans free_cards joker_lead joker_summons
    summon_is_automatic first_summon_trick last_summon_trick napoleon_may_demand ranking
    first_trick_off last_trick_off weak_joker_tricks same_two_in_trump same_two_with_joker
    yoromeki_counter all_points scoring""",
    "qk": """players hand_size packs jokers even_copies max_cards primes composites cut_number
    revolution_number start_in_revolution lone_joker joker_finish twin_lock penalty short_deck
    play_for_places clear_on_going_out stalemate""",
}


def dumps(
    thing: Any, *, lang: str | None = None, names: Names = None, since: int | None = None
) -> str:
    write = functools.partial(as_data, lang=lang, names=names, since=since)
    are_reports = isinstance(thing, tuple | list) and all(isinstance(it, _REPORT) for it in thing)
    data = list(map(write, thing)) if are_reports else write(thing)
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    check_size(text)  # what `loads` would refuse must not pass for saved
    return text


def as_data(
    thing: Any, *, lang: str | None = None, names: Names = None, since: int | None = None
) -> Data:
    if since is not None and not isinstance(thing, GameView | MatchView):
        raise RecordError(f"since needs a view, not {quoted(thing)}.")
    tr = None if lang is None else Translator(lang, names)
    name = _type_of(thing) if since is None else _type_of(thing).replace("view", "update")
    token = TRANSLATOR.set(tr)
    try:
        return {"format": FORMAT, "type": name, **_body(thing, tr, since)}
    finally:
        TRANSLATOR.reset(token)


def _type_of(thing: object) -> str:
    game = thing.rules.game if isinstance(thing, Match | MatchView) else ""
    for name, kind in (KINDS | REPORTS).items():
        if name.startswith(game) and isinstance(thing, kind):
            return name
    raise RecordError(
        "Expected rules, a state, a view, a match, a draft, an action, an event, a ruling, a "
        f"result, advice, a review or an option, not {quoted(thing)}."
    )


def _body(thing: Any, tr: Translator | None, since: int | None) -> Any:
    match thing:
        case GameRules():
            return {"rules": rules_data(thing)}
        case GameState():
            return {"rules": rules_data(thing.rules), **_game_data(thing)}
        case GameView():
            return _view_data(thing, tr, since)
        case Draft():
            return _draft_data(thing, tr)
        case Match():
            return _match_data(thing)
        case MatchView():
            return _match_view_data(thing, tr, since)
    return _data(thing, tr if isinstance(thing, _REPORT) else None)


def rules_data(rules: GameRules) -> Data:
    """Write the options. Newer ones are left out at their defaults, so old games stay the same."""
    declared, always = rules.settings.declared, FIRST_OPTIONS[rules.game].split()
    return {
        name: value
        for name, value in every_option(rules).items()
        if name in always or name not in declared or getattr(rules, name) != declared[name].default
    }


def every_option(rules: GameRules) -> Data:
    return {name: None if it == UNSET else it for name, it in rules.settings.plain().items()}


def _data(value: Any, labelling: Translator | None = None) -> Any:
    if isinstance(value, Tap | Exchange):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: _data(part, labelling) for name, part in value.items()}
    if isinstance(value, _REPORT):
        data = {it.name: _data(getattr(value, it.name), labelling) for it in fields(type(value))}
        if labelling and isinstance(value, Explainable):
            data["explanation"] = labelling.render(value.as_message())
        return data
    if isinstance(value, tuple) and not isinstance(value, Message):
        return [_data(part, labelling) for part in value]
    if labelling and isinstance(value, napoleon.Action | qk.Action):
        return _data(value) | {"label": value.explain(labelling.lang).rstrip(".。")}
    return converter().unstructure(value, int | float if type(value) is int else None)


def _game_data(state: GameState) -> Data:
    _, deal, actions = state.replay_args()
    check_action_count(len(actions))
    return {
        "hands": [list(map(str, hand)) for hand in deal.hands],
        "rest": list(map(str, deal.rest)),
        "first": deal.first,
        **deal.later_arguments,
        "actions": list(map(str, actions)),
    }


def _view_data(view: GameView, tr: Translator | None, since: int | None) -> Data:
    check_action_count(view.action_count)
    game, by_action = view.rules.game, list(view.events_by_action())
    events = tuple(chain.from_iterable(by_action))
    getters = values.VIEW_FIELDS[game].items()
    parts = {name: events if name == "events" else get(view) for name, get in getters}
    if since is None:
        body: Data = {"rules": rules_data(view.rules)}
    else:
        since = checked_since(since, view.action_count)
        kept = {"events": sum(map(len, by_action[: since + 1]))}
        if "tricks" in parts:
            kept["tricks"] = sum(type(it) is napoleon.TrickWon for it in events[: kept["events"]])
        parts |= {name: parts[name][count:] for name, count in kept.items()}
        body = {"since": since, "kept": kept}
    for name, value in parts.items():
        body[name] = _data(value, tr if name in ("legal_actions", "exchange") else None)
    if tr:
        body |= {"taps": _taps(view.draft(), tr), "phase_label": tr(f"{game}.phase.{view.phase}")}
        if "role" in body:
            body["role_label"] = body["role"] and tr.word(game, body["role"])
    return body


def _draft_data(draft: Draft, tr: Translator | None) -> Data:
    body = {
        "seat": draft.view.seat,
        "action_count": draft.view.action_count,
        "tapped": list(draft.tapped),
        "text": draft.text,
        "taps": _taps(draft, tr),
        "action": _data(draft.action, tr),
    }
    if isinstance(draft, qk.Draft):
        body["number"] = None if draft.number is None else str(draft.number)
    return body


def _taps(draft: Draft, tr: Translator | None) -> list[Data]:
    if tr is None:
        return [{"text": tap} for tap in draft.taps]
    return [{"text": tap, "label": label} for tap, label in draft.labels(tr.lang).items()]


def _agreed(match: Match | MatchView) -> Data:
    return {"rules": rules_data(match.tally.start.rules), "terms": _data(match.first_terms)}


def _change_data(facts: Data) -> Data:
    return facts | {"rules": rules_data(facts["rules"])} if "rules" in facts else facts


def _match_data(match: Match) -> Data:
    check_action_count(match.action_count)
    history = []
    for step in match.steps():
        seating = _data({key: step.pop(key) for key in SEATING if key in step})
        if "change" in step:
            history.append({"change": _change_data(step["change"])})
        else:
            deal = _game_data(step["start"]) if "start" in step else {"entered": _data(step)}
            history.append(deal | seating)
    return _agreed(match) | {"history": history, "totals": _data(match.totals)}


def _match_view_data(view: MatchView, tr: Translator | None, since: int | None) -> Data:
    deals: list[Deal] = []
    changes: list[Data] = []
    for line in view.tally.lines:
        if isinstance(line, Change):
            changes.append({"after": len(deals), "change": _change_data(line.facts)})
        else:
            deals.append(line)
    finished = [deal for deal in deals if deal.result]
    kept, into_deal = 0, None
    if since is None:
        body = _agreed(view)
    else:
        since = checked_since(since, view.action_count)
        # The latest deal took the steps after `start` and up to `end`. Only changes can follow it.
        end = view.action_count - sum(change["after"] == len(deals) for change in changes)
        start = end - 1 - (view.deal.action_count if view.deal else 0)
        if since >= start:
            kept = len(finished) - (since < end and bool(finished) and not view.is_under_way)
        # A deal with no news goes whole, since an undo may bring the client back from a later one.
        if start < since < end:
            into_deal = since - start - 1
        body = {"since": since, "kept": {"results": kept}}

    def of_deal(deal: Deal, thing: object, since: int | None = None) -> Data:
        # It is explained with the names that it was played under, so that it never changes.
        names = (tr and tr.names) or dict(enumerate(deal.terms.names or ()))
        seats = {seat: names[person] for seat, person in enumerate(deal.seated) if person in names}
        return as_data(thing, lang=tr.lang if tr else None, names=seats, since=since)

    results = [of_deal(it, it.result) | {"seating": seating_data(it)} for it in finished[kept:]]
    for result in results:
        del result["format"], result["type"]
    standings = ["seat", "action_count", *values.STANDINGS.split()]
    return body | {
        **{name: _data(getattr(view, name)) for name in standings},
        "limits": {name: limit for name in LIMITS if (limit := getattr(view, name))},
        "results": results,
        "changes": changes,
        "seating": seating_data(deals[-1]) if deals else None,
        "deal": view.deal and of_deal(deals[-1], view.deal, into_deal),
    }
