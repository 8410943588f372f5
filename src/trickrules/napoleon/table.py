"""All that every seat knows, and how each action changes it. No secret ever enters a `Table`."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from attrs import define

from trickrules.napoleon import auction, exchange, leading, powers
from trickrules.napoleon.actions import Bid, Call, NameTrump, Pass, Play
from trickrules.napoleon.auction import Auction
from trickrules.napoleon.cards import Card, Suit, mask_of
from trickrules.napoleon.leading import Lead, Opening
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


class Setup(NamedTuple):
    """What is settled before the first lead."""

    trump: Suit | None = None
    changed_trump: bool = False
    called: Card | None = None
    blind_taken: bool = False
    has_discarded: bool = False
    shown_blind: int = 0
    shown_discards: int = 0


class Taken(NamedTuple):
    """A finished trick."""

    lead: Lead
    cards: tuple[Card, ...]
    winner: int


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

    def opening(self, terms: Terms) -> Opening:
        return Opening(terms, len(self.taken) + 1, self.played, self.to_act == self.auction.bidder)

    def so_far(self, terms: Terms, lead: Lead, cards: tuple[Card, ...], number: int) -> TrickSoFar:
        napoleon = self.auction.bidder
        return TrickSoFar(terms, cards, mask_of(cards), lead.seat, lead.asked, number, napoleon)

    def after(self, seat: int, move: Move, blind: int) -> Table:
        """The table after a legal move. `blind` is kept only if the rules show it now."""
        setup = self.setup
        match move:
            case Pass() | Bid():
                return self._after_bid(seat, move, blind)
            case NameTrump(suit):
                setup = setup._replace(trump=suit, changed_trump=self.phase is EXCHANGE)
            case Call(card):
                setup = setup._replace(called=card)
            case Discarding(shown):
                setup = setup._replace(has_discarded=True, shown_discards=shown)
            case Play():
                assert self.terms
                return self.after_play(self.terms, seat, move)
        return self._prepared(self.auction, seat, setup, blind)

    def after_play(self, terms: Terms, seat: int, play: Play) -> Table:
        rules, auction, setup, taken = self.rules, self.auction, self.setup, self.taken
        lead = self.lead or leading.lead_of(self.opening(terms), seat, play)
        trick, played = (*self.trick, play.card), self.played | play.card._bit
        if len(trick) < rules.players:
            to_act = (seat + 1) % rules.players
            return Table(rules, PLAY, to_act, auction, setup, terms, taken, played, lead, trick)
        number = len(taken) + 1
        so_far = self.so_far(terms, lead, trick, number)
        card, _ = powers.winning(so_far, powers.finders_on(rules, number))
        winner = (lead.seat + trick.index(card)) % rules.players
        taken = (*taken, Taken(lead, trick, winner))
        if number == rules.cards_per_hand:
            return Table(rules, OVER, None, auction, setup, terms, taken, played)
        return Table(rules, PLAY, winner, auction, setup, terms, taken, played)

    def _after_bid(self, seat: int, move: Pass | Bid, blind: int) -> Table:
        rules, setup = self.rules, self.setup
        bidding = auction.after(rules, self.auction, seat, move)
        if bidding.blind_is_open:
            setup = setup._replace(shown_blind=blind)
        if bidding.turn is not None:
            return Table(rules, AUCTION, bidding.turn, bidding, setup)
        if bidding.bid is None or bidding.bidder is None:
            return Table(rules, OVER, None, bidding, setup)
        return self._prepared(
            bidding, bidding.bidder, setup._replace(trump=bidding.bid.suit), blind
        )

    def _prepared(self, bidding: Auction, napoleon: int, setup: Setup, blind: int) -> Table:
        """On to whatever Napoleon has yet to do, or else to the first trick."""
        rules = self.rules
        if (trump := setup.trump) is None:
            return Table(rules, TRUMP, napoleon, bidding, setup)
        calls_first = rules.call_timing is CallTiming.BEFORE_EXCHANGE
        if rules.blind_size and not setup.has_discarded and (setup.called or not calls_first):
            shown = blind if rules.blind_shown else setup.shown_blind
            setup = setup._replace(blind_taken=True, shown_blind=shown)
            return Table(rules, EXCHANGE, napoleon, bidding, setup)
        if setup.called is None:
            return Table(rules, CALL, napoleon, bidding, setup)
        leader = (napoleon + (rules.opening_leader is OpeningLeader.LEFT)) % rules.players
        return Table(rules, PLAY, leader, bidding, setup, terms_for(rules, trump, setup.called))
