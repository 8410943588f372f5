"""Which card wins a trick: the first power in `ranking`, then trumps, then the suit asked for.

Each power, whether built in or a `PowerCard`, yields claims: which card wins, and in what company.
The winner, the reason and the solver's tables are all made from those.
"""

from collections.abc import Container, Iterator
from contextlib import suppress

from attrs import frozen

from trickrules.core.errors import NotationError, RulesError
from trickrules.core.text import quoted
from trickrules.napoleon.cards import (
    BIG_JOKER,
    JOKERS,
    LITTLE_JOKER,
    NO_CARDS,
    PRINTED,
    Card,
    CardSet,
    Suit,
    highest,
    mask_of,
)
from trickrules.napoleon.laws.special_cards import OpenTrick, SpecialCards, TrickSoFar
from trickrules.napoleon.option_values import Power
from trickrules.napoleon.power_cards import PowerCard

_QUEEN, _KING = Card("QH"), Card("KH")
_HUNTERS = {Card("J", prey): Card("J", hunter) for prey, hunter in ("SH", "HS", "CD", "DC")}


@frozen
class Claim:
    """One way to win a trick, with its reason. It has no `card` if a user's function decides."""

    power: str
    card: Card | None = None
    beside: CardSet = NO_CARDS  # all of these must be in the trick too
    unless: CardSet = NO_CARDS  # and none of these
    is_led: bool = False
    case: str = "wins"
    options: tuple[str, ...] = ()  # besides `ranking`
    own: Power | PowerCard | None = None


Claims = Iterator[Claim]


def called(special: SpecialCards, asked: Suit, working: Container[str]) -> Claims:
    if special.called:
        yield Claim("called", special.called)


def yoromeki(special: SpecialCards, asked: Suit, working: Container[str]) -> Claims:
    if special.rules.yoromeki_counter:
        pair = special.mighty.bit | _QUEEN.bit
        yield Claim("yoromeki", _KING, beside=pair, case="countered", options=("yoromeki_counter",))
    yield Claim("yoromeki", _QUEEN, beside=special.mighty.bit)


def mighty(special: SpecialCards, asked: Suit, working: Container[str]) -> Claims:
    yield Claim("mighty", special.mighty, unless=_QUEEN.bit if "yoromeki" in working else NO_CARDS)


def joker(special: SpecialCards, asked: Suit, working: Container[str]) -> Claims:
    return (Claim("joker", card) for card in (BIG_JOKER, LITTLE_JOKER))


def led_joker(special: SpecialCards, asked: Suit, working: Container[str]) -> Claims:
    return (Claim("led_joker", card, is_led=True) for card in (BIG_JOKER, LITTLE_JOKER))


def kari_jack(special: SpecialCards, asked: Suit, working: Container[str]) -> Claims:
    if (right := special.right_jack) and (left := special.left_jack):
        for prey, other in ((right, left), (left, right)):
            unless = other.bit | special.mighty.bit
            yield Claim("kari_jack", _HUNTERS[prey], beside=prey.bit, unless=unless)


def right_jack(special: SpecialCards, asked: Suit, working: Container[str]) -> Claims:
    if special.right_jack:
        yield Claim("right_jack", special.right_jack)


def left_jack(special: SpecialCards, asked: Suit, working: Container[str]) -> Claims:
    if special.left_jack:
        yield Claim("left_jack", special.left_jack)


def same_two(special: SpecialCards, asked: Suit, working: Container[str]) -> Claims:
    if not asked or (asked is special.trump and not special.rules.same_two_in_trump):
        return
    two, others = Card("2", asked), special.rules.compiled.pack_mask & ~PRINTED[asked]
    options: tuple[str, ...] = ("same_two_in_trump",) if asked is special.trump else ()
    yield Claim("same_two", two, unless=others, options=options)
    if special.rules.same_two_with_joker:
        options += ("same_two_with_joker",)
        yield Claim("same_two", two, unless=others & ~JOKERS, case="with_joker", options=options)


def power_card(special: SpecialCards, power: PowerCard) -> Claims:
    beside = [special.card(name) for name in power.beside]
    if (card := special.card(power.card)) and all(beside):
        unless = mask_of(filter(None, map(special.card, power.unless)))
        yield Claim(power.name, card, mask_of(filter(None, beside)), unless, power.led, own=power)


_BUILT_IN = {
    power.__name__: power
    for power in (
        *(called, yoromeki, mighty, joker, led_joker),
        *(kari_jack, right_jack, left_jack, same_two),
    )
}
BY_TRUMP, BY_RANK, BY_SUIT = Claim("trump"), Claim("highest_card"), Claim("suit_order")

Row = tuple[CardSet, CardSet, Claim]
"""`(care, want, claim)`: the claim can hold only in a trick whose `mask & care == want`."""


def rows(special: SpecialCards, asked: Suit, off: frozenset[str]) -> tuple[Row, ...]:
    """Return the claims of the powers that work, strongest first."""
    working = {str(power): power for power in special.rules.ranking if str(power) not in off}
    claims: list[Claim] = []
    for name, power in working.items():
        if isinstance(power, Power):
            claims.append(Claim(name, own=power))
        elif isinstance(power, PowerCard):
            claims += power_card(special, power)
        else:
            claims += _BUILT_IN[name](special, asked, working)
    wants = ((it.beside | (it.card.bit if it.card else NO_CARDS), it) for it in claims)
    return tuple((want | it.unless, want, it) for want, it in wants if not want & it.unless)


def suit_ladder(
    special: SpecialCards, asked: Suit, off: frozenset[str]
) -> tuple[tuple[Suit, Claim], ...]:
    """Return the suits that can win a trick that no power does, strongest first."""
    suits = special.rules.suit_order[::-1] or [asked]
    ladder = tuple((suit, BY_RANK if suit is asked else BY_SUIT) for suit in suits)
    return ladder if "trump" in off else ((special.trump, BY_TRUMP), *ladder)


def winning(trick: OpenTrick, off: frozenset[str] | None = None) -> tuple[Card, Claim]:
    """Return the card that is ahead, and why. `off` overrides which powers are switched off."""
    special, asked, mask, led = trick.special, trick.asked, trick.mask, trick.cards[0]
    off = special.powerless[trick.number] if off is None else off
    if (tables := special.rows.get((asked, off))) is None:
        tables = rows(special, asked, off), suit_ladder(special, asked, off)
        special.rows[asked, off] = tables
    claims, ladder = tables
    for care, want, claim in claims:
        if mask & care == want:
            card = claim.card or _answer(claim.own, trick)
            if card and (card is led or not claim.is_led):
                return card, claim
    for suit, claim in ladder:
        if cards := mask & special.suits[suit]:
            return highest(cards & ~special.low or cards), claim
        if suit is asked:  # a lead without a suit is the lowest card of the suit that it asks for
            return led, claim
    return led, BY_RANK


def _answer(power: Power | PowerCard | None, trick: OpenTrick) -> Card | None:
    assert isinstance(power, Power)
    if (answer := power.function(TrickSoFar(trick))) is None:
        return None
    with suppress(NotationError):
        if Card(answer) in trick.cards:
            return Card(answer)
    raise RulesError(
        f"The power {power.name!r} must give None or one of {trick.cards}, not {quoted(answer)}."
    )
