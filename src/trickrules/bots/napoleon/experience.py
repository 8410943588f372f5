"""What a bidder knows of one rule set, and the bids that follow from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise

from attrs import define, field

from trickrules.bots.napoleon import contracts, heuristic
from trickrules.bots.napoleon.fitting import dot, logistic
from trickrules.napoleon import Action, Bid, Card, Role, Suit, View
from trickrules.napoleon.actions import MISDEAL, PASS
from trickrules.napoleon.cards import SUITS, cards_in
from trickrules.napoleon.engine.table import AUCTION
from trickrules.napoleon.options import Options

_STEPS = 10  # hands are told apart to a tenth of a point card


def seen_in_auction(view: View) -> tuple[Card, ...]:
    """The cards that a seat could count on as it bid: those dealt to it, and an open blind."""
    is_open = view.rules.blind_open or view._table.auction.blind_is_open
    return cards_in(view._dealt) + (view.blind if is_open else ())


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
        if most < self.fresh_deal and contracts.may_throw_in(view):
            best, most = MISDEAL, self.fresh_deal
        for lowest in contracts.lowest_bids(rules, view.bid):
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
