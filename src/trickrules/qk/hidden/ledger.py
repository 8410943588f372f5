"""Following a game's events, to find a deal and shuffles that fit them."""

from __future__ import annotations

from collections import Counter
from itertools import islice
from random import Random

from trickrules.core.dealing import Deal
from trickrules.core.errors import RulesError
from trickrules.core.messages import say
from trickrules.qk import events
from trickrules.qk.cards import Card, Row, missing_from, without, write_row
from trickrules.qk.engine import starts
from trickrules.qk.engine.table import Table
from trickrules.qk.events import Seen
from trickrules.qk.hidden.layout import Layout
from trickrules.qk.options import Sweep


class Ledger:
    """Keeps what each seat is known to hold, and tells a `Layout` of each card that turns up."""

    def __init__(self, opening: Table, rng: Random, deck: Seen = ()) -> None:
        """`deck` is what is known beforehand of the deck, from its top."""
        self._opening, self._rules = opening, opening.rules
        cards = self._rules.pack
        if set_up := opening.set_up:
            cards = without(cards, set_up.aside + (set_up.field.cards if set_up.field else ()))
        self._layout = Layout(cards, rng)
        self._stock = Counter(cards)  # all that has been face down and has not turned up
        self._known: list[Row] = [()] * self._rules.players
        self._blanks = [0] * self._rules.players
        self._sweeps: list[range] = []  # the places that each shuffle put in order
        self._foreseen = dict(enumerate(deck, start=sum(opening.hand_sizes)))
        self._first_deck = {place: card for place, card in self._foreseen.items() if card}
        for place, card in self._first_deck.items():
            self._turn_up(place, card)

    def follow(self, event: events.Event) -> None:
        """Take in one event. Raises `RulesError` if no deal is found that fits it."""
        match event:
            case events.Dealt(seat, cards) | events.Drew(seat, cards):
                for card in cards:
                    self._receive(seat, card)
            case events.Fouled(seat, play):
                self.show(seat, play.all_cards)
            case events.Played(seat, play):
                self._spend(seat, play.all_cards)
            case events.Discarded(seat, cards):
                self._spend(seat, cards)
        if self._rules.sweep is not Sweep.IN_ORDER and (batch := events.swept(event)):
            self._sweep(batch)

    def hand(self, seat: int) -> Row | None:
        """A seat's hand, if all of it is known."""
        return None if self._blanks[seat] else self._known[seat]

    def mix(self) -> None:
        """Make the deal a fair sample, and not just one that fits."""
        self._layout.mix()

    def deal(self, *, key: str = "", sort_rest: bool = False) -> Deal:
        """A deal that fits. `sort_rest` puts in order the cards that the game never reached."""
        opening, slips = self._opening, self._layout.slips

        def lying(places: range, batch: int) -> list[Card]:
            # Cards of later batches took some of these places, and so pushed others further on.
            found = (slips[at] for at in range(places.start, len(slips)))
            return list(islice((slip.card for slip in found if slip.batch <= batch), len(places)))

        row = lying(range(sum(opening.hand_sizes) + opening.deck_size), 0)
        if sort_rest and not self._sweeps:
            reached = max([self._layout.drawn, *(place + 1 for place in self._foreseen)])
            row[reached:] = sorted(row[reached:])
        for place, card in self._first_deck.items():  # a shuffle may have moved those not drawn
            if row[place] is not card:
                free = (at for at in reversed(range(len(row))) if row[at] is card)
                source = next(at for at in free if self._first_deck.get(at) is not card)
                row[place], row[source] = card, row[place]
        cards = iter(row)
        hands = tuple(tuple(islice(cards, size)) for size in opening.hand_sizes)
        shuffles = tuple(tuple(lying(places, n)) for n, places in enumerate(self._sweeps, start=1))
        position = starts.arguments(opening.set_up)
        return Deal(hands, tuple(cards), opening.first, shuffles, key, position)

    def _receive(self, seat: int, card: Card | None) -> None:
        layout = self._layout
        if (place := layout.drawn) < len(layout.slips):  # else it went under in order, face up
            layout.drawn += 1
            if foreseen := self._foreseen.get(place):
                card = foreseen
            elif card:
                self._turn_up(place, card)
            else:
                layout.give(place, seat)
        if card:
            self._known[seat] += (card,)
        else:
            self._blanks[seat] += 1

    def _sweep(self, batch: Row) -> None:
        layout, with_deck = self._layout, self._rules.sweep is Sweep.SHUFFLED_WITH_DECK
        start = layout.drawn if with_deck else len(layout.slips)
        if with_deck:  # what was known of the deck's order holds no longer
            for place in [place for place in self._foreseen if place >= start]:
                if card := self._foreseen.pop(place):
                    layout.release(place)
                    self._stock[card] += 1
        layout.add(batch, with_deck=with_deck)
        self._stock.update(batch)
        self._sweeps.append(range(start, len(layout.slips)))

    def _turn_up(self, place: int, card: Card) -> None:
        self._take(card)
        if not self._layout.fix(place, card):
            raise RulesError(say("qk.error.no_shuffle", card=card))

    def show(self, seat: int, cards: Row) -> None:
        """A seat is seen to hold these cards."""
        new = missing_from(self._known[seat], cards)
        if len(new) > self._blanks[seat]:
            raise RulesError(
                say("qk.error.cannot_hold", cards=write_row(cards), missing=write_row(new))
            )
        for card in new:
            self._take(card)
            if not self._layout.require(seat, card):
                raise RulesError(say("qk.error.no_shuffle", card=card))
        self._blanks[seat] -= len(new)
        self._known[seat] += new

    def _spend(self, seat: int, cards: Row) -> None:
        self.show(seat, cards)
        self._known[seat] = without(self._known[seat], cards)

    def _take(self, card: Card) -> None:
        if not self._stock[card]:
            raise RulesError(
                say("qk.error.one_too_many", card=card, most=self._rules.pack.count(card))
            )
        self._stock[card] -= 1
