"""Deals that fit a view, each drawn about as often as it explains what the players did.

Few uniform samples give Napoleon a hand worth bidding, so sorting through them is too slow. This
starts from one and swaps unseen cards between piles, by the Metropolis rule. *Doubt* is minus the
logarithm of a weight. It is never infinite, since players overbid, underbid and bluff.
"""

from __future__ import annotations

import itertools
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from operator import add, and_, sub
from random import Random

from trickrules.analysis.napoleon.strength import (
    discard_costs,
    implied_by_call,
    lowest_bids,
    valuation,
)
from trickrules.core.history import unwind
from trickrules.napoleon import Bid, Card, NameTrump, Pass, State, Suit, View
from trickrules.napoleon.cards import NO_CARDS, SUITS, CardSet, cards_in
from trickrules.napoleon.engine.log import no_deal
from trickrules.napoleon.laws import exchange
from trickrules.napoleon.sampling import Clues

# The doubt for each point card in twenty by which a hand differs from what its player showed.
_OVERBID, _WRONG_SUIT, _UNDERBID = 3.0, 1.5, 4.0
_WASTED = 20.0  # by which a discarded card was worth more than one that was kept
_MOST_DOUBT = 6.0  # of a pass, of a discard, or of one card's place
_OWN_CALL = 0.02  # how often Napoleon knowingly calls a card of his own
# How much a play tells that its player is the adjutant, as the logarithm of the odds.
_TRUMP_LEAD, _POINT_GIVEN = 2.5, 1.0  # a point card counts double if it does not follow suit

_WARM_UP, _RUN = 6, 10  # rounds of swaps before the first deal, and deals from one start


def likely_deals(view: View, rng: Random) -> Iterator[State]:
    """Yield whole states endlessly, all of which the seat cannot tell from the real one."""
    clues = Clues(view.public_state, view.seen_cards())
    evidence = _Evidence(view, clues)
    for start in clues.layouts(rng):
        for piles in itertools.islice(evidence.walk(start, rng), _WARM_UP, _WARM_UP + _RUN):
            while (secrets := clues.secrets(piles, rng)) is None:
                pass
            yield State(view.public_state, view.log, secrets)
    raise no_deal()


def _signs_of_the_adjutant(view: View) -> Iterator[tuple[int, float]]:
    """Yield the seats that helped Napoleon, and with a minus sign those that helped the others."""
    public, napoleon = view.public_state, view.napoleon
    for lead, _ in public.tricks_begun():
        if lead.asked is view.trump and lead.seat != napoleon:
            yield lead.seat, _TRUMP_LEAD
    for lead, cards, winner in public.taken:
        seats = [seat % view.rules.players for seat, _ in enumerate(cards, lead.seat)]
        for place, (seat, card) in enumerate(zip(seats, cards, strict=True)):
            is_gift = place and seat not in (napoleon, winner)
            if is_gift and card.bit & view.rules.compiled.point_mask:
                sign = 1 if winner == napoleon else -(napoleon in seats[:place])
                yield seat, sign * _POINT_GIVEN * (1 if card.suit is lead.asked else 2)


class _Bidder:
    """What a seat's bids show about its hand. `values` are its expected points with each trump."""

    def __init__(self, trumps: list[Suit], worths: dict[Card, list[float]], scale: float) -> None:
        self.trumps, self.worths, self.scale = trumps, worths, scale
        self.least = -math.inf
        self.suit: Suit | None = None
        self.declined: list[float] = []  # the bids that it could have made when it passed

    def adding(self, cards: Iterable[Card], values: Sequence[float]) -> list[float]:
        return list(map(sum, zip(values, *map(self.worths.__getitem__, cards), strict=True)))

    def doubt(self, values: list[float]) -> float:
        best = max(values)
        value = values[self.trumps.index(self.suit)] if self.suit else best
        doubt = _WRONG_SUIT * (best - value) + _OVERBID * max(0.0, self.least - value)
        spare = max(0.0, *map(sub, values, self.declined)) if self.declined else 0.0
        return self.scale * doubt + min(self.scale * _UNDERBID * spare, _MOST_DOUBT)


class _Evidence:
    """How much doubt the players' choices cast on each way to fill the piles."""

    def __init__(self, view: View, clues: Clues) -> None:
        rules, public = view.rules, view.public_state
        self.cards, self.stories = cards_in(clues.unseen), clues.stories()
        self.scale = 20 / (rules.total_points or 1)
        trumps = list(dict.fromkeys(filter(None, [*(rules.bid_suits or SUITS), view.trump])))
        bases, by_trump = zip(*(valuation(rules, trump) for trump in trumps), strict=True)
        worths = {card: [worth[card] for worth in by_trump] for card in rules.compiled.pack}

        # One more seat, which says nothing, holds the blind until Napoleon takes it.
        self.bidders = [_Bidder(trumps, worths, self.scale) for _ in range(rules.players + 1)]
        self._read_bids(view, trumps)
        taker = view.napoleon if public.setup.blind_taken else None
        self.seat_of = [*range(rules.players), rules.players if taker is None else taker]
        self.seat_of += public.face_down_seats()
        if taker is not None and view.called:  # if he has that card, he did not bid on it
            self.bidders[taker].worths = worths | {view.called: [0.0] * len(trumps)}
        played = map(cards_in, (*public.played_by(), NO_CARDS))
        self.bases = [it.adding(next(played), bases) for it in self.bidders]
        if taker is not None:  # nor did he bid on the blind, which is average if it is unseen
            blind = view.blind or rules.compiled.pack
            total = self.bidders[taker].adding(blind, [0.0] * len(trumps))
            share = [points * rules.blind_size / len(blind) for points in total]
            self.bases[taker] = list(map(sub, self.bases[taker], share))
        self.doubts = [
            {card: self._place_doubt(view, card, pile) for card in self.cards}
            for pile in range(len(self.seat_of))
        ]
        self.view, self.played = view, public.played_by()
        self.exchanged: tuple[int, ...] = ()  # the piles of Napoleon's hand and of the discards
        if taker not in (None, view.seat) and public.setup.has_discarded and rules.blind_size:
            self.exchanged = (taker or 0, rules.players)
        if view.called in self.cards:
            for seat, sign in _signs_of_the_adjutant(view):
                self.doubts[seat][view.called] -= sign

    def _read_bids(self, view: View, trumps: list[Suit]) -> None:
        top: Bid | None = None
        for seat, move in unwind(view.log):
            bidder = self.bidders[seat]
            if isinstance(move, Bid):
                top, bidder.least, bidder.suit, bidder.declined = move, move.count, move.suit, []
            elif isinstance(move, NameTrump):
                bidder.suit = move.suit
            elif isinstance(move, Pass) and not bidder.declined:
                lowest = {bid.suit: bid.count for bid in lowest_bids(view.rules, top)}
                bidder.declined = [lowest.get(suit, lowest.get(None, math.inf)) for suit in trumps]

    def _place_doubt(self, view: View, card: Card, pile: int) -> float:
        rules, trump, called = view.rules, view.trump, view.called
        is_napoleons, doubt = self.seat_of[pile] == view.napoleon, 0.0
        if not (trump and called) or view.seat == view.napoleon:
            return doubt
        if card is called and is_napoleons:
            is_luck = exchange.calls_first(rules) and not view.blind
            from_blind = rules.blind_size / (rules.cards_per_hand + rules.blind_size)
            doubt -= math.log(_OWN_CALL + is_luck * from_blind)
        elif card.bit & (implied := implied_by_call(rules, trump, called)) and not is_napoleons:
            doubt += _MOST_DOUBT / math.sqrt(implied.bit_count())  # a low call may be a whim
        return doubt

    def _discard_doubt(self, piles: list[CardSet]) -> float:
        """Doubt each discard by how many cards were kept that would have cost less."""
        view, (napoleon, aside) = self.view, self.exchanged
        assert view.trump
        kept, gone = piles[napoleon] | self.played[napoleon], piles[aside]
        odds = {
            card: math.exp(-self.scale * _WASTED * cost) or sys.float_info.min
            for card, cost in discard_costs(view.rules, view.trump, kept | gone).items()
        }
        others = sum(map(odds.__getitem__, cards_in(kept)))
        return sum([min(math.log1p(others / odds[card]), _MOST_DOUBT) for card in cards_in(gone)])

    def walk(self, piles: list[CardSet], rng: Random) -> Iterator[list[CardSet]]:
        """Yield the piles after each round, in which every unseen card is offered a swap."""
        cards, seat_of, doubts, random = self.cards, self.seat_of, self.doubts, rng.random
        where = {card: pile for pile, held in enumerate(piles) for card in cards_in(held)}
        values = list(self.bases)
        for seat, held in zip(seat_of, piles, strict=True):
            values[seat] = self.bidders[seat].adding(cards_in(held), values[seat])
        bidding = [bidder.doubt(its) for bidder, its in zip(self.bidders, values, strict=True)]
        discarding = self._discard_doubt(piles) if self.exchanged else 0.0
        while True:
            for card in cards:
                other = cards[int(random() * len(cards))]
                here, there = where[card], where[other]
                swapped = piles.copy()
                swapped[here] ^= card.bit | other.bit
                swapped[there] ^= card.bit | other.bit
                if here == there or all(any(map(and_, swapped, it)) for it in self.stories):
                    continue
                rise = doubts[there][card] - doubts[here][card]
                rise += doubts[here][other] - doubts[there][other]
                is_exchanged = here in self.exchanged or there in self.exchanged
                wasted = self._discard_doubt(swapped) if is_exchanged else discarding
                rise += wasted - discarding
                changes = []
                if seat_of[here] != seat_of[there]:
                    for seat, gone, come in (
                        (seat_of[here], card, other),
                        (seat_of[there], other, card),
                    ):
                        bidder = self.bidders[seat]
                        gain = map(sub, bidder.worths[come], bidder.worths[gone])
                        after = list(map(add, values[seat], gain))
                        changes.append((seat, after, doubt := bidder.doubt(after)))
                        rise += doubt - bidding[seat]
                if rise <= 0 or random() < math.exp(-rise):
                    piles, where[card], where[other] = swapped, there, here
                    discarding = wasted
                    for seat, after, doubt in changes:
                        values[seat], bidding[seat] = after, doubt
            yield piles
