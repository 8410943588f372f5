"""All that comes before the first lead: bids, trumps, the call and the discards."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from trickrules.bots.napoleon.strength import pecking_order
from trickrules.napoleon import Action, Bid, Call, Card, Discard, NameTrump, Suit, View
from trickrules.napoleon.actions import MISDEAL, PASS
from trickrules.napoleon.book import auction, discards, trumps
from trickrules.napoleon.cards import PRINTED, SUITS, CardSet, cards_in
from trickrules.napoleon.options import Options, once_per_rules

Valuation = Callable[[Options, Sequence[Card], Suit], float]
"""Gives the point cards that a Napoleon with a hand and a trump can expect his side to take."""

# The share of the points that Napoleon's side takes: a least-squares fit to this bot's own play.
_BASE = -0.025
_PER_SEAT = 1.76  # divided by the number of players
_CALLED_POWER = 0.09  # where being called makes a card strong
_PER_TOP_CARD = 1.07  # this and the next are divided by the number of tricks
_PER_TRUMP = 0.17
_DECAY = 0.85  # a card is worth this much of the one above it

_OPENING_NERVE = 0.03  # somebody has to open, or the cards are dealt again


def expected_points(rules: Options, hand: Sequence[Card], trump: Suit) -> float:
    """The point cards that a Napoleon with this hand can expect his side to take."""
    base, worth = _valuation(rules, trump)
    return base + sum([worth[card] for card in hand])


@once_per_rules
def _valuation(rules: Options, trump: Suit) -> tuple[float, dict[Card, float]]:
    total, tricks = rules.total_points, rules.cards_per_hand
    share = _BASE + _PER_SEAT / rules.players + _CALLED_POWER * ("called" in rules.ranking)
    worth = {
        card: (_PER_TOP_CARD * _DECAY**place + _PER_TRUMP * (card.suit is trump)) * total / tricks
        for card, place in pecking_order(rules, trump).items()
    }
    return share * total, worth


def bid(view: View) -> Action:
    """The lowest bid in the suit with the most to spare, while the hand is worth it."""
    rules, hand = view.rules, view.hand
    best: Action = MISDEAL if may_throw_in(view) else PASS
    most = 0.0 if view.bid else -_OPENING_NERVE * rules.total_points
    for offer in lowest_bids(rules, view.bid):
        suits = [offer.suit] if offer.suit else SUITS
        points = max([expected_points(rules, hand, trump) for trump in suits])
        spare = min(points, rules.total_points) - offer.count
        if spare > most:
            best, most = offer, spare
    return best


def may_throw_in(view: View) -> bool:
    return view.rules.misdeal is not None and MISDEAL in view.legal_actions()


@once_per_rules
def lowest_bids(rules: Options, top: Bid | None) -> tuple[Bid, ...]:
    bids = [choice for choice in auction.choices(rules, top) if isinstance(choice, Bid)]
    return tuple({offer.suit: offer for offer in reversed(bids)}.values())


def name_trump(view: View, points: Valuation) -> NameTrump:
    rules, hand = view.rules, view.hand
    return max(trumps.namings(rules), key=lambda it: points(rules, hand, it.suit))


def call(view: View) -> Call:
    assert view.trump
    own = view._hand | view._discards | view._table.setup.shown_blind
    return Call(best_card_lacking(view.rules, own, view.trump))


def best_card_lacking(rules: Options, own: CardSet, trump: Suit) -> Card:
    return next(card for card in pecking_order(rules, trump) if not card._bit & own)


def change_or_discard(view: View, points: Valuation) -> NameTrump | Discard:
    """Change trumps if the blind makes that worth its cost. Otherwise discard."""
    rules, hand, trump = view.rules, view.hand, view.trump
    assert trump
    changes = trumps.changes(rules, trump, view._table.setup.changed_trump)
    if changes:
        change = max(changes, key=lambda it: points(rules, hand, it.suit))
        gain = points(rules, hand, change.suit) - points(rules, hand, trump)
        if gain > (rules.trump_change_cost or 0):
            return change
    return discard(view)


def discard(view: View) -> Discard:
    """Weak cards go, from short suits first, to make voids for the trumps."""
    rules, hand, trump = view.rules, view._hand, view.trump
    assert trump
    _, worth = _valuation(rules, trump)
    # A discarded point card may be his, go with the first trick, or be lost.
    point_cost = discards.taker(rules, napoleon=-0.5, first_winner=-0.2) or 0.4
    point_cost += 0.5 * rules.discarded_points_raise_contract
    gone, may = discards.must_and_may(rules, hand)

    def loss(card: Card) -> float:
        length = (hand & ~gone & PRINTED[card.suit or trump]).bit_count()
        return worth[card] + point_cost * bool(card._bit & rules._point_mask) + 0.06 * length

    while gone.bit_count() < rules.blind_size:
        gone |= min(cards_in(may & ~gone), key=loss)._bit
    return Discard(cards_in(gone))
