"""Who is on Napoleon's side, which points it has, and when that ends a deal early."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from trickrules.core.ruling import Ruling
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, mask_of
from trickrules.napoleon.laws import auction, exchange, leading, scoring
from trickrules.napoleon.laws.rulings import legal
from trickrules.napoleon.option_values import BuiltInScoring, DiscardedPoints, DiscardsShown
from trickrules.napoleon.options import Options

if TYPE_CHECKING:
    from trickrules.napoleon.engine.public_state import PublicState


def adjutant(dealt: Sequence[CardSet], called: Card | None, napoleon: int | None) -> int | None:
    """Return the seat other than Napoleon's that was dealt the called card, if any was."""
    holders = (seat for seat, hand in enumerate(dealt) if called and called.bit & hand)
    return next((seat for seat in holders if seat != napoleon), None)


def called_holder(public: PublicState, dealt: Sequence[CardSet]) -> int | None:
    """Return the adjutant's seat, or Napoleon's when there is no adjutant."""
    seat = adjutant(dealt, public.setup.called, public.napoleon)
    return public.napoleon if seat is None else seat


def shown_holder(public: PublicState) -> int | None:
    """Return the seat that everyone knows to have the called card: Napoleon's, if alone."""
    called, napoleon = public.setup.called, public.napoleon
    if called is None or public.stage.holder is not None:
        return public.stage.holder
    if called.bit & public.played:
        return next(seat for seat, cards in enumerate(public.played_by()) if called.bit & cards)
    ace = auction.shown_ace(public.rules, public.auction)
    if called.bit & (public.setup.shown_blind | public.known_discards | ace):
        return napoleon
    is_alone = any(leading.shows_napoleon_alone(lead, napoleon) for lead, _, _ in public.taken)
    return napoleon if is_alone else None


def piles(public: PublicState, discarded: CardSet) -> list[CardSet]:
    """Return the point cards that each seat has won, with any of these discards that go to it."""
    won = [NO_CARDS] * public.rules.players
    for _, cards, winner in public.taken:
        won[winner] |= mask_of(cards)
    if (taker := taker_of_discards(public)) is not None:
        won[taker] |= discarded
    return [pile & public.rules.compiled.point_mask for pile in won]


def points(public: PublicState, discarded: CardSet) -> tuple[int, ...]:
    return tuple(map(int.bit_count, piles(public, discarded)))


def reach(public: PublicState, holder: int | None, discarded: CardSet) -> range:
    """Return the totals that Napoleon's side can end with, when only these discards are known.

    They run from what it has, to that and every point card that nobody has been credited with.
    """
    rules, side = public.rules, {public.napoleon, holder}
    least = sum(count for seat, count in enumerate(points(public, discarded)) if seat in side)
    awaited = rules.discarded_points is DiscardedPoints.FIRST_TRICK and not public.taken
    in_tricks_won = public.played & ~mask_of(filter(None, public.trick))
    gone = in_tricks_won | (NO_CARDS if awaited else discarded)
    return range(least, least + (rules.compiled.point_mask & ~gone).bit_count() + 1)


def taker_of_discards(public: PublicState) -> int | None:
    first_winner = public.taken[0][-1] if public.taken else None
    return exchange.discards_taker(public.rules, public.napoleon, first_winner)


def decided(public: PublicState, holders: Iterable[int | None], discarded: CardSet) -> bool | None:
    """Say whether Napoleon's side wins, if it is the same for each seat that may be adjutant."""
    if (contract := public.contract) is None:
        return None
    totals = {total for holder in holders for total in reach(public, holder, discarded)}
    ends = {scoring.judged(public.rules, contract, total)[0] for total in totals}
    return ends.pop() if len(ends) == 1 else None


def all_alike(rules: Options, contract: int, totals: range) -> bool:
    """Say whether these totals give one winner, and under `table` scoring one list of scores."""
    ends = {scoring.judged(rules, contract, total)[0] for total in totals}
    if ends == {True} and rules.scoring is BuiltInScoring.TABLE and rules.scores_all_points:
        return len(totals) == 1 or rules.total_points not in totals
    return len(ends) == 1


def stops(public: PublicState, holder: int | None) -> bool:
    """Say whether a decided deal would stop after this trick, if `holder` has the called card."""
    assert public.contract is not None
    totals = reach(public, holder, public.setup.shown_discards)
    return all_alike(public.rules, public.contract, totals)


def turned_at_stop(public: PublicState, discards: CardSet) -> CardSet:
    """Return the discards that are turned up when play stops, so that their points can count."""
    is_hidden = public.rules.discards_shown is DiscardsShown.NONE
    return discards if is_hidden and taker_of_discards(public) is not None else NO_CARDS


def public_holder(public: PublicState) -> int | None:
    """Return who had the called card, once it has been played or shown among the discards."""
    called = public.setup.called
    is_out = called and called.bit & (public.played | public.setup.shown_discards)
    return shown_holder(public) if is_out else None


def resignation_is_void(public: PublicState, seat: int) -> bool:
    """Say whether this voids the deal. Before the call, only Napoleon can lose by resigning."""
    return public.setup.called is None and seat != public.napoleon


def resignation_approval(public: PublicState, seat: int) -> Ruling:
    """Allow a resignation. No source describes one, so this is our own reading."""
    case = "resign.voids" if resignation_is_void(public, seat) else "resign.concedes"
    return legal(public.rules, case, reading=True)


def resignation_outcome(public: PublicState, seat: int, holder: int | None) -> tuple[bool, int]:
    """Return whether Napoleon's side wins, and its points. The winners get all that are left."""
    totals = reach(public, holder, public.setup.shown_discards)
    return (False, totals[0]) if seat in (public.napoleon, holder) else (True, totals[-1])
