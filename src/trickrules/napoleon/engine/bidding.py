"""The phase `auction`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from trickrules.core.ruling import Ruling
from trickrules.napoleon import events
from trickrules.napoleon.actions import Bid, Pass
from trickrules.napoleon.book import auction, scoring
from trickrules.napoleon.cards import CardSet, cards_in
from trickrules.napoleon.engine.ending import Void
from trickrules.napoleon.engine.preparing import prepared
from trickrules.napoleon.engine.table import AUCTION, Secrets, Setup, Stage, Table
from trickrules.napoleon.events import Event
from trickrules.napoleon.options import once_per_rules

if TYPE_CHECKING:
    from trickrules.napoleon.rules import Rules


class Bidding(Stage[Pass | Bid]):
    phase, takes = AUCTION, (Pass, Bid)

    def choices(self, table: Table, own: CardSet) -> Sequence[Pass | Bid]:
        return auction.choices(table.rules, table.auction.bid)

    def refusal(self, table: Table, own: CardSet, action: Pass | Bid) -> Ruling | None:
        return auction.refusal(table.rules, action, table.auction.bid)

    def approval(self, table: Table, own: CardSet, action: Pass | Bid) -> Ruling:
        return auction.approval(table.rules, action, table.auction.bid)

    def after(self, table: Table, seat: int, move: Pass | Bid, secrets: Secrets) -> Table:
        rules, bidding = table.rules, auction.after(table.rules, table.auction, seat, move)
        setup = Setup(shown_blind=secrets.blind) if bidding.blind_is_open else table.setup
        if bidding.turn is not None:
            return Table(rules, self, bidding.turn, bidding, setup)
        if bidding.bid is None or bidding.bidder is None:
            return Table(rules, Void(scoring.passed_out(rules)), None, bidding, setup)
        setup = Setup(trump=bidding.bid.suit, shown_blind=setup.shown_blind)
        return prepared(rules, bidding, bidding.bidder, setup, secrets)

    def events(self, after: Table, seat: int, move: Pass | Bid, seen: Secrets) -> Iterator[Event]:
        bidding = after.auction
        yield events.BidMade(seat, move) if isinstance(move, Bid) else events.Passed(seat)
        if bidding == auction.Auction(bidding.first, bidding.first, blind_is_open=True):
            yield events.BlindOpened(cards_in(seen.blind))
        if after.napoleon is not None and bidding.bid:
            yield events.AuctionWon(after.napoleon, bidding.bid, bidding.is_forced)


@once_per_rules
def laid(rules: Rules, first: int) -> Table:
    """The table as it is dealt."""
    return Table(rules, Bidding(), first, auction.Auction(first, first), Setup())
