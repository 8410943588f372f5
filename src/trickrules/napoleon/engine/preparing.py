"""The phases in which Napoleon acts alone: `trump`, `call` and `exchange`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from trickrules.core.ruling import Ruling
from trickrules.napoleon import events
from trickrules.napoleon.actions import Call, Discard, NameTrump
from trickrules.napoleon.book import call, discards, leading, trumps
from trickrules.napoleon.book.auction import Auction
from trickrules.napoleon.book.special_cards import special_cards
from trickrules.napoleon.cards import NO_CARDS, CardSet, cards_in, mask_of
from trickrules.napoleon.engine.exchanges import Exchanges
from trickrules.napoleon.engine.playing import Leading
from trickrules.napoleon.engine.table import Discarding, Phase, Secrets, Setup, Stage, Table
from trickrules.napoleon.events import Event

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


class NamingTrump(Stage[NameTrump]):
    phase, takes = Phase.TRUMP, (NameTrump,)

    def choices(self, table: Table, own: CardSet) -> Sequence[NameTrump]:
        return trumps.namings(table.rules)

    def refusal(self, table: Table, seat: int, own: CardSet, action: NameTrump) -> Ruling | None:
        return trumps.naming_refusal(table.rules, action.suit)

    def approval(self, table: Table, seat: int, own: CardSet, action: NameTrump) -> Ruling:
        return trumps.naming_approval(table.rules, action.suit)

    def after(self, table: Table, seat: int, move: NameTrump, secrets: Secrets) -> Table:
        setup = table.setup.copy()
        setup.trump = move.suit
        return prepared(table.rules, table.auction, seat, setup, secrets)

    def events(
        self, before: Table, after: Table, seat: int, move: NameTrump, seen: Secrets
    ) -> Iterator[Event]:
        yield events.TrumpNamed(seat, move.suit, is_change=False)


class Calling(Stage[Call]):
    phase, takes = Phase.CALL, (Call,)

    def choices(self, table: Table, own: CardSet) -> Sequence[Call]:
        return call.choices(table.rules, own)

    def refusal(self, table: Table, seat: int, own: CardSet, action: Call) -> Ruling | None:
        return call.refusal(table.rules, action.card, own)

    def approval(self, table: Table, seat: int, own: CardSet, action: Call) -> Ruling:
        return call.approval(table.rules, action.card)

    def after(self, table: Table, seat: int, move: Call, secrets: Secrets) -> Table:
        setup = table.setup.copy()
        setup.called = move.card
        return prepared(table.rules, table.auction, seat, setup, secrets)

    def events(
        self, before: Table, after: Table, seat: int, move: Call, seen: Secrets
    ) -> Iterator[Event]:
        yield events.Called(seat, move.card)


class Exchanging(Stage[NameTrump | Discard]):
    phase, takes = Phase.EXCHANGE, (NameTrump, Discard)

    def choices(self, table: Table, own: CardSet) -> Exchanges:
        rules, setup = table.rules, table.setup
        must, may = map(cards_in, discards.must_and_may(rules, own))
        changes = trumps.changes(rules, setup.trump, setup.changed_trump)
        return Exchanges(changes, must, may, rules.blind_size - len(must))

    def refusal(
        self, table: Table, seat: int, own: CardSet, action: NameTrump | Discard
    ) -> Ruling | None:
        if isinstance(action, Discard):
            return discards.refusal(table.rules, action.cards, own)
        setup = table.setup
        return trumps.change_refusal(table.rules, action.suit, setup.trump, setup.changed_trump)

    def approval(
        self, table: Table, seat: int, own: CardSet, action: NameTrump | Discard
    ) -> Ruling:
        if isinstance(action, Discard):
            return discards.approval(table.rules, action.cards)
        return trumps.change_approval(table.rules, action.suit)

    def public(
        self, table: Table, seat: int, action: NameTrump | Discard, secrets: Secrets
    ) -> _Exchange:
        if isinstance(action, Discard):
            return Discarding(discards.shown(table.rules, mask_of(action.cards)))
        return action

    def after(self, table: Table, seat: int, move: _Exchange, secrets: Secrets) -> Table:
        setup = table.setup.copy()
        if isinstance(move, Discarding):
            setup.has_discarded, setup.shown_discards = True, move.shown
        else:
            setup.trump, setup.changed_trump = move.suit, True
        return prepared(table.rules, table.auction, seat, setup, secrets)

    def kept(
        self, secrets: Secrets, after: Table, seat: int, action: NameTrump | Discard
    ) -> Secrets:
        discarded = mask_of(action.cards) if isinstance(action, Discard) else NO_CARDS
        return Secrets.at(after, secrets.dealt, secrets.blind, discarded)

    def events(
        self, before: Table, after: Table, seat: int, move: _Exchange, seen: Secrets
    ) -> Iterator[Event]:
        if isinstance(move, Discarding):
            cards = events.seen(move.shown | seen.discards, after.rules.blind_size)
            yield events.Discarded(seat, cards)
        else:
            yield events.TrumpNamed(seat, move.suit, is_change=True)


_Exchange = NameTrump | Discarding
_NAMING_TRUMP, _CALLING, _EXCHANGING = NamingTrump(), Calling(), Exchanging()


def prepared(rules: Rules, bidding: Auction, seat: int, setup: Setup, secrets: Secrets) -> Table:
    """On to whatever Napoleon (`seat`) has yet to do, or else to the first trick."""
    if setup.trump is None:
        return Table(rules, _NAMING_TRUMP, seat, bidding, setup)
    may_exchange = setup.called or not call.comes_first(rules)
    if may_exchange and rules.blind_size and not setup.has_discarded:
        setup.blind_taken = True
        setup.shown_blind = secrets.blind if rules.blind_shown else setup.shown_blind
        return Table(rules, _EXCHANGING, seat, bidding, setup)
    if setup.called is None:
        return Table(rules, _CALLING, seat, bidding, setup)
    leader, special = leading.opener(rules, seat), special_cards(rules, setup.trump, setup.called)
    opening = Leading(special, 1, NO_CARDS, leader == seat, leader, seat)
    return Table(rules, opening, leader, bidding, setup)
