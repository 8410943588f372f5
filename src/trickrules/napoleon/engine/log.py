"""From the public log to a table and to events, and from events back to the log."""

from collections.abc import Iterable, Iterator

from trickrules.core.errors import IllegalActionError
from trickrules.napoleon import events
from trickrules.napoleon.actions import PASS, Action, Call, Discard, NameTrump, Play
from trickrules.napoleon.book import discards, sides
from trickrules.napoleon.cards import NO_CARDS, cards_in, mask_of
from trickrules.napoleon.engine.table import EXCHANGE, Discarding, Move, Secrets, Table
from trickrules.napoleon.events import Event
from trickrules.napoleon.options import Options


def tell(table: Table, moves: Iterable[tuple[int, Move]], seen: Secrets) -> Iterator[list[Event]]:
    """The events of the deal and of each move, for one who has seen these cards and no others."""
    size = table.rules.cards_per_hand
    yield [events.Dealt(seat, events.seen(hand, size)) for seat, hand in enumerate(seen.dealt)]
    for seat, move in moves:
        before, table = table, table.stage.after(table, seat, move, seen)
        yield [*before.stage.events(table, seat, move, seen), *_news(before, table, seen)]


def move_of(rules: Options, event: Event) -> Move | None:
    """The entry of the public log that an event tells of, if any."""
    match event:
        case events.Passed():
            return PASS
        case events.BidMade(_, move) | events.Played(_, move):
            return move
        case events.TrumpNamed(_, suit):
            return NameTrump(suit)
        case events.Called(_, card):
            return Call(card)
        case events.Discarded(_, cards):
            return Discarding(discards.shown(rules, mask_of(filter(None, cards))))
    return None


def action_of(move: Move, secrets: Secrets) -> Action:
    """A move, with what it kept from the other seats."""
    return Discard(cards_in(secrets.discards)) if isinstance(move, Discarding) else move


def checked_actor(table: Table, move: Move | Action, seat: int | None) -> int:
    """Who makes a move or an action, which must be one that some hand could make."""
    if isinstance(move, Discarding | Discard):
        is_due = table.stage.phase is EXCHANGE and seat in (None, table.to_act)
        fault = None if is_due else table.refusal(NO_CARDS, Discard("2C"), seat)
    else:
        hand = move.card.bit & ~table.played if isinstance(move, Play) else NO_CARDS
        fault = table.refusal(hand, move, seat)
    if fault:
        raise IllegalActionError(fault)
    return table.actor(seat)


def _news(before: Table, table: Table, seen: Secrets) -> Iterator[Event]:
    """What can come of a move in more than one phase."""
    napoleon, holder = table.napoleon, sides.shown_holder(table)
    if before.contract and table.contract and table.contract != before.contract:
        yield events.ContractRaised(table.contract)
    if napoleon is not None and table.setup.blind_taken and not before.setup.blind_taken:
        yield events.BlindTaken(napoleon, events.seen(seen.blind, table.rules.blind_size))
    if holder is not None and sides.shown_holder(before) is None:
        yield events.SidesRevealed(None if holder == napoleon else holder)
    for lead, cards, _ in table.taken[len(before.taken) :]:
        yield events.TrickWon(table.resolved(lead, cards))
    if result := table.stage.result(table):
        yield events.Ended(result)
