"""Finding a deal that fits what was seen, for `View.sample` and for records with unknown cards."""

from __future__ import annotations

from collections import Counter, deque
from random import Random
from typing import TYPE_CHECKING

from trickrules.core.dealing import Deal
from trickrules.core.errors import RulesError
from trickrules.core.history import entries
from trickrules.core.messages import say
from trickrules.qk import events
from trickrules.qk.cards import Card, Row, missing_from, without, write_row
from trickrules.qk.events import Seen
from trickrules.qk.state import State

if TYPE_CHECKING:
    from trickrules.qk.rules import Rules
    from trickrules.qk.view import View


class Ledger:
    """Follows events, and works out which face-down card each card that turns up can have been.

    The deal is a row of places: each hand, then the deck from its top. A card that turns up is
    given any blank place that its seat has received so far. Later cards have more places to choose
    from, never fewer, so no choice is ever a dead end.
    """

    def __init__(self, rules: Rules, rng: Random, deck: Seen = ()) -> None:
        """`deck` is what is known beforehand of the deck, from its top."""
        self._rules = rules
        self._rng = rng
        self._unplaced = Counter(rules.pack)
        self._deck = deque(card and self._taken(card) for card in deck)
        self._places: list[Card | None] = []
        self._sizes: list[int] = []
        self._known: list[Row] = [() for _ in range(rules.players)]
        self._blanks: list[list[int]] = [[] for _ in range(rules.players)]

    def follow(self, event: events.Event) -> None:
        """Take in one event. Raises `RulesError` if no deal can fit it."""
        match event:
            case events.Dealt(seat, cards):
                self._sizes.append(len(cards))
                for card in cards:
                    self._place(seat, card and self._taken(card))
            case events.Drew(seat, cards):
                for card in cards:
                    self._draw(seat, card)
            case events.Fouled(seat, play):
                self._show(seat, play.all_cards)
            case events.Played(seat, play):
                self._spend(seat, play.all_cards)
            case events.Discarded(seat, cards):
                self._spend(seat, cards)

    def hand(self, seat: int) -> Row | None:
        """A seat's hand, if all of it is known."""
        return None if self._blanks[seat] else self._known[seat]

    def deal(self, first: int, *, shuffle_deck: bool) -> Deal:
        """A deal that fits. Cards that never turned up fill the blanks, and then the deck."""
        spare = list(self._unplaced.elements())
        self._rng.shuffle(spare)
        placed = [card or spare.pop() for card in (*self._places, *self._deck)]
        cards = iter(placed + (spare if shuffle_deck else sorted(spare)))
        hands = tuple(tuple(next(cards) for _ in range(size)) for size in self._sizes)
        return Deal(hands, tuple(cards), first)

    def _draw(self, seat: int, card: Card | None) -> None:
        if len(self._places) < len(self._rules.pack):
            foreseen = self._deck.popleft() if self._deck else None
            self._place(seat, foreseen or (card and self._taken(card)))
        elif card:  # it went under the deck, and is on its second round
            self._known[seat] += (card,)

    def _place(self, seat: int, card: Card | None) -> None:
        if card:
            self._known[seat] += (card,)
        else:
            self._blanks[seat].append(len(self._places))
        self._places.append(card)

    def _show(self, seat: int, cards: Row) -> None:
        new, blanks = missing_from(self._known[seat], cards), self._blanks[seat]
        if len(new) > len(blanks):
            raise RulesError(
                say("qk.error.cannot_hold", cards=write_row(cards), missing=write_row(new))
            )
        for card in new:
            self._places[blanks.pop(self._rng.randrange(len(blanks)))] = self._taken(card)
        self._known[seat] += new

    def _spend(self, seat: int, cards: Row) -> None:
        self._show(seat, cards)
        self._known[seat] = without(self._known[seat], cards)

    def _taken(self, card: Card) -> Card:
        if not self._unplaced[card]:
            raise RulesError(
                say("qk.error.one_too_many", card=card, most=self._rules.pack.count(card))
            )
        self._unplaced[card] -= 1
        return card


def sample(view: View, rng: Random) -> State:
    ledger = Ledger(view.rules, rng)
    for event in view.events:
        ledger.follow(event)
    actions = [action for _, action in entries(view._log)]
    return State._retold(view.rules, ledger.deal(view.first, shuffle_deck=True), actions)
