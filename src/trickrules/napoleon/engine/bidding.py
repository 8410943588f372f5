"""The phase `auction`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from trickrules.core.messages import say
from trickrules.core.ruling import Ruling, Verdict
from trickrules.napoleon import events
from trickrules.napoleon.actions import MISDEAL, Action, Bid, Misdeal, Pass
from trickrules.napoleon.book import auction, scoring
from trickrules.napoleon.cards import CardSet, cards_in
from trickrules.napoleon.engine.ending import Void
from trickrules.napoleon.engine.preparing import prepared
from trickrules.napoleon.engine.table import AUCTION, Secrets, Setup, Showing, Stage, Table
from trickrules.napoleon.events import Event
from trickrules.napoleon.options import once_per_rules
from trickrules.napoleon.options.values import BidOrder

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


_Word = Pass | Bid | Misdeal


class Bidding(Stage[_Word]):
    phase, takes = AUCTION, (Pass, Bid, Misdeal)

    def is_open_to(self, table: Table, seat: int, action: Action) -> bool:
        return table.rules.bid_order is BidOrder.FREE

    def choices(self, table: Table, own: CardSet) -> Sequence[_Word]:
        rules, bidding = table.rules, table.auction
        words = auction.choices(rules, bidding.bid)
        if rules.misdeal is not None and auction.may_throw_in(
            rules, bidding, table.actor(None), own
        ):
            return (*words, MISDEAL)
        return words

    def choices_out_of_turn(self, table: Table, seat: int, own: CardSet) -> Sequence[_Word]:
        rules, bidding = table.rules, table.auction
        if rules.bid_order is not BidOrder.FREE or not auction.may_bid(rules, bidding, seat):
            return ()
        words = self.choices(evolve(table, to_act=seat), own)
        return words if auction.may_pass(bidding, seat) else words[1:]

    def refusal(self, table: Table, seat: int, own: CardSet, action: _Word) -> Ruling | None:
        rules, bidding = table.rules, table.auction
        if isinstance(action, Misdeal):
            ruling = auction.misdeal_ruling(rules, bidding, seat, own)
            return None if ruling.verdict is Verdict.LEGAL else ruling
        if seat != table.to_act and (refusal := auction.seat_refusal(rules, bidding, seat, action)):
            return refusal
        return auction.refusal(rules, action, bidding.bid)

    def approval(self, table: Table, seat: int, own: CardSet, action: _Word) -> Ruling:
        if isinstance(action, Misdeal):
            return auction.misdeal_ruling(table.rules, table.auction, seat, own)
        return auction.approval(table.rules, table.auction, seat, action)

    def public(self, table: Table, seat: int, action: _Word, secrets: Secrets) -> _Word | Showing:
        return Showing(action, cards=secrets.dealt[seat]) if type(action) is Misdeal else action

    def after(self, table: Table, seat: int, move: Pass | Bid | Showing, secrets: Secrets) -> Table:
        rules = table.rules
        if isinstance(move, Showing):
            cause = scoring.void(rules, say("napoleon.rule.misdeal.void", seat=seat), "misdeal")
            return evolve(table, stage=Void(cause, (seat, move.cards)), to_act=None)
        bidding = auction.after(rules, table.auction, seat, move)
        setup = Setup(shown_blind=secrets.blind) if bidding.blind_is_open else table.setup
        if bidding.turn is not None:
            return Table(rules, self, bidding.turn, bidding, setup)
        if bidding.bid is None or bidding.bidder is None:
            return Table(rules, Void(scoring.passed_out(rules)), None, bidding, setup)
        setup = Setup(trump=bidding.bid.suit, shown_blind=setup.shown_blind)
        return prepared(rules, bidding, bidding.bidder, setup, secrets)

    def events(
        self, before: Table, after: Table, seat: int, move: Pass | Bid | Showing, seen: Secrets
    ) -> Iterator[Event]:
        bidding = after.auction
        if isinstance(move, Showing):
            yield events.Misdealt(seat, cards_in(move.cards))
        else:
            yield events.BidMade(seat, move) if isinstance(move, Bid) else events.Passed(seat)
        if bidding.blind_is_open and not before.auction.blind_is_open:
            yield events.BlindOpened(cards_in(seen.blind))
        if after.napoleon is not None and bidding.bid:
            yield events.AuctionWon(after.napoleon, bidding.bid, bidding.is_forced)


def laid(rules: Rules, first: int, blind: CardSet) -> Table:
    """The table as it is dealt."""
    table = _laid(rules, first)
    return evolve(table, setup=Setup(shown_blind=blind)) if rules.blind_open else table


@once_per_rules
def _laid(rules: Rules, first: int) -> Table:
    return Table(rules, Bidding(), first, auction.Auction(first, first), Setup())
