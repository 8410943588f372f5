"""From the public log to events, and back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from trickrules.napoleon import events, exchange, tally
from trickrules.napoleon.actions import PASS, Bid, Call, NameTrump, Pass, Play
from trickrules.napoleon.cards import cards_in, mask_of
from trickrules.napoleon.events import Event, Seen
from trickrules.napoleon.options import Options
from trickrules.napoleon.table import AUCTION, EXCHANGE, Discarding, Move, Table


def tell(
    table: Table, moves: Iterable[tuple[int, Move]], dealt: Sequence[int], blind: int, discards: int
) -> Iterator[list[Event]]:
    """The events of the deal and of each move, for one who has seen these cards and no others."""
    size = table.rules.cards_per_hand
    yield [events.Dealt(seat, _seen(hand, size)) for seat, hand in enumerate(dealt)]
    for seat, move in moves:
        before, table = table, table.after(seat, move, blind)
        yield [_action_event(before, seat, move, discards), *_consequences(before, table, blind)]


def move_of(rules: Options, event: Event) -> Move | None:
    """The entry of the public log that an event tells of, if any."""
    match event:
        case events.Passed():
            return PASS
        case events.BidMade(_, bid):
            return bid
        case events.TrumpNamed(_, suit):
            return NameTrump(suit)
        case events.Called(_, card):
            return Call(card)
        case events.Discarded(_, cards):
            return Discarding(exchange.shown_of(rules, mask_of(filter(None, cards))))
        case events.Played(_, play):
            return play
    return None


def _seen(mask: int, count: int) -> Seen:
    return cards_in(mask) + (None,) * (count - mask.bit_count())


def _action_event(table: Table, seat: int, move: Move, discards: int) -> Event:
    match move:
        case Pass():
            return events.Passed(seat)
        case Bid():
            return events.BidMade(seat, move)
        case NameTrump(suit):
            return events.TrumpNamed(seat, suit, table.phase is EXCHANGE)
        case Call(card):
            return events.Called(seat, card)
        case Discarding(shown):
            return events.Discarded(seat, _seen(shown | discards, table.rules.blind_size))
        case Play():
            return events.Played(seat, move)


def _consequences(before: Table, table: Table, blind: int) -> Iterator[Event]:
    bidding, napoleon, lead = table.auction, table.napoleon, table.lead
    if bidding.blind_is_open and not before.auction.blind_is_open:
        yield events.BlindOpened(cards_in(blind))
    if napoleon is not None and bidding.bid:
        if before.phase is AUCTION:
            yield events.AuctionWon(napoleon, bidding.bid, bidding.is_forced)
        elif table.contract and table.contract != before.contract:
            yield events.ContractRaised(table.contract)
        if table.setup.blind_taken and not before.setup.blind_taken:
            yield events.BlindTaken(napoleon, _seen(blind, table.rules.blind_size))
    if lead and lead is not before.lead and lead.order and lead.wanted:
        yield events.Ordered(lead.seat, lead.order, lead.wanted)
    holder = tally.called_seat(table)
    if holder is not None and tally.called_seat(before) is None:
        yield events.SidesRevealed(None if holder == napoleon else holder)
    if len(table.taken) > len(before.taken):
        yield events.TrickWon(tally.trick_at(table, len(table.taken)))
    if result := tally.result(table):
        yield events.Ended(result)
