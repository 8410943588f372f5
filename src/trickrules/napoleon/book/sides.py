"""Who is on Napoleon's side, when everyone learns it, and who is credited with which points."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from trickrules.napoleon.book import discards, orders
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, mask_of
from trickrules.napoleon.options.values import DiscardedPoints

if TYPE_CHECKING:
    from trickrules.napoleon.engine.table import Table


class Role(StrEnum):
    """A seat's part in a deal. The allies are those who play against Napoleon."""

    NAPOLEON = auto()
    ADJUTANT = auto()
    ALLY = auto()


def adjutant(dealt: Sequence[CardSet], called: Card | None, napoleon: int | None) -> int | None:
    """Whoever else was dealt the called card."""
    holders = (seat for seat, hand in enumerate(dealt) if called and called._bit & hand)
    return next((seat for seat in holders if seat != napoleon), None)


def holder(table: Table, dealt: Sequence[CardSet]) -> int | None:
    """The adjutant's seat; or Napoleon's, if he is alone."""
    seat = adjutant(dealt, table.setup.called, table.napoleon)
    return table.napoleon if seat is None else seat


def shown_holder(table: Table) -> int | None:
    """The seat that everyone has seen to have the called card. Napoleon's, if he is alone."""
    called, napoleon = table.setup.called, table.napoleon
    if called is None or table.stage.holder is not None:
        return table.stage.holder
    if called._bit & table.played:
        return next(seat for seat, cards in enumerate(table.played_by()) if called._bit & cards)
    if called._bit & (table.setup.shown_blind | table.known_discards):
        return napoleon
    is_alone = any(orders.shows_napoleon_alone(lead, napoleon) for lead, _, _ in table.taken)
    return napoleon if is_alone else None


def points(table: Table, discarded: CardSet) -> tuple[int, ...]:
    """The point cards in front of each seat, with those of these discards that go to it."""
    piles = [NO_CARDS] * table.rules.players
    for _, cards, winner in table.taken:
        piles[winner] |= mask_of(cards)
    if (taker := taker_of_discards(table)) is not None:
        piles[taker] |= discarded
    return tuple((pile & table.rules._point_mask).bit_count() for pile in piles)


def reach(table: Table, holder: int | None, discarded: CardSet) -> range:
    """The totals that Napoleon's side can end with, if these are all the discards that are known.

    They run from what it has, to that and every point card that nobody has been credited with.
    """
    rules, side = table.rules, {table.napoleon, holder}
    least = sum(count for seat, count in enumerate(points(table, discarded)) if seat in side)
    awaited = rules.discarded_points is DiscardedPoints.FIRST_TRICK and not table.taken
    gone = (NO_CARDS if awaited else discarded) | table.played & ~mask_of(filter(None, table.trick))
    return range(least, least + (rules._point_mask & ~gone).bit_count() + 1)


def taker_of_discards(table: Table) -> int | None:
    return discards.taker(table.rules, table.napoleon, table.taken[0][-1] if table.taken else None)
