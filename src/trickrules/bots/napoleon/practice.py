"""Learning a rule set by playing it. The seeds are fixed, so like rules teach like bids."""

from __future__ import annotations

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean, median_low
from typing import NamedTuple

from trickrules.bots.napoleon import heuristic
from trickrules.bots.napoleon.experience import Experience, seen_in_auction
from trickrules.bots.napoleon.fitting import cut_points, dot, least_squares
from trickrules.bots.napoleon.strength import pecking_order
from trickrules.napoleon import Action, Bid, Card, NameTrump, Role, Rules, State, Suit, View
from trickrules.napoleon.actions import PASS
from trickrules.napoleon.book.scoring import Settlement
from trickrules.napoleon.cards import SUITS
from trickrules.napoleon.engine.table import AUCTION, TRUMP
from trickrules.napoleon.options import once_per_rules

_TRIALS = 200  # deals with each trump in turn, before there is any auction
_ROUNDS = (200, 300, 400)  # deals bid with what the earlier ones taught
_DECAYS = (0.5, 0.8, 0.93)  # how fast a card's worth may fall with its place from the top
_LOGISTIC_SPREAD = 1.7  # makes a logistic curve as wide as the standard normal one


class _Ending(NamedTuple):
    """All that decides a deal's scores at any bid."""

    points: int
    changed_trump: bool
    discarded_points: tuple[Card, ...]
    is_alone: bool


class _Lesson(NamedTuple):
    traits: Sequence[float]
    outcome: int
    ending: _Ending
    called: Card
    bid: int | None  # `None` if no auction chose it


@once_per_rules
def experience_of(rules: Rules) -> Experience:
    # A deal that is played out shows what a hand could have made, at any bid.
    played_out = rules.replace(stop_when_decided="never")
    # A user's own rules are equal by name, even with different functions.
    return _learned(played_out, *(_Identity(rule.function) for rule in rules._own_rules()))


class _Identity(NamedTuple):
    thing: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and self.thing is other.thing

    def __hash__(self) -> int:
        return id(self.thing)


@functools.lru_cache(maxsize=64)
def _learned(rules: Rules, *functions: _Identity) -> Experience:
    trials = [_trial(rules, number) for number in range(_TRIALS)]
    settled = functools.cache(functools.partial(_settled, rules))
    lessons: list[_Lesson] = []
    experience = _fitted(rules, trials, lessons, settled)
    for deals in _ROUNDS:
        first = _TRIALS + len(lessons)
        lessons += [_auctioned(rules, first + number, experience) for number in range(deals)]
        experience = _fitted(rules, trials, lessons, settled)
    return experience


def _trial(rules: Rules, number: int) -> _Lesson:
    """The hand with the best cards for a trump plays it, so that every trump is tried."""
    suits = rules.bid_suits or SUITS
    trump, start = suits[number % len(suits)], rules.deal(f"practice {number}")
    places = pecking_order(rules, trump)
    strengths = [sum(_DECAYS[1] ** places[card] for card in hand) for hand in start.hands]
    state = _given(start, strengths.index(max(strengths)), trump)
    return _lesson(state, heuristic.choose, was_bid=False, is_trial=True)


def _auctioned(rules: Rules, number: int, experience: Experience) -> _Lesson:
    """A deal with its auction. If nobody bids, the best hand plays it all the same."""
    state = start = rules.deal(f"practice {number}")
    while state.phase is AUCTION:
        state = state.apply(experience.choose(state.view(state.to_act)))
    if not state.is_over:
        return _lesson(state, experience.choose, was_bid=True, is_trial=False)
    _, seat, trump = max(
        (experience.points(rules, hand, trump), seat, trump)
        for seat, hand in enumerate(start.hands)
        for trump in rules.bid_suits or SUITS
    )
    return _lesson(_given(start, seat, trump), experience.choose, was_bid=False, is_trial=False)


def _given(start: State, seat: int, trump: Suit) -> State:
    """The deal once this seat has the lowest contract."""
    rules = start.rules
    state = rules.start(start.hands, first=seat)
    state = state.apply(Bid(rules.min_bid, trump if rules.bid_suits else None))
    while state.phase is AUCTION:
        state = state.apply(PASS)
    return state.apply(NameTrump(trump)) if state.phase is TRUMP else state


def _lesson(
    state: State, choose: Callable[[View], Action], *, was_bid: bool, is_trial: bool
) -> _Lesson:
    """Play a deal out from the end of its auction."""
    rules, seat = state.rules, state.napoleon
    assert seat is not None
    cards = seen_in_auction(state.view(seat))
    if state.phase is TRUMP:
        state = state.apply(choose(state.view(seat)))
    assert state.trump
    traits = [*map(math.fsum, zip(*map(_traits(rules, state.trump).get, cards), strict=True))]
    traits += [*(state.trump is suit for suit in Suit), is_trial]
    while not state.is_over:
        state = state.apply(choose(state.view(state.to_act)))
    result, bid, called = state.result, state.bid, state.called
    assert result and bid and called and result.points is not None and result.contract  # noqa: PT018
    # Taking every point has rules of its own, so it stays the highest outcome.
    raised = 0 if result.points == rules.total_points else result.contract - bid.count
    ending = _Ending(
        result.points,
        state._table.setup.changed_trump,
        tuple(card for card in state.discards if card.rank in rules.point_ranks),
        result.adjutant is None,
    )
    return _Lesson(traits, result.points - raised, ending, called, bid.count if was_bid else None)


@once_per_rules
def _traits(rules: Rules, trump: Suit) -> dict[Card, tuple[float, ...]]:
    """What may make a card worth having. How much each counts is learned."""
    places, traits = pecking_order(rules, trump), {}
    for card, place in places.items():
        above = sum(other.suit is card.suit and at < place for other, at in places.items())
        traits[card] = (
            *(decay**place for decay in _DECAYS),
            card.suit is trump,
            card.suit is not trump and 0.5**above,
            card.suit is None,
            card.rank in rules.point_ranks,
            1,  # an open blind adds cards
        )
    return traits


def _settled(rules: Rules, bid: int, ending: _Ending) -> Settlement:
    points, changed, discards, alone = ending
    return rules.settle(
        bid=bid, points=points, changed_trump=changed, discards=discards, alone=alone
    )


def _fitted(
    rules: Rules,
    trials: list[_Lesson],
    auctions: list[_Lesson],
    settled: Callable[[int, _Ending], Settlement],
) -> Experience:
    """What cards are worth comes from every deal, and chances from auctions if there are any."""
    every, lessons = trials + auctions, auctions or trials
    *weights, constant = least_squares([it.traits for it in every], [it.outcome for it in every])
    *of_trumps, of_trial = weights[-len(Suit) - 1 :]
    expected = [constant + dot(weights, it.traits) for it in lessons]
    outcomes = [it.outcome for it in lessons]
    spread = math.dist(expected, outcomes) / math.sqrt(len(lessons))
    slope = _LOGISTIC_SPREAD / max(spread, 0.1)

    endings = defaultdict(list)
    for lesson in sorted(lessons, key=lambda it: it.outcome):
        endings[lesson.outcome].append(lesson.ending)
    counts = {*range(rules.min_bid, rules._highest_bid + 1)}
    counts |= {rules.forced_bid.count} if rules.all_pass == "forced" and rules.forced_bid else set()
    results = {
        count: [[settled(count, ending) for ending in group] for group in endings.values()]
        for count in counts
    }

    likely_bid = min(max(median_low(outcomes), rules.min_bid), rules._highest_bid)
    played = [settled(it.bid, it.ending).scores for it in lessons if it.bid]
    # The trials steady these means where few deals are bid, and weigh little where many are.
    played += [settled(likely_bid, it.ending).scores for it in trials[:20]]
    usual = {role: fmean([it[role] for it in played if role in it] or [0]) for role in Role}
    calls = Counter(lesson.called for lesson in lessons)
    return Experience(
        base={
            suit: constant + weight + (0 if auctions else of_trial)
            for suit, weight in zip(Suit, of_trumps, strict=True)
        },
        worth={
            suit: {card: dot(weights, traits) for card, traits in _traits(rules, suit).items()}
            for suit in {*SUITS, *rules.bid_suits}  # a user's own power may not expect others
        },
        slope=slope,
        cuts=cut_points([slope * points for points in expected], outcomes),
        made={
            count: [fmean(it.won for it in group) for group in groups]
            for count, groups in results.items()
        },
        scores={
            count: [fmean(it.scores[Role.NAPOLEON] for it in group) for group in groups]
            for count, groups in results.items()
        },
        called={card: calls[card] / len(lessons) for card in rules.pack},
        usual=usual,
        fresh_deal=(sum(usual.values()) + (rules.players - 3) * usual[Role.ALLY]) / rules.players,
    )
