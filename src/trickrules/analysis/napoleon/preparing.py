"""Before the first lead: the few actions worth trying, from the acting seat's own cards alone."""

from __future__ import annotations

import itertools

from trickrules.analysis.napoleon.book import book_of
from trickrules.napoleon import (
    Action,
    Bid,
    Call,
    Card,
    Discard,
    NameTrump,
    Pass,
    Phase,
    State,
    Suit,
    View,
)
from trickrules.napoleon.book import discards
from trickrules.napoleon.cards import cards_in, mask_of

_CALLS, _DISCARDS, _SPARE_CARDS = 4, 8, 3


def candidates(view: View) -> list[Action]:
    """The likeliest first: the lowest bid in each suit, a few calls, or a few discards."""
    if view.phase is Phase.EXCHANGE:
        changes = (NameTrump(suit) for suit in Suit)
        return [*_discards(view), *(it for it in changes if view.judge(it).verdict == "legal")]
    legal = list(view.legal_actions())
    if view.phase is Phase.AUCTION:
        bids = sorted((it for it in legal if isinstance(it, Bid)), key=lambda bid: -bid.count)
        return list({bid.suit: bid for bid in bids}.values())
    if view.phase is Phase.TRUMP:
        namings = [it for it in legal if isinstance(it, NameTrump)]
        return [*sorted(namings, key=lambda it: -sum(_worths(view, it.suit, view.hand)))]
    assert view.trump
    book, own = book_of(view.rules, view.trump, None), {*view.hand, *view.discards}
    calls = [it for it in legal if isinstance(it, Call)]
    return [*sorted(calls, key=lambda it: (it.card in own, -book.worth(it.card)))[:_CALLS]]


def prepared(state: State) -> State:
    """The deal at its first lead, if all others pass and Napoleon does what is likeliest."""
    while state.phase is not Phase.PLAY:
        is_auction = state.phase is Phase.AUCTION
        state = state.apply(Pass() if is_auction else candidates(state.view(state.to_act))[0])
    return state


def _worths(view: View, trump: Suit, cards: tuple[Card, ...]) -> list[int]:
    return list(map(book_of(view.rules, trump, view.called).worth, cards))


def _discards(view: View) -> list[Discard]:
    """Weak cards, and sooner those of a short suit."""
    assert view.trump
    hand, suits = view.hand, [card.suit for card in view.hand]
    worths = zip(hand, _worths(view, view.trump, hand), strict=True)
    cost = {card: worth + 2 * suits.count(card.suit) for card, worth in worths}
    must, may = map(cards_in, discards.must_and_may(view.rules, mask_of(hand)))
    wanted = view.rules.blind_size - len(must)
    weakest = sorted(may, key=cost.__getitem__)[: wanted + _SPARE_CARDS]
    ways = sorted(
        itertools.combinations(weakest, wanted), key=lambda it: sum(map(cost.__getitem__, it))
    )
    return [Discard(must + cards) for cards in ways[:_DISCARDS]]
