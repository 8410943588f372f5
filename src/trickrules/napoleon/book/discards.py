"""The discards: which may be made, who sees them, who is credited, and the contract."""

from typing import TypeVar

from trickrules.core.ruling import Ruling
from trickrules.napoleon.book.ruling import illegal, legal
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, cards_in, mask_of, write_cards
from trickrules.napoleon.options import Options
from trickrules.napoleon.options.values import DiscardedPoints, DiscardsShown

T = TypeVar("T")


def must_and_may(rules: Options, hand: CardSet) -> tuple[CardSet, CardSet]:
    """The cards that must be discarded, and those from which the rest are chosen."""
    if rules.discarded_points is not DiscardedPoints.FORBIDDEN:
        return NO_CARDS, hand
    plain = hand & ~rules._point_mask
    return (NO_CARDS, plain) if plain.bit_count() >= rules.blind_size else (plain, hand & ~plain)


def denied_by(rules: Options, seen: CardSet, would_show: CardSet) -> list[tuple[CardSet, CardSet]]:
    """What the other discards cannot be, and what Napoleon cannot have kept, if these were seen.

    There may be two such stories. `would_show` are the cards that are seen if they are discarded.
    """
    points = rules._point_mask
    if rules.discarded_points is not DiscardedPoints.FORBIDDEN:
        return [(would_show, NO_CARDS)]
    had_to = [(would_show, ~points)]
    return (
        had_to if seen & points else [(would_show | points, NO_CARDS)] + had_to * (not would_show)
    )


def refusal(rules: Options, cards: tuple[Card, ...], hand: CardSet) -> Ruling | None:
    chosen = mask_of(cards)
    if chosen & ~hand:
        return illegal(rules, "hand.missing", cards=write_cards(cards_in(chosen & ~hand)))
    if not len(cards) == chosen.bit_count() == rules.blind_size:
        return illegal(rules, "discard.count", count=rules.blind_size)
    must, may = must_and_may(rules, hand)
    if must & ~chosen or chosen & ~(must | may):
        points = write_cards(cards_in(chosen & rules._point_mask))
        return illegal(rules, "discarded_points.refused", "discarded_points", cards=points)
    return None


def approval(rules: Options, cards: tuple[Card, ...]) -> Ruling:
    points = cards_in(mask_of(cards) & rules._point_mask)
    if not points:
        return legal(rules, "discard.allowed", cards=write_cards(cards))
    text = write_cards(points)
    if rules.discarded_points_raise_contract:
        option = "discarded_points_raise_contract"
        return legal(rules, "discarded_points.raises", option, cards=text, count=len(points))
    return legal(
        rules, f"discarded_points.{rules.discarded_points}", "discarded_points", cards=text
    )


def shown(rules: Options, discards: CardSet) -> CardSet:
    if rules.discards_shown is DiscardsShown.POINTS:
        return discards & rules._point_mask
    return discards if rules.discards_shown is DiscardsShown.ALL else NO_CARDS


def taker(rules: Options, napoleon: T, first_winner: T) -> T | None:
    """Which of the two is credited with discarded points, if either is."""
    takers = {DiscardedPoints.NAPOLEON: napoleon, DiscardedPoints.FIRST_TRICK: first_winner}
    return takers.get(rules.discarded_points)


def contract(rules: Options, bid: int, changed_trump: bool, discards: CardSet) -> int:
    """The point cards that Napoleon must win. It is never capped."""
    if changed_trump:
        bid += rules.trump_change_cost or 0
    if rules.discarded_points_raise_contract:
        bid += (discards & rules._point_mask).bit_count()
    return bid
