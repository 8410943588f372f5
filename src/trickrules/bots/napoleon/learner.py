"""A Napoleon bot that learns what to bid under any rules, by playing practice deals."""

from __future__ import annotations

import functools
import math
import numbers
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from operator import mul
from random import Random
from statistics import fmean, median_low
from typing import Any, NamedTuple

from attrs import define, field, frozen

from trickrules.analysis.napoleon.strength import pecking_order
from trickrules.bots.napoleon import heuristic
from trickrules.bots.turns import check_turn, check_view
from trickrules.core.errors import IllegalActionError, NotationError
from trickrules.core.text import quoted
from trickrules.napoleon import Action, Bid, Card, NameTrump, Phase, Role, Rules, State, Suit, View
from trickrules.napoleon.actions import MISDEAL, PASS
from trickrules.napoleon.cards import SUITS, cards_in
from trickrules.napoleon.engine.public_state import AUCTION, TRUMP
from trickrules.napoleon.laws.scoring import Settlement
from trickrules.napoleon.notation import as_bid
from trickrules.napoleon.options import Options, once_per_rules

# Two small regressions. They are plain Python, for bots must run without NumPy.


_RIDGE = 1.0  # keeps a weight near zero until there is evidence for it
_SWEEPS = 300


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    return math.fsum(map(mul, a, b))


def least_squares(rows: Sequence[Sequence[float]], targets: Sequence[float]) -> list[float]:
    """The weight of each column, and last a constant. It is ridge regression, by Gauss-Seidel."""
    raw = list(zip(*rows, strict=True))
    means = [math.fsum(column) / len(rows) for column in raw]
    columns = [[x - mean for x in column] for column, mean in zip(raw, means, strict=True)]
    gram = [[dot(a, b) for b in columns] for a in columns]
    wanted, weights = [dot(column, targets) for column in columns], [0.0] * len(columns)
    for _ in range(_SWEEPS):
        for i, row in enumerate(gram):
            weights[i] += (wanted[i] - dot(row, weights) - _RIDGE * weights[i]) / (row[i] + _RIDGE)
    return [*weights, math.fsum(targets) / len(rows) - dot(weights, means)]


def logistic(x: float) -> float:
    return 0.5 + 0.5 * math.tanh(x / 2)


def cut_points(strengths: Sequence[float], outcomes: Sequence[int]) -> list[float]:
    """For each outcome but the lowest, the strength that reaches it half of the time.

    It is a proportional-odds model: `logistic(strength - cut)` is the chance of that outcome or a
    higher one, and each cut makes those chances add up to the count that was seen.
    """
    bins = Counter(round(strength, 1) for strength in strengths)
    cuts = []
    for level in sorted(set(outcomes))[1:]:
        reached = sum(outcome >= level for outcome in outcomes)
        low, high = min(bins) - 10, max(bins) + 10
        while high - low > 0.01:
            cut = (low + high) / 2
            expected = math.fsum(count * logistic(it - cut) for it, count in bins.items())
            low, high = (cut, high) if expected > reached else (low, cut)
        cuts.append(low)
    return cuts


# What a bidder knows of one rule set, and the bids that follow from it.


_STEPS = 10  # hands are told apart to a tenth of a point card


def seen_in_auction(view: View) -> tuple[Card, ...]:
    """The cards that a seat could count on as it bid: those dealt to it, and an open blind."""
    is_open = view.rules.blind_open or view.public_state.auction.blind_is_open
    return cards_in(view.dealt_mask) + (view.blind if is_open else ())


@define(kw_only=True, eq=False)
class Experience:
    """An outcome is a number of point cards, less whatever raised the contract.

    Attributes:
        base: For each trump, the outcome to expect before any card is counted.
        worth: For each trump, what each card adds.
        slope: Turns an expected outcome into a strength.
        cuts: The strength that reaches each outcome but the lowest half of the time.
        made: For each bid, how often each outcome makes it.
        scores: For each bid, what each outcome scores for Napoleon.
        called: How often each card is called.
        usual: The mean score of each role.
        fresh_deal: What a seat can expect of the next deal, if this one is void.
    """

    base: Mapping[Suit, float]
    worth: Mapping[Suit, Mapping[Card, float]]
    slope: float
    cuts: Sequence[float]
    made: Mapping[int, Sequence[float]]
    scores: Mapping[int, Sequence[float]]
    called: Mapping[Card, float]
    usual: Mapping[Role, float]
    fresh_deal: float
    _best_bids: dict[int, dict[int, tuple[float, int]]] = field(factory=dict, init=False)

    def points(self, rules: Options, cards: Sequence[Card], trump: Suit) -> float:
        return self.base[trump] + sum(map(self.worth[trump].__getitem__, cards))

    def chance(self, rules: Options, cards: Sequence[Card], bid: Bid) -> float:
        return dot(self._chances(self._expected(rules, cards, bid)), self.made[bid.count])

    def choose(self, view: View, boldness: float = 0.0) -> Action:
        """The bid with the best expected score, unless passing is worth more."""
        if view.phase is not AUCTION:
            return heuristic.choose(view, self.points)
        rules, hand = view.rules, view.hand
        cards = seen_in_auction(view)
        best: Action = PASS
        most = self._passing(hand)
        if most < self.fresh_deal and heuristic.may_throw_in(view):
            best, most = MISDEAL, self.fresh_deal
        for lowest in heuristic.lowest_bids(rules, view.bid):
            points = self._expected(rules, cards, lowest) + boldness
            score, count = self._best_from(round(points * _STEPS))[lowest.count]
            if score > most:
                best, most = lowest if count == lowest.count else Bid(count, lowest.suit), score
        return best

    def _expected(self, rules: Options, cards: Sequence[Card], bid: Bid) -> float:
        if bid.suit:
            return self.points(rules, cards, bid.suit)
        return max([self.points(rules, cards, suit) for suit in SUITS])

    def _passing(self, hand: Sequence[Card]) -> float:
        is_called = sum(map(self.called.__getitem__, hand))
        return is_called * self.usual[Role.ADJUTANT] + (1 - is_called) * self.usual[Role.ALLY]

    def _chances(self, points: float) -> list[float]:
        at_least = [1.0, *(logistic(self.slope * points - cut) for cut in self.cuts), 0.0]
        return [this - higher for this, higher in pairwise(at_least)]

    def _best_from(self, steps: int) -> dict[int, tuple[float, int]]:
        """For each bid, the best expected score of it or any higher, and the lowest that has it."""
        if steps not in self._best_bids:
            chances, table, best = self._chances(steps / _STEPS), {}, (float("-inf"), 0)
            for count in sorted(self.scores, reverse=True):
                score = round(dot(chances, self.scores[count]), 9)
                table[count] = best = (score, count) if score >= best[0] else best
            self._best_bids[steps] = table
        return self._best_bids[steps]


# Learning a rule set by playing it. The seeds are fixed, so like rules teach like bids.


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
    return _learned(played_out, *(_Identity(rule.function) for rule in rules.settings.own_rules()))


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
        state.public_state.setup.changed_trump,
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
    counts = {*range(rules.min_bid, rules.compiled.highest_bid + 1)}
    counts |= {rules.forced_bid.count} if rules.all_pass == "forced" and rules.forced_bid else set()
    results = {
        count: [[settled(count, ending) for ending in group] for group in endings.values()]
        for count in counts
    }

    likely_bid = min(max(median_low(outcomes), rules.min_bid), rules.compiled.highest_bid)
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


# A Napoleon bot that learns what to bid under any rules.


_BOLDEST = 20


@frozen(kw_only=True)
class Learner:
    """A Napoleon bot that bids for the best expected score, and plays as `heuristic` does.

    The first time that it meets a rule set, it plays 1,100 seeded deals against itself, which takes
    a few seconds. So it knows what a hand is worth under your own powers and scoring too, and it is
    the same bidder in every process.

    Attributes:
        boldness: The point cards that it adds to what it expects of a hand. Below 0, it is timid.
    """

    boldness: float = 0.0

    def __attrs_post_init__(self) -> None:
        given: object = self.boldness
        is_number = isinstance(given, numbers.Real) and not isinstance(given, bool)
        if not (is_number and abs(self.boldness) <= _BOLDEST):
            raise NotationError(
                f"boldness must be a number from -{_BOLDEST} to {_BOLDEST}, not {quoted(given)}."
            )

    def __call__(self, view: View, rng: Random) -> Action:
        """The action of the seat whose view this is."""
        check_turn(type(self).__name__, view, View)
        if view.phase is Phase.AUCTION:
            return experience_of(view.rules).choose(view, self.boldness)
        return heuristic.choose(view, _points)

    def chance(self, view: View, bid: Bid | str | int) -> float:
        """How likely this seat is to make a bid, if it wins the auction. Boldness plays no part.

        It goes by what the seat saw in the auction: its hand as dealt, and an open blind.
        """
        check_view(type(self).__name__, view, View)
        if view.seat is None:
            raise NotationError("A chance needs a seat's view, not a spectator's.")
        rules, offer = view.rules, as_bid(bid)
        is_forced = rules.all_pass == "forced" and offer == rules.forced_bid
        if not is_forced and (ruling := rules.judge_bid(offer)).verdict == "illegal":
            raise IllegalActionError(ruling)
        return experience_of(rules).chance(rules, seen_in_auction(view), offer)


def _points(rules: Any, cards: Sequence[Card], trump: Suit) -> float:
    """Asked only to name or change trumps, so a given contract seldom needs any learning."""
    return experience_of(rules).points(rules, cards, trump)
