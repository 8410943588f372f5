"""A Napoleon bot that learns what to bid under any rules, by playing practice deals.

It first tries every trump, and then plays deals whose auctions are bid by what those trials taught.
The seeds are fixed, so a rule that never comes into play teaches the same bids. The regressions are
plain Python, because bots must run without NumPy.
"""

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

from attrs import frozen

from trickrules.analysis.napoleon.strength import lowest_bids, pecking_order
from trickrules.bots.napoleon import heuristic
from trickrules.bots.turns import check_turn, check_view
from trickrules.core.checks import whole
from trickrules.core.errors import IllegalActionError, NotationError
from trickrules.core.text import quoted
from trickrules.napoleon import Action, Bid, Card, NameTrump, Phase, Role, Rules, State, Suit, View
from trickrules.napoleon.actions import MISDEAL, PASS
from trickrules.napoleon.cards import SUITS, cards_in
from trickrules.napoleon.engine.public_state import AUCTION, TRUMP
from trickrules.napoleon.laws.scoring import Settlement
from trickrules.napoleon.notation import as_bid
from trickrules.napoleon.options import Options, once_per_rules

PARTS = 8
"""The practice is divided into so many parts, so that an experiment can measure its luck."""

_TRIALS = 200  # deals with each trump in turn, and no auction
_AUCTIONS = 900  # deals with an auction
_REHEARSALS, _AUCTIONS_A_REHEARSAL = 3, 48  # for each part; these are bid but not played
_DECAYS = (0.5, 0.8, 0.93)  # how fast a card's worth may fall with its place from the top
_LOGISTIC_SPREAD = 1.7  # makes a logistic curve as wide as the standard normal one
_STEPS = 20  # hands are told apart to a twentieth of a point card
_BOLDEST = 20
_RIDGE = 1.0  # keeps a weight near zero until there is evidence for it
_SWEEPS = 300


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    return math.fsum(map(mul, a, b))


def least_squares(rows: Sequence[Sequence[float]], targets: Sequence[float]) -> list[float]:
    """Fit a weight to each column, and last a constant, by ridge regression and Gauss-Seidel."""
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


def cut_points(
    strengths: Sequence[float], outcomes: Sequence[int], levels: Sequence[int]
) -> list[float]:
    """For each level of outcome, find the strength that reaches it half of the time.

    It is a proportional-odds model: `logistic(strength - cut)` is the chance of that outcome or a
    higher one, and each cut makes those chances add up to the count that was seen.
    """
    bins = Counter(round(strength, 2) for strength in strengths)
    cuts = []
    for level in levels:
        reached = sum(outcome >= level for outcome in outcomes)
        low, high = min(bins) - 10, max(bins) + 10
        while high - low > 0.002:
            cut = (low + high) / 2
            expected = math.fsum(count * logistic(it - cut) for it, count in bins.items())
            low, high = (cut, high) if expected > reached else (low, cut)
        cuts.append(low)
    return cuts


def seen_in_auction(view: View) -> tuple[Card, ...]:
    """Return the cards that a seat could count on as it bid: its own, and an open blind."""
    is_open = view.rules.blind_open or view.public_state.auction.blind_is_open
    return cards_in(view.dealt_mask) + (view.blind if is_open else ())


class _Ending(NamedTuple):
    """Everything but the bid and the trump that decides a deal's scores."""

    points: int
    changed_trump: bool
    discarded_points: tuple[Card, ...]
    is_alone: bool


class _Lesson(NamedTuple):
    traits: Sequence[float]
    outcome: int  # point cards, less whatever raised the contract
    ending: _Ending
    called: Card


class _Payoffs(NamedTuple):
    """For each outcome, how often it makes some bid, and what each role then scores."""

    made: Sequence[float]
    scores: Mapping[Role, Sequence[float]]


class Practice:
    """The practice deals of one rule set, and what they show each card to be worth."""

    def __init__(self, rules: Rules, trials: list[_Lesson], auctions: list[_Lesson]) -> None:
        self.rules = rules
        every, lessons = trials + auctions, auctions or trials
        *weights, constant = least_squares(
            [it.traits for it in every], [it.outcome for it in every]
        )
        of_trumps = weights[-len(Suit) - 1 : -1]
        self._base = {suit: constant + it for suit, it in zip(Suit, of_trumps, strict=True)}
        self._worth = {
            suit: {card: dot(weights, traits) for card, traits in _traits(rules, suit).items()}
            for suit in {*SUITS, *rules.bid_suits}  # a user's own power may not expect others
        }
        self.expected = [constant + dot(weights, it.traits) for it in lessons]
        self.outcomes = [it.outcome for it in lessons]
        spread = math.dist(self.expected, self.outcomes) / math.sqrt(len(lessons))
        self.slope = _LOGISTIC_SPREAD / max(spread, 0.1)  # turns points into a strength
        calls = Counter(lesson.called for lesson in lessons)
        self.called = {card: calls[card] / len(lessons) for card in rules.pack}
        self.endings: defaultdict[int, Counter[_Ending]] = defaultdict(Counter)  # by outcome
        for lesson in sorted(lessons, key=lambda it: it.outcome):
            self.endings[lesson.outcome][lesson.ending] += 1
        self.payoffs = functools.cache(self._payoffs)
        self.bidder = functools.cache(functools.partial(Bidder, self))

    def points(self, rules: Options, cards: Sequence[Card], trump: Suit) -> float:
        """Return the outcome that a Napoleon with these cards can expect."""
        return self._base[trump] + sum(map(self._worth[trump].__getitem__, cards))

    def outlook(self, cards: Sequence[Card], bid: Bid) -> tuple[float, Suit]:
        """Return the outcome to expect of a bid, and its trump."""
        trumps = [bid.suit] if bid.suit else SUITS
        return max([(self.points(self.rules, cards, trump), trump) for trump in trumps])

    def _payoffs(self, bid: int, trump: Suit) -> _Payoffs:
        def settled(ending: _Ending) -> Settlement:
            points, changed, discards, alone = ending
            return self.rules.settle(
                bid=bid,
                points=points,
                changed_trump=changed,
                discards=discards,
                alone=alone,
                trump=trump,
            )

        groups = [
            [result for ending, times in group.items() for result in [settled(ending)] * times]
            for group in self.endings.values()
        ]
        return _Payoffs(
            [fmean(it.won for it in group) for group in groups],
            {
                role: [
                    fmean([it.scores[role] for it in group if role in it.scores] or [0])
                    for group in groups
                ]
                for role in Role
            },
        )


class Bidder:
    """Bids by the chances that one part of the practice shows, or all of it."""

    def __init__(self, practice: Practice, part: int | None) -> None:
        self._practice, rules = practice, practice.rules
        own = slice(None) if part is None else slice(part, None, PARTS)
        expected, outcomes = practice.expected[own], practice.outcomes[own]
        strengths = [practice.slope * points for points in expected]
        self._cuts = cut_points(strengths, outcomes, list(practice.endings)[1:])
        self._best_from = functools.cache(self._best_bids)

        # What passing is worth depends on how high the others bid, and that on what passing is
        # worth. So a first guess is corrected by auctions against bidders like this one.
        likely = min(max(median_low(outcomes), rules.min_bid), rules.compiled.highest_bid)
        self._usual = self._scores(likely, fmean(expected), (rules.bid_suits or SUITS)[0])
        for rehearsal in range(_REHEARSALS):
            seeds = range(_AUCTIONS_A_REHEARSAL * (2 if part is None else PARTS))[own]
            won = [self._rehearsed(rules.deal(f"auction {rehearsal} {seed}")) for seed in seeds]
            scores = [*filter(None, won), *[self._usual] * len(seeds)]
            self._usual = {role: fmean(it[role] for it in scores) for role in Role}

    def chance(self, cards: Sequence[Card], bid: Bid) -> float:
        points, trump = self._practice.outlook(cards, bid)
        return dot(self._chances(points), self._practice.payoffs(bid.count, trump).made)

    def choose(self, view: View, boldness: float = 0.0) -> Action:
        """Return the bid with the best expected score, unless passing is worth more."""
        rules, usual, cards = view.rules, self._usual, seen_in_auction(view)
        is_called = sum(map(self._practice.called.__getitem__, view.hand))
        best: Action = PASS
        most = is_called * usual[Role.ADJUTANT] + (1 - is_called) * usual[Role.ALLY]
        fresh_deal = (sum(usual.values()) + (rules.players - 3) * usual[Role.ALLY]) / rules.players
        if rules.first_must_bid and PASS not in view.legal_actions():
            most = -math.inf
        bids = []
        for lowest in lowest_bids(rules, view.bid):
            points, trump = self._practice.outlook(cards, lowest)
            score, count = self._best_from(round((points + boldness) * _STEPS), trump)[lowest.count]
            bids.append((score, points, Bid(count, lowest.suit)))
        if most < fresh_deal and heuristic.may_throw_in(view):
            best, most = MISDEAL, fresh_deal
        if bids and (top := max(bids, key=lambda it: it[:2]))[0] > most:
            return top[2]
        return best

    def auctioned(self, state: State) -> State:
        """Bid in every seat until the auction is over."""
        while state.phase is AUCTION:
            state = state.apply(self.choose(state.view(state.to_act)))
        return state

    def _rehearsed(self, start: State) -> dict[Role, float] | None:
        """Bid a deal, and return what each role can then expect. A void deal gives `None`."""
        state = self.auctioned(start)
        if state.is_over or state.bid is None:
            return None
        cards = seen_in_auction(state.view(state.napoleon))
        return self._scores(state.bid.count, *self._practice.outlook(cards, state.bid))

    def _scores(self, bid: int, points: float, trump: Suit) -> dict[Role, float]:
        chances, payoffs = self._chances(points), self._practice.payoffs(bid, trump)
        return {role: dot(chances, scores) for role, scores in payoffs.scores.items()}

    def _chances(self, points: float) -> list[float]:
        """Return the chance of each outcome, lowest first."""
        strength = self._practice.slope * points
        at_least = [1.0, *(logistic(strength - cut) for cut in self._cuts), 0.0]
        return [this - higher for this, higher in pairwise(at_least)]

    def _best_bids(self, steps: int, trump: Suit) -> dict[int, tuple[float, int]]:
        """Map each bid to the best expected score from it upward, and the lowest bid with that."""
        rules, chances = self._practice.rules, self._chances(steps / _STEPS)
        table, best = {}, (-math.inf, 0)
        for count in range(rules.compiled.highest_bid, rules.min_bid - 1, -1):
            score = round(
                dot(chances, self._practice.payoffs(count, trump).scores[Role.NAPOLEON]), 9
            )
            table[count] = best = (score, count) if score >= best[0] else best
        return table


@once_per_rules
def practice_of(rules: Rules) -> Practice:
    # A deal that is played out shows what a hand could have made, at any bid.
    played_out = rules.replace(stop_when_decided="never")
    # A user's own rules are equal by name, even with different functions. The cached practice
    # keeps those functions alive, so their ids stay theirs.
    return _practised(played_out, *(id(rule.function) for rule in rules.settings.own_rules()))


@functools.lru_cache(maxsize=64)
def _practised(rules: Rules, *functions: int) -> Practice:
    trials = [_trial(rules, number) for number in range(_TRIALS)]
    first = Practice(rules, trials, [])
    return Practice(rules, trials, [_auctioned(first, _TRIALS + it) for it in range(_AUCTIONS)])


def _trial(rules: Rules, number: int) -> _Lesson:
    """Let the hand with the best cards for a trump play it, so that every trump is tried."""
    suits = rules.bid_suits or SUITS
    trump, start = suits[number % len(suits)], rules.deal(f"practice {number}")
    places = pecking_order(rules, trump)
    strengths = [sum(_DECAYS[1] ** places[card] for card in hand) for hand in start.hands]
    state = _given(start, strengths.index(max(strengths)), trump)
    # Napoleon keeps the trump that is on trial, because every trump seems equally good.
    return _lesson(state, lambda view: heuristic.choose(view, lambda *_: 0), is_trial=True)


def _auctioned(practice: Practice, number: int) -> _Lesson:
    """Play a deal with its auction. If nobody bids, the best hand plays it all the same."""
    rules = practice.rules
    state = practice.bidder(None).auctioned(start := rules.deal(f"practice {number}"))
    if state.is_over:
        _, seat, trump = max(
            (practice.points(rules, hand, trump), seat, trump)
            for seat, hand in enumerate(start.hands)
            for trump in rules.bid_suits or SUITS
        )
        state = _given(start, seat, trump)
    return _lesson(state, lambda view: heuristic.choose(view, practice.points), is_trial=False)


def _given(start: State, seat: int, trump: Suit) -> State:
    """Give a seat the lowest contract in a deal."""
    rules = start.rules
    state = rules.start(start.hands, first=seat)
    state = state.apply(Bid(rules.min_bid, trump if rules.bid_suits else None))
    while state.phase is AUCTION:
        state = state.apply(PASS)
    return state.apply(NameTrump(trump)) if state.phase is TRUMP else state


def _lesson(state: State, choose: Callable[[View], Action], *, is_trial: bool) -> _Lesson:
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
    return _Lesson(traits, result.points - raised, ending, called)


@once_per_rules
def _traits(rules: Rules, trump: Suit) -> dict[Card, tuple[float, ...]]:
    """Describe each card by what may make it worth having. Their weights are learned."""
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


@frozen(kw_only=True)
class Learner:
    """A Napoleon bot that bids for the best expected score, and plays as `heuristic` does.

    The first time that it meets a rule set, it plays 1,100 seeded practice deals, which takes a few
    seconds. So it knows what a hand is worth under your own powers and scoring too, and it is the
    same bidder in every process.

    Attributes:
        boldness: The point cards that it adds to what it expects of a hand. Below 0, it is timid.
        part: From 0 to 7, to judge its chances by that eighth of its practice alone. The lab takes
            each part in turn, so that its intervals include the luck of the practice.
    """

    boldness: float = 0.0
    part: int | None = None

    def __attrs_post_init__(self) -> None:
        if self.part is not None:
            whole("part", self.part, 0, PARTS - 1)
        given: object = self.boldness
        is_number = isinstance(given, numbers.Real) and not isinstance(given, bool)
        if not (is_number and abs(self.boldness) <= _BOLDEST):
            raise NotationError(
                f"boldness must be a number from -{_BOLDEST} to {_BOLDEST}, not {quoted(given)}."
            )

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action for the seat whose view this is."""
        check_turn(type(self).__name__, view, View)
        if view.phase is Phase.AUCTION:
            return practice_of(view.rules).bidder(self.part).choose(view, self.boldness)
        return heuristic.choose(view, _points)

    def chance(self, view: View, bid: Bid | str | int) -> float:
        """How likely this seat is to make a bid, if it wins the auction. Boldness plays no part.

        It goes by what the seat saw in the auction: its hand as dealt, and an open blind.
        """
        check_view(type(self).__name__, view, View)
        if view.seat is None:
            raise NotationError("A chance needs a seat's view, not a spectator's.")
        rules, offer = view.rules, as_bid(bid)
        if offer != rules.compiled.forced_bid and not (ruling := rules.judge_bid(offer)).is_legal:
            raise IllegalActionError(ruling)
        return practice_of(rules).bidder(self.part).chance(seen_in_auction(view), offer)


def _points(rules: Any, cards: Sequence[Card], trump: Suit) -> float:
    """Value a hand, to name or change trumps. So a given contract seldom needs any practice."""
    return practice_of(rules).points(rules, cards, trump)
