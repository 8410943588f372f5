"""What Napoleon does before the first lead: name trumps, call a card, and discard."""

from typing import TypeVar

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import TRUMP_NAMINGS, Call, NameTrump
from trickrules.napoleon.cards import NO_CARDS, Card, CardSet, Suit, cards_in, mask_of, write_cards
from trickrules.napoleon.laws.rulings import illegal, legal
from trickrules.napoleon.option_values import CallTiming, DiscardedPoints, DiscardsShown
from trickrules.napoleon.options import Options, once_per_rules

T = TypeVar("T")


def naming_refusal(rules: Options, suit: Suit) -> Ruling | None:
    return illegal(rules, "name_trump.no_trump") if suit is Suit.NO_TRUMP else None


def naming_approval(rules: Options, suit: Suit) -> Ruling:
    return legal(rules, "name_trump.named", suit=suit)


@once_per_rules
def trump_namings(rules: Options) -> tuple[NameTrump, ...]:
    return tuple(naming for naming in TRUMP_NAMINGS if naming_refusal(rules, naming.suit) is None)


def change_refusal(rules: Options, suit: Suit, trump: Suit | None, changed: bool) -> Ruling | None:
    if rules.trump_change_cost is None:
        return illegal(rules, "change_trump.never", "trump_change_cost")
    if changed:
        return illegal(rules, "change_trump.twice", reading=True)
    if suit is trump:
        return illegal(rules, "change_trump.same", suit=suit)
    if suit is Suit.NO_TRUMP and suit not in rules.bid_suits:
        return illegal(rules, "change_trump.no_trump", "bid_suits")
    return None


def change_approval(rules: Options, suit: Suit) -> Ruling:
    cost = rules.trump_change_cost
    return legal(rules, "change_trump.changed", "trump_change_cost", suit=suit, cost=cost)


@once_per_rules
def trump_changes(rules: Options, trump: Suit | None, changed: bool) -> tuple[NameTrump, ...]:
    return tuple(
        it for it in TRUMP_NAMINGS if change_refusal(rules, it.suit, trump, changed) is None
    )


def calls_first(rules: Options) -> bool:
    """Whether Napoleon calls the adjutant (副官, 秘書) before he sees the blind."""
    return rules.call_timing is CallTiming.BEFORE_EXCHANGE


def barred_calls(rules: Options, hand: CardSet, discarded: CardSet) -> CardSet:
    """Return the cards of his own that Napoleon may not call."""
    if not rules.may_call_own_card:
        return hand | discarded
    return NO_CARDS if rules.may_call_discard else discarded


def denied_by_call(rules: Options, called: Card | None) -> tuple[CardSet, CardSet]:
    """Say what the call shows that Napoleon was not dealt, and that the blind did not hold."""
    not_dealt = barred_calls(rules, called.bit, NO_CARDS) if called else NO_CARDS
    return not_dealt, NO_CARDS if calls_first(rules) else not_dealt


def not_discarded(rules: Options, called: Card | None) -> CardSet:
    return (
        barred_calls(rules, NO_CARDS, called.bit) if called and not calls_first(rules) else NO_CARDS
    )


def call_choices(rules: Options, barred: CardSet) -> tuple[Call, ...]:
    every = _every_call(rules)
    return tuple(call for call in every if not call.card.bit & barred) if barred else every


@once_per_rules
def _every_call(rules: Options) -> tuple[Call, ...]:
    return tuple(map(Call, rules.compiled.pack))


def call_refusal(rules: Options, card: Card, barred: CardSet) -> Ruling | None:
    if card.bit & barred and rules.may_call_own_card:
        return illegal(rules, "call.discarded", "may_call_discard", card=card)
    if card.bit & barred:
        return illegal(rules, "call.own", "may_call_own_card", card=card)
    if card.bit & rules.compiled.pack_mask:
        return None
    return illegal(rules, "call.absent", "removed_cards" if card.suit else "jokers", card=card)


def call_approval(rules: Options, card: Card) -> Ruling:
    # The same words wherever the card is: Napoleon must not learn it from them.
    return legal(rules, "call.called", card=card)


def discardable(rules: Options, hand: CardSet) -> tuple[CardSet, CardSet]:
    """Return the cards that must be discarded, and those from which the rest are chosen."""
    if rules.discarded_points is not DiscardedPoints.FORBIDDEN:
        return NO_CARDS, hand
    plain = hand & ~rules.compiled.point_mask
    return (NO_CARDS, plain) if plain.bit_count() >= rules.blind_size else (plain, hand & ~plain)


def denied_by_discards(
    rules: Options, seen: CardSet, would_show: CardSet
) -> list[tuple[CardSet, CardSet]]:
    """Return what the unseen discards cannot be, and what Napoleon cannot have kept.

    There may be two such cases. `would_show` are the cards that are seen if they are discarded.
    """
    points = rules.compiled.point_mask
    if rules.discarded_points is not DiscardedPoints.FORBIDDEN:
        return [(would_show, NO_CARDS)]
    none, had_to = (would_show | points, NO_CARDS), (would_show, ~points)
    if seen & points:
        return [had_to]
    return [none] if would_show else [none, had_to]


def discard_refusal(rules: Options, cards: tuple[Card, ...], hand: CardSet) -> Ruling | None:
    chosen = mask_of(cards)
    if chosen & ~hand:
        return illegal(rules, "hand.missing", cards=write_cards(cards_in(chosen & ~hand)))
    if not len(cards) == chosen.bit_count() == rules.blind_size:
        return illegal(rules, "discard.count", count=rules.blind_size)
    must, may = discardable(rules, hand)
    if must & ~chosen or chosen & ~(must | may):
        points = write_cards(cards_in(chosen & rules.compiled.point_mask))
        return illegal(rules, "discarded_points.refused", "discarded_points", cards=points)
    return None


def discard_approval(rules: Options, cards: tuple[Card, ...]) -> Ruling:
    points = cards_in(mask_of(cards) & rules.compiled.point_mask)
    if not points:
        return legal(rules, "discard.allowed", cards=write_cards(cards))
    text, fate = write_cards(points), rules.discarded_points
    if rules.discarded_points_raise_contract:
        option = "discarded_points_raise_contract"
        return legal(rules, "discarded_points.raises", option, cards=text, count=len(points))
    return legal(rules, f"discarded_points.{fate}", "discarded_points", cards=text)


def shown_discards(rules: Options, discards: CardSet) -> CardSet:
    if rules.discards_shown is DiscardsShown.POINTS:
        return discards & rules.compiled.point_mask
    return discards if rules.discards_shown is DiscardsShown.ALL else NO_CARDS


def discards_taker(rules: Options, napoleon: T, first_winner: T) -> T | None:
    """Say which of the two is credited with discarded points, if either is."""
    takers = {DiscardedPoints.NAPOLEON: napoleon, DiscardedPoints.FIRST_TRICK: first_winner}
    return takers.get(rules.discarded_points)


def contract(rules: Options, bid: int, changed_trump: bool, discards: CardSet) -> int:
    """Return the point cards that Napoleon must win. It is never capped."""
    if changed_trump:
        bid += rules.trump_change_cost or 0
    if rules.discarded_points_raise_contract:
        bid += (discards & rules.compiled.point_mask).bit_count()
    return bid
