"""Trumps: naming them, changing them (改王), and the cards that they single out."""

from trickrules.core.ruling import Ruling
from trickrules.napoleon.actions import TRUMP_NAMINGS, NameTrump
from trickrules.napoleon.book.ruling import illegal, legal
from trickrules.napoleon.cards import Card, Suit
from trickrules.napoleon.options import Options, once_per_rules

_SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


def mighty(rules: Options, trump: Suit) -> Card:
    """A♠, unless the table moves it when spades are trumps."""
    return (trump is Suit.SPADES and rules.mighty_when_spades) or Card("AS")


def jacks(trump: Suit) -> tuple[Card | None, Card | None]:
    """The right jack (正J) and the left jack (裏J)."""
    if trump is Suit.NO_TRUMP:
        return None, None
    return Card("J", trump), Card("J", _SAME_COLOUR[trump])


def naming_refusal(rules: Options, suit: Suit) -> Ruling | None:
    return illegal(rules, "name_trump.no_trump") if suit is Suit.NO_TRUMP else None


def naming_approval(rules: Options, suit: Suit) -> Ruling:
    return legal(rules, "name_trump.named", suit=suit)


@once_per_rules
def namings(rules: Options) -> tuple[NameTrump, ...]:
    return tuple(naming for naming in TRUMP_NAMINGS if not naming_refusal(rules, naming.suit))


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
def changes(rules: Options, trump: Suit | None, changed: bool) -> tuple[NameTrump, ...]:
    return tuple(it for it in TRUMP_NAMINGS if not change_refusal(rules, it.suit, trump, changed))
