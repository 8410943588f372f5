"""Which card wins a trick."""

from __future__ import annotations

from collections.abc import Callable

from attrs import define, field

from trickrules.core.errors import NotationError, RulesError
from trickrules.core.text import quoted
from trickrules.napoleon.cards import JOKERS, MIGHTY, PRINTED, SUITS, Card, Suit, highest, mask_of
from trickrules.napoleon.options import Options, once_per_rules
from trickrules.napoleon.terms import Terms
from trickrules.napoleon.values import Power

_QUEEN, _KING = Card("QH"), Card("KH")
_YOROMEKI_PAIR = mask_of([MIGHTY, _QUEEN])
_TWOS = {suit: Card("2", suit) for suit in SUITS}


@define(weakref_slot=False)
class TrickSoFar:
    """What a `Power` is given: a trick, or the start of one. It holds no secret."""

    _terms: Terms = field(repr=False)
    _cards: tuple[Card, ...]
    _mask: int = field(repr=False)
    _leader: int
    _asked: Suit
    _number: int
    _napoleon: int | None

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards, in the order of play."""
        return self._cards

    @property
    def seats(self) -> tuple[int, ...]:
        """Who played each card."""
        players = self._terms.rules.players
        return tuple((self._leader + place) % players for place in range(len(self._cards)))

    @property
    def trump(self) -> Suit:
        """The trump suit, or `Suit.NO_TRUMP`."""
        return self._terms.trump

    @property
    def asked(self) -> Suit:
        """The suit that the lead asks for."""
        return self._asked

    @property
    def number(self) -> int:
        """Which trick this is, from 1."""
        return self._number

    @property
    def called(self) -> Card | None:
        """The called card. A question without a game may leave it out."""
        return self._terms.called

    @property
    def napoleon(self) -> int | None:
        """Napoleon's seat. A question without a game may leave it out."""
        return self._napoleon


Finder = Callable[[TrickSoFar], Card | None]


def called(trick: TrickSoFar) -> Card | None:
    card = trick._terms.called
    return card if card in trick._cards else None


def yoromeki(trick: TrickSoFar) -> Card | None:
    if trick._mask & _YOROMEKI_PAIR != _YOROMEKI_PAIR:
        return None
    return _KING if trick._terms.rules.yoromeki_counter and _KING._bit & trick._mask else _QUEEN


def mighty(trick: TrickSoFar) -> Card | None:
    return MIGHTY if MIGHTY in trick._cards else None


def _mighty_unless_yoromeki(trick: TrickSoFar) -> Card | None:
    return MIGHTY if trick._mask & _YOROMEKI_PAIR == MIGHTY._bit else None


def joker(trick: TrickSoFar) -> Card | None:
    return highest(trick._mask & JOKERS) if trick._mask & JOKERS else None


def led_joker(trick: TrickSoFar) -> Card | None:
    return trick._cards[0] if trick._cards[0]._bit & JOKERS else None


def right_jack(trick: TrickSoFar) -> Card | None:
    jack = trick._terms.right_jack
    return jack if jack in trick._cards else None


def left_jack(trick: TrickSoFar) -> Card | None:
    jack = trick._terms.left_jack
    return jack if jack in trick._cards else None


def same_two(trick: TrickSoFar) -> Card | None:
    rules, asked = trick._terms.rules, trick._asked
    of_suit = PRINTED[asked] | JOKERS if rules.same_two_with_joker else PRINTED[asked]
    if trick._mask & ~of_suit or (asked is trick._terms.trump and not rules.same_two_in_trump):
        return None
    return _TWOS[asked] if _TWOS[asked] in trick._cards else None


def trump(trick: TrickSoFar) -> Card | None:
    """The highest trump. A suitless card that was led for trumps is the lowest."""
    terms = trick._terms
    if trumps := trick._mask & PRINTED[terms.trump] & ~terms.suitless:
        return highest(trumps)
    return trick._cards[0] if trick._asked is terms.trump else None


def highest_card(trick: TrickSoFar) -> Card:
    """The highest card of the suit asked for. A suitless card that was led is the lowest."""
    of_suit = trick._mask & PRINTED[trick._asked] & ~trick._terms.suitless
    return highest(of_suit) if of_suit else trick._cards[0]


_ANY = ~0
_JACKS = mask_of(Card("J", suit) for suit in SUITS)

Way = tuple[str, Finder, int]
"""A way to win: its name, its finder, and the cards without one of which it need not be asked."""

_BUILT_IN: dict[str, Way] = {
    finder.__name__: (finder.__name__, finder, cards)
    for finder, cards in [
        (called, _ANY),
        (yoromeki, MIGHTY._bit),
        (mighty, MIGHTY._bit),
        (joker, JOKERS),
        (led_joker, JOKERS),
        (right_jack, _JACKS),
        (left_jack, _JACKS),
        (same_two, mask_of(_TWOS.values())),
    ]
}


def switched_off(rules: Options, number: int) -> dict[str, set[str]]:
    """The powers that do not work on this trick, by the option that says so."""
    tricks_left = rules.cards_per_hand - number
    return {
        "first_trick_off": set(map(str, rules.first_trick_off)) if number == 1 else set(),
        "last_trick_off": set(map(str, rules.last_trick_off)) if tricks_left == 0 else set(),
        "weak_joker_tricks": {"joker", "led_joker"}
        if tricks_left < rules.weak_joker_tricks
        else set(),
    }


def finders(rules: Options, off: set[str]) -> tuple[Way, ...]:
    """The ways to win a trick, strongest first."""
    working = {str(power): _way(power) for power in rules.ranking if str(power) not in off}
    if "mighty" in working and "yoromeki" in working:
        working["mighty"] = "mighty", _mighty_unless_yoromeki, MIGHTY._bit
    if "trump" not in off:
        working["trump"] = "trump", trump, _ANY
    return tuple(working.values())


@once_per_rules
def finders_on(rules: Options, number: int) -> tuple[Way, ...]:
    return finders(rules, set().union(*switched_off(rules, number).values()))


def winning(trick: TrickSoFar, ways: tuple[Way, ...]) -> tuple[Card, str | None]:
    """The card that is ahead, and the power that puts it there. `None` is plain rank."""
    mask = trick._mask
    for power, finder, cards in ways:
        if mask & cards and (card := finder(trick)):
            return card, power
    return highest_card(trick), None


def _way(power: str | Power) -> Way:
    if not isinstance(power, Power):
        return _BUILT_IN[power]

    def checked(trick: TrickSoFar) -> Card | None:
        answer = power.function(trick)
        try:
            if answer is None or Card(answer) in trick.cards:
                return None if answer is None else Card(answer)
        except NotationError:
            pass
        raise RulesError(
            f"The power {power.name!r} must give None or one of {trick.cards}, "
            f"not {quoted(answer)}."
        )

    return power.name, checked, _ANY
