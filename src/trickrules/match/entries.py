"""The result of a deal that was played with real cards, from what the players say of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypedDict

from attrs import evolve

from trickrules import napoleon, qk
from trickrules.core.checks import did_you_mean, flag, items
from trickrules.core.errors import RulesError
from trickrules.core.i18n import say
from trickrules.core.text import is_whole, quoted
from trickrules.match.agreed import Person
from trickrules.match.score import Deal, Tally
from trickrules.napoleon.actions import write_bid
from trickrules.napoleon.cards import Cards, as_cards, write_cards
from trickrules.napoleon.laws import exchange, scoring
from trickrules.napoleon.notation import as_bid
from trickrules.qk.laws import turns


class Facts(TypedDict, total=False):
    """The arguments of `Match.enter`."""

    napoleon: Person
    adjutant: Person | None
    alone: bool
    bid: napoleon.Bid | str | int
    points: int | None
    taken: int | None
    changed_trump: bool
    discards: Cards | int | None
    won_first_trick: bool | None
    trump: napoleon.Suit | str | None
    void: bool
    resigned: Person | None
    places: Iterable[Person]
    sitting_out: Iterable[Person] | None


FACTS: dict[str, dict[str, Any]] = {
    "napoleon": {
        **dict.fromkeys(["napoleon", "adjutant"], int),
        "alone": bool,
        "bid": str,
        **dict.fromkeys(["points", "taken"], int),
        "changed_trump": bool,
        "discards": str | int,
        **dict.fromkeys(["won_first_trick", "void"], bool),
        "resigned": int,
        "trump": str,
    },
    "qk": {"places": list[int]},
}
"""Each game's facts, and the types in which files hold them."""

_PEOPLE = ("napoleon", "adjutant", "resigned")
_LISTS = ("places", "sitting_out")


class Entry(NamedTuple):
    """A deal of which only the result is known. `facts` are plain data, in a fixed order."""

    facts: tuple[tuple[str, Any], ...]


def by_index(tally: Tally, given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the facts with an index for each person, refusing any fact that the game lacks."""
    facts, known = dict(given), [*FACTS[tally.terms.rules.game], "sitting_out"]
    for name, value in given.items():
        if name not in known:
            hint = did_you_mean(name, known)
            raise RulesError(say("match.error.no_fact", name=quoted(name), hint=hint))
        if value is not None and name in _PEOPLE:
            facts[name] = tally.person(name, value)
        elif value is not None and name in _LISTS:
            facts[name] = [tally.person(name, it) for it in items("a list of people", value)]
    return facts


def people_in(facts: Mapping[str, Any]) -> list[int]:
    listed = (person for name in _LISTS for person in facts.get(name) or ())
    return [*listed, *(facts[name] for name in _PEOPLE if facts.get(name) is not None)]


def entered(deal: Deal, given: Mapping[str, Any], may_stand: bool) -> tuple[Deal, Entry]:
    """Return a deal with its result, and its facts in their one spelling."""
    rules = deal.terms.rules
    if isinstance(rules, qk.Rules):
        return _qk(rules, deal, given.get("places"))
    facts = {name: value for name, value in given.items() if value is not None}
    for name in ("void", "alone", "changed_trump"):
        if not flag(name, facts.get(name, False)):
            facts.pop(name, None)
    if "void" in facts:
        result = _void(rules, facts)
    else:
        if given.get("adjutant", ...) is None:
            facts["alone"] = True
        seats = _sides(rules, deal, facts)
        deal = _with_bid(rules, deal, as_bid(facts["bid"]), seats["napoleon"], may_stand)
        result = _result(rules, seats, {name: facts[name] for name in facts.keys() - _PEOPLE})
        facts["bid"] = write_bid(as_bid(facts["bid"]))
        if "trump" in facts:
            facts["trump"] = str(napoleon.Suit(facts["trump"]))
        if not is_whole(facts.get("discards", 0)):
            facts["discards"] = write_cards(as_cards(facts["discards"]))
    plain = ((name, facts[name]) for name in FACTS[rules.game] if name in facts)
    entry = Entry(
        tuple((name, it if isinstance(it, bool | str) else int(it)) for name, it in plain)
    )
    return deal._replace(result=result), entry


def _void(rules: napoleon.Rules, facts: dict[str, Any]) -> napoleon.Result:
    if len(facts) > 1:
        raise RulesError(say("match.error.void", name=min(facts.keys() - {"void"})))
    why = (say("napoleon.entered.void"),)  # it may not have been passed out
    return evolve(scoring.passed_out(rules), options=(), is_reading=False, why=why)


def _sides(rules: napoleon.Rules, deal: Deal, facts: dict[str, Any]) -> dict[str, int]:
    """Return the seat of each person that the facts name."""
    for name in ("napoleon", "bid"):
        if name not in facts:
            raise RulesError(say("match.error.fact_needed", name=name))
    if ("adjutant" in facts) == ("alone" in facts):
        raise RulesError(say("match.error.sides"))
    if facts.get("adjutant") == facts["napoleon"]:
        raise RulesError(say("match.error.own_adjutant"))
    # A Napoleon who resigns before the call loses alone, under any rules.
    if "alone" in facts and facts.get("resigned") != facts["napoleon"]:
        not_dealt, not_in_blind = exchange.denied_by_call(rules, rules.pack[0])
        if not_dealt and (not_in_blind or not rules.blind_size):
            raise RulesError(say("match.error.never_alone"), options=["may_call_own_card"])
    return {name: deal.seat_of(facts[name]) for name in _PEOPLE if name in facts}


def _with_bid(
    rules: napoleon.Rules, deal: Deal, bid: napoleon.Bid, seat: int, may_stand: bool
) -> Deal:
    """Check a bid, whose suit may be left out. A forced bid shows who opened the deal."""
    is_in_range = rules.min_bid <= bid.count <= rules.compiled.highest_bid
    if is_in_range and bid.suit in (None, *rules.bid_suits):
        return deal
    if (forced := rules.compiled.forced_bid) and bid in (forced, napoleon.Bid(forced.count)):
        if rules.all_pass != "forced":  # it fell to whoever held the card
            return deal
        if may_stand or seat == deal.first:
            return deal.opened_by(seat, may_stand)
    bare = rules if bid.suit else rules.replace(bid_suits=[], all_pass="redeal")
    ruling = bare.judge_bid(bid)
    raise RulesError(ruling.as_message(), options=ruling.options)


def _result(rules: napoleon.Rules, seats: dict[str, int], asked: dict[str, Any]) -> napoleon.Result:
    side, resigned = (seats["napoleon"], seats.get("adjutant")), seats.get("resigned")
    if resigned is None:
        return scoring.result_of(rules, rules.settle(**asked), *side)

    def conceded(**more: Any) -> napoleon.Result:
        role = "napoleon" if resigned in side else "ally"
        return scoring.result_of(rules, rules.settle(**more | asked, resigned=role), *side)

    by = say("napoleon.rule.resign.by", seat=resigned)
    if "points" in asked or "taken" in asked:
        result = conceded()
        return evolve(result, why=(by, *result.why), resigned=resigned)
    result, scores = conceded(taken=0, won_first_trick=False), set()
    for points in range(rules.total_points + 1):
        with suppress(RulesError):  # the discards rule some counts out
            scores.add(conceded(points=points).scores)
    if len(scores) > 1:
        raise RulesError(say("match.error.points_needed"))
    why = (it for it in result.why if not it.key.startswith("napoleon.rule.resign"))
    return evolve(result, why=(by, *why), resigned=resigned, points=None)


def _qk(rules: qk.Rules, deal: Deal, people: list[int] | None) -> tuple[Deal, Entry]:
    if people is None:
        raise RulesError(say("match.error.fact_needed", name="places"))
    named = list(map(deal.seat_of, people))
    places = (*named, *(seat for seat in range(rules.players) if seat not in named))
    if len(places) > rules.players or len(named) < rules.players - 1:
        raise RulesError(say("match.error.places", players=rules.players))
    result = qk.Result(
        rule="qk.going_out",
        why=(say("qk.entered.won", seat=places[0]),),
        winners=places[:1],
        scores=turns.scores(rules, places),
        places=places,
    )
    facts = (("places", tuple(deal.seated[seat] for seat in places)),)
    return deal._replace(result=result), Entry(facts)
