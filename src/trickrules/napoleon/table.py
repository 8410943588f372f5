"""All that every seat knows, and how each action changes it. No secret ever enters a `Table`."""

from __future__ import annotations

from enum import StrEnum, auto
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from attrs import define

from trickrules.napoleon import auction, exchange, leading, powers
from trickrules.napoleon.actions import Action, Bid, Call, Discard, NameTrump, Pass, Play
from trickrules.napoleon.auction import Auction
from trickrules.napoleon.cards import Card, Suit, mask_of
from trickrules.napoleon.leading import Lead, Opening
from trickrules.napoleon.options import Options
from trickrules.napoleon.powers import TrickSoFar
from trickrules.napoleon.terms import Terms, terms_for
from trickrules.napoleon.values import CallTiming, OpeningLeader

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


class Phase(StrEnum):
    """The part of a deal of Napoleon that is under way."""

    AUCTION = auto()
    TRUMP = auto()
    CALL = auto()
    EXCHANGE = auto()
    PLAY = auto()
    OVER = auto()


# Reading a member off its enumeration is slow in Python 3.11, and every step needs one.
AUCTION, TRUMP, CALL, EXCHANGE, PLAY, OVER = Phase


class Discarding(NamedTuple):
    """A discard as the others see it."""

    shown: int


Move = Pass | Bid | NameTrump | Call | Discarding | Play
"""An entry of the public log."""


def public_move(rules: Options, action: Action) -> Move:
    """An action as everyone sees it."""
    if isinstance(action, Discard):
        return Discarding(exchange.shown_of(rules, mask_of(action.cards)))
    return action


@define(weakref_slot=False)
class Setup:
    """What is settled before the first lead. Only a fresh `copy` is ever changed."""

    trump: Suit | None = None
    changed_trump: bool = False
    called: Card | None = None
    blind_taken: bool = False
    has_discarded: bool = False
    shown_blind: int = 0
    shown_discards: int = 0

    def copy(self) -> Setup:
        return Setup(*_SETUP_FIELDS(self))


_SETUP_FIELDS = attrgetter(*Setup.__slots__)

Taken = tuple[Lead, tuple[Card, ...], int]
"""A finished trick: its lead, its cards and its winner."""


@define(eq=False, weakref_slot=False)
class Table:
    """Never changed, but not frozen either: one is made on every step, and freezing is slow."""

    rules: Rules
    phase: Phase
    to_act: int | None
    auction: Auction
    setup: Setup
    terms: Terms | None = None  # from the first trick on
    taken: tuple[Taken, ...] = ()
    played: int = 0
    lead: Lead | None = None  # of the trick in progress
    trick: tuple[Card, ...] = ()
    opening: Opening | None = None  # of the trick that is about to be led

    @classmethod
    def laid(cls, rules: Rules, first: int) -> Table:
        return cls(rules, AUCTION, first, Auction(first, first), Setup())

    @property
    def napoleon(self) -> int | None:
        return self.auction.bidder if self.auction.turn is None else None

    @property
    def contract(self) -> int | None:
        bid, setup = self.auction.bid, self.setup
        if bid is None or self.phase is AUCTION:
            return None
        return exchange.contract_for(
            self.rules, bid.count, setup.changed_trump, setup.shown_discards
        )

    def led(self, seat: int, play: Play) -> Lead:
        """What this play asks of the others, if it opens the trick."""
        assert self.opening
        return leading.lead_of(self.opening, seat, play)

    def so_far(self, terms: Terms, lead: Lead, cards: tuple[Card, ...], number: int) -> TrickSoFar:
        napoleon = self.auction.bidder
        return TrickSoFar(terms, cards, mask_of(cards), lead.seat, lead.asked, number, napoleon)

    def after(self, seat: int, move: Move, blind: int) -> Table:
        """The table after a legal move. `blind` is kept only if the rules show it now."""
        if isinstance(move, (Pass, Bid)):
            return self._after_bid(seat, move, blind)
        if isinstance(move, Play):
            assert self.terms
            return self.after_play(self.terms, seat, move)
        setup = self.setup.copy()
        if isinstance(move, NameTrump):
            setup.trump, setup.changed_trump = move.suit, self.phase is EXCHANGE
        elif isinstance(move, Call):
            setup.called = move.card
        else:
            setup.has_discarded, setup.shown_discards = True, move.shown
        return self._prepared(self.auction, seat, setup, blind)

    def after_play(self, terms: Terms, seat: int, play: Play) -> Table:
        rules, auction, setup, taken = self.rules, self.auction, self.setup, self.taken
        lead = self.lead or self.led(seat, play)
        trick, played = self.trick + (play.card,), self.played | play.card._bit
        if (to_act := (seat + 1) % rules.players) != lead.seat:
            return Table(rules, PLAY, to_act, auction, setup, terms, taken, played, lead, trick)
        number = len(taken) + 1
        so_far = self.so_far(terms, lead, trick, number)
        card, _ = powers.winning(so_far, powers.finders_on(rules, number))
        winner = (lead.seat + trick.index(card)) % rules.players
        taken = taken + ((lead, trick, winner),)
        if number == rules.cards_per_hand:
            return Table(rules, OVER, None, auction, setup, terms, taken, played)
        opening = Opening(terms, number + 1, played, winner == auction.bidder)
        return Table(rules, PLAY, winner, auction, setup, terms, taken, played, None, (), opening)

    def _after_bid(self, seat: int, move: Pass | Bid, blind: int) -> Table:
        rules, setup = self.rules, self.setup
        bidding = auction.after(rules, self.auction, seat, move)
        if bidding.blind_is_open:
            setup = Setup(shown_blind=blind)
        if bidding.turn is not None:
            return Table(rules, AUCTION, bidding.turn, bidding, setup)
        if bidding.bid is None or bidding.bidder is None:
            return Table(rules, OVER, None, bidding, setup)
        setup = Setup(trump=bidding.bid.suit, shown_blind=setup.shown_blind)
        return self._prepared(bidding, bidding.bidder, setup, blind)

    def _prepared(self, bidding: Auction, napoleon: int, setup: Setup, blind: int) -> Table:
        """On to whatever Napoleon has yet to do, or else to the first trick. `setup` is fresh."""
        rules = self.rules
        if (trump := setup.trump) is None:
            return Table(rules, TRUMP, napoleon, bidding, setup)
        calls_first = rules.call_timing is CallTiming.BEFORE_EXCHANGE
        if rules.blind_size and not setup.has_discarded and (setup.called or not calls_first):
            setup.blind_taken = True
            setup.shown_blind = blind if rules.blind_shown else setup.shown_blind
            return Table(rules, EXCHANGE, napoleon, bidding, setup)
        if setup.called is None:
            return Table(rules, CALL, napoleon, bidding, setup)
        leader = (napoleon + (rules.opening_leader is OpeningLeader.LEFT)) % rules.players
        terms = terms_for(rules, trump, setup.called)
        opening = Opening(terms, 1, 0, leader == napoleon)
        return Table(rules, PLAY, leader, bidding, setup, terms, opening=opening)
