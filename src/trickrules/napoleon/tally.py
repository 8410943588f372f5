"""What anyone can work out from the open table: tricks, points, sides and the result."""

from __future__ import annotations

from collections.abc import Iterator

from trickrules.napoleon import scoring
from trickrules.napoleon.cards import Card, mask_of
from trickrules.napoleon.leading import Lead
from trickrules.napoleon.scoring import Result
from trickrules.napoleon.table import EXCHANGE, OVER, Table
from trickrules.napoleon.trick import Trick, resolve


def tricks_begun(table: Table) -> Iterator[tuple[Lead, tuple[Card, ...]]]:
    for lead, cards, _ in table.taken:
        yield lead, cards
    if table.lead:
        yield table.lead, table.trick


def trick_at(table: Table, number: int) -> Trick:
    assert table.terms
    lead, cards = list(tricks_begun(table))[number - 1]
    return resolve(table.so_far(table.terms, lead, cards, number), lead, in_game=True)


def played_by(table: Table) -> list[int]:
    """The cards that each seat has played."""
    masks = [0] * table.rules.players
    for lead, cards in tricks_begun(table):
        for seat, card in enumerate(cards, start=lead.seat):
            masks[seat % len(masks)] |= card._bit
    return masks


def hand_sizes(table: Table) -> tuple[int, ...]:
    rules = table.rules
    sizes = [rules.cards_per_hand - len(table.taken)] * rules.players
    if table.lead:
        for place in range(len(table.trick)):
            sizes[(table.lead.seat + place) % rules.players] -= 1
    if table.phase is EXCHANGE and table.to_act is not None:
        sizes[table.to_act] += rules.blind_size
    return tuple(sizes)


def known_discards(table: Table) -> int:
    """The shown discards; at the end all of them, for they are the cards that were never played."""
    if table.phase is OVER and table.taken:
        return table.rules._pack_mask & ~table.played
    return table.setup.shown_discards


def points(table: Table) -> tuple[int, ...]:
    return credited(table, known_discards(table))


def credited(table: Table, discards: int) -> tuple[int, ...]:
    """The point cards in front of each seat, with those of these discards that go to it."""
    rules = table.rules
    piles = [0] * rules.players
    for _, cards, winner in table.taken:
        piles[winner] |= mask_of(cards)
    if (taker := _taker_of_discards(table)) is not None:
        piles[taker] |= discards
    return tuple((pile & rules._point_mask).bit_count() for pile in piles)


def _taker_of_discards(table: Table) -> int | None:
    first_winner = table.taken[0][-1] if table.taken else None
    seat: int | None = scoring.taker_of_discards(table.rules, table.napoleon, first_winner)
    return seat


def called_seat(table: Table) -> int | None:
    """The seat that everyone has seen to have the called card. Napoleon's, if he is alone."""
    called, setup = table.setup.called, table.setup
    if called is None:
        return None
    if called._bit & table.played:
        return next(seat for seat, mask in enumerate(played_by(table)) if called._bit & mask)
    if called._bit & (setup.shown_blind | known_discards(table)):
        return table.napoleon
    # Only its leader can keep a card back from an order that binds; or else it was discarded.
    unanswered = [lead.seat for lead, _, _ in table.taken if lead.binding == called._bit]
    return table.napoleon if table.napoleon in unanswered else None


def result(table: Table) -> Result | None:
    rules, napoleon, bid = table.rules, table.napoleon, table.auction.bid
    if table.phase is not OVER:
        return None
    if napoleon is None or bid is None:
        return scoring.passed_out(rules)
    holder = called_seat(table)
    adjutant = None if holder == napoleon else holder
    side = {napoleon, holder}
    settlement = scoring.settle(
        rules,
        bid.count,
        sum(count for seat, count in enumerate(points(table)) if seat in side),
        changed_trump=table.setup.changed_trump,
        discards=known_discards(table),
        discards_are_his=_taker_of_discards(table) in side,
        alone=adjutant is None,
    )
    return scoring.result_of(rules, settlement, napoleon, adjutant)
