"""The JSON shape of everything that can be stored or sent."""

from __future__ import annotations

import json
from operator import methodcaller
from typing import Any

import cattrs

from trickrules import napoleon, qk
from trickrules.core.errors import RecordError
from trickrules.core.game import GameRules, GameState, GameView
from trickrules.core.kinds import UNSET
from trickrules.core.messages import Names
from trickrules.core.text import quoted
from trickrules.core.voice import Voice
from trickrules.napoleon.engine.exchanges import Exchanges
from trickrules.records.json_values import DECISIONS, GAMES, converter, explained_by
from trickrules.records.text import FORMAT, check_action_count, check_size

# The options of 0.1.0. Never add to these.
_FIRST_OPTIONS = {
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
_EVERY_VIEW = "seat first phase to_act hand hand_sizes result events"
_VIEW_FIELDS = {
    "napoleon": "role bid bidder napoleon contract trump called adjutant is_alone blind discards "
    "trick tricks points playable_cards",
    "qk": "field pile revolution locked has_drawn deck_size deck discard_count known_cards",
}


def dumps(thing: object, *, lang: str | None = None, names: Names = None) -> str:
    text = json.dumps(
        as_data(thing, lang=lang, names=names), ensure_ascii=False, separators=(",", ":")
    )
    check_size(text)  # what `loads` would refuse must not pass for saved
    return text


def as_data(thing: Any, *, lang: str | None = None, names: Names = None) -> dict[str, Any]:
    chosen = None if lang is None else Voice(lang, names).lang
    with explained_by(None if chosen is None else methodcaller("explain", chosen, names=names)):
        kind, body = _kind_and_body(thing, converter())
    return {"format": FORMAT, "type": kind, **body}


def _kind_and_body(thing: Any, made: cattrs.Converter) -> tuple[str, dict[str, Any]]:
    match thing:
        case GameRules():
            return f"{thing._game}.rules", {"rules": rules_data(thing)}
        case GameState():
            return f"{thing.rules._game}.state", _state_data(thing)
        case GameView():
            return f"{thing.rules._game}.view", _view_data(thing, made)
    for name, game in GAMES.items():
        if isinstance(thing, game.Action):
            return f"{name}.action", made.unstructure(thing)
        if isinstance(thing, game.Event):
            return f"{name}.event", made.unstructure(thing)
    for name, decision in DECISIONS.items():
        if type(thing) is decision:
            return name, made.unstructure(thing)
    raise RecordError(
        "Expected rules, a state, a view, an action, an event, a ruling or a result, "
        f"not {quoted(thing)}."
    )


def rules_data(rules: GameRules) -> dict[str, Any]:
    """A later option is left out at its default, so that an old game is stored as it was."""
    declared, always = rules._declared(), _FIRST_OPTIONS[rules._game].split()
    return {
        name: None if value == UNSET else value
        for name, value in rules._plain().items()
        if name in always or getattr(rules, name) != declared[name].default
    }


def _state_data(state: GameState) -> dict[str, Any]:
    rules, deal, actions = state._story()
    hands, rest, first, *_ = deal
    check_action_count(len(actions))
    return {
        "rules": rules_data(rules),
        "hands": [list(map(str, hand)) for hand in hands],
        "rest": list(map(str, rest)),
        "first": first,
        **deal.later_shuffles,
        "actions": list(map(str, actions)),
    }


def _view_data(view: GameView, made: cattrs.Converter) -> dict[str, Any]:
    def data(value: Any) -> Any:
        return list(map(data, value)) if isinstance(value, tuple) else made.unstructure(value)

    names = f"{_EVERY_VIEW} {_VIEW_FIELDS[view.rules._game]}".split()
    body: dict[str, Any] = {"rules": rules_data(view.rules)}
    body |= {name: data(getattr(view, name)) for name in names}
    check_action_count(count_actions(body["events"]))
    if isinstance(view, qk.View):
        body["may_draw"] = qk.Draw() in view.legal_actions()
    elif isinstance(view, napoleon.View) and isinstance(actions := view.legal_actions(), Exchanges):
        # The discards can run to thousands, so a client is told how to make one instead.
        body["legal_actions"] = None
        body["exchange"] = {
            "trump_changes": data(actions.changes),
            "must_discard": data(actions.must),
            "choose": actions.choose,
            "choose_from": data(actions.may),
        }
    else:
        body |= {"legal_actions": data(tuple(view.legal_actions())), "exchange": None}
    return body


def count_actions(events: list[Any]) -> int:
    """How many actions the events of a view, as data, stand for. Only QK has enough to matter."""
    return sum(
        event.get("event") in ("passed", "played", "fouled", "discarded")
        or event.get("is_penalty") is False
        for event in events
        if isinstance(event, dict)
    )
