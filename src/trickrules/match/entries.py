"""The result of a deal that was played with real cards, from what the players say of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypedDict

from attrs import evolve

from trickrules import napoleon, qk
from trickrules.catalog import AnyRules
from trickrules.core.checks import checked_seat, did_you_mean, flag, items
from trickrules.core.errors import RulesError
from trickrules.core.game import GameResult
from trickrules.core.i18n import say
from trickrules.core.text import quoted
from trickrules.napoleon.actions import write_bid
from trickrules.napoleon.cards import Cards, as_cards, write_cards
from trickrules.napoleon.laws import exchange, scoring
from trickrules.napoleon.notation import as_bid
from trickrules.qk.laws import turns


class Facts(TypedDict, total=False):
    """The arguments of `Match.enter`."""

    napoleon: int
    adjutant: int | None
    alone: bool
    bid: napoleon.Bid | str | int
    points: int | None
    taken: int | None
    changed_trump: bool
    discards: Cards | None
    won_first_trick: bool | None
    void: bool
    places: Iterable[int]


FACTS: dict[str, dict[str, Any]] = {
    "napoleon": {
        **dict.fromkeys(["napoleon", "adjutant"], int),
        "alone": bool,
        "bid": str,
        **dict.fromkeys(["points", "taken"], int),
        "changed_trump": bool,
        "discards": str,
        **dict.fromkeys(["won_first_trick", "void"], bool),
    },
    "qk": {"places": list[int]},
}
"""Each game's facts, and the types in which files hold them."""


class Entry(NamedTuple):
    """A deal of which only the result is known. `facts` are plain data, in a fixed order."""

    facts: tuple[tuple[str, Any], ...]
    result: GameResult


def entered(rules: AnyRules, first: int, given: Mapping[str, Any]) -> Entry:
    known = FACTS[rules.game]
    for name in given:
        if name not in known:
            hint = did_you_mean(name, known)
            raise RulesError(say("match.error.no_fact", name=quoted(name), hint=hint))
    if isinstance(rules, qk.Rules):
        return _qk(rules, given.get("places"))
    facts = {name: value for name, value in given.items() if value is not None}
    for name in ("void", "alone", "changed_trump"):
        if not flag(name, facts.get(name, False)):
            facts.pop(name, None)
    if "adjutant" in given and given["adjutant"] is None and "void" not in facts:
        facts["alone"] = True
    result = _void(rules, facts) if "void" in facts else _napoleon(rules, first, facts)
    plain = ((name, kind(facts[name])) for name, kind in known.items() if name in facts)
    return Entry(tuple(plain), result)


def _void(rules: napoleon.Rules, facts: dict[str, Any]) -> GameResult:
    if len(facts) > 1:
        raise RulesError(say("match.error.void", name=min(facts.keys() - {"void"})))
    why = (say("napoleon.entered.void"),)  # it may not have been passed out
    return evolve(scoring.passed_out(rules), options=(), is_reading=False, why=why)


def _napoleon(rules: napoleon.Rules, first: int, facts: dict[str, Any]) -> GameResult:
    """It also puts the bid and the discards into their one spelling."""
    for name in ("napoleon", "bid"):
        if name not in facts:
            raise RulesError(say("match.error.fact_needed", name=name))
    if ("adjutant" in facts) == ("alone" in facts):
        raise RulesError(say("match.error.sides"))
    seat = checked_seat("napoleon", facts["napoleon"], rules.players)
    adjutant = None
    if "adjutant" in facts:
        adjutant = checked_seat("adjutant", facts["adjutant"], rules.players)
    if adjutant == seat:
        raise RulesError(say("match.error.own_adjutant"))
    if adjutant is None and not _may_be_alone(rules):
        raise RulesError(say("match.error.never_alone"), options=["may_call_own_card"])

    bid = as_bid(facts["bid"])
    forced = rules.forced_bid if rules.all_pass == "forced" and seat == first else None
    is_in_range = rules.min_bid <= bid.count <= rules.compiled.highest_bid
    is_bid = is_in_range and bid.suit in (None, *rules.bid_suits)
    if not (is_bid or (forced and bid in (forced, napoleon.Bid(forced.count)))):
        # The suit may be left out, since no score depends on it.
        bare = rules if bid.suit else rules.replace(bid_suits=[], all_pass="redeal")
        ruling = bare.judge_bid(bid)
        raise RulesError(ruling.as_message(), options=ruling.options)
    facts["bid"] = write_bid(bid)
    if "discards" in facts:
        facts["discards"] = write_cards(as_cards(facts["discards"]))
    question = {name: facts[name] for name in facts.keys() - {"napoleon", "adjutant"}}
    return scoring.result_of(rules, rules.settle(**question), seat, adjutant)


def _may_be_alone(rules: napoleon.Rules) -> bool:
    not_dealt, not_in_blind = exchange.denied_by_call(rules, rules.pack[0])
    return not not_dealt or bool(rules.blind_size and not not_in_blind)


def _qk(rules: qk.Rules, given: object) -> Entry:
    if given is None:
        raise RulesError(say("match.error.fact_needed", name="places"))
    seats = range(rules.players)
    named = [checked_seat("places", it, rules.players) for it in items("a list of seats", given)]
    places = (*named, *(seat for seat in seats if seat not in named))
    if len(places) > rules.players or len(named) < rules.players - 1:
        raise RulesError(say("match.error.places", players=rules.players, given=quoted(named)))
    result = qk.Result(
        rule="qk.going_out",
        why=(say("qk.entered.won", seat=places[0]),),
        winners=places[:1],
        scores=turns.scores(rules, places),
        places=places,
    )
    return Entry((("places", places),), result)
