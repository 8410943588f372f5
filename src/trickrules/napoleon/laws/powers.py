"""Which card wins a trick: the first power in `ranking`, then trumps, then the suit asked for.

Each built-in power says which card wins by it, and in what company. All else is made from that.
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
)
from trickrules.napoleon.laws.special_cards import OpenTrick, SpecialCards, TrickSoFar
from trickrules.napoleon.option_values import Power

_QUEEN, _KING = Card("QH"), Card("KH")
_HUNTERS = {Card("J", prey): Card("J", hunter) for prey, hunter in ("SH", "HS", "CD", "DC")}


@frozen
class Claim:
    """One way to win a trick, with its reason. Without a `card`, the trick must be asked."""

    power: str
    card: Card | None = None
    beside: CardSet = NO_CARDS  # all of these must be in the trick too
    unless: CardSet = NO_CARDS  # and none of these
    is_led: bool = False
    case: str = "wins"
    options: tuple[str, ...] = ()  # besides `ranking`
    own: Power | None = None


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


_BUILT_IN = {
    power.__name__: power
    for power in (
        *(called, yoromeki, mighty, joker, led_joker),
        *(kari_jack, right_jack, left_jack, same_two),
    )
}
BY_TRUMP, BY_RANK = Claim("trump"), Claim("highest_card")


Row = tuple[CardSet, CardSet, Claim]
"""`(care, want, claim)`: the claim can hold only in a trick whose `mask & care == want`."""


def rows(special: SpecialCards, asked: Suit, off: frozenset[str]) -> tuple[Row, ...]:
    """The claims of the powers that work, strongest first."""
    working = {str(power): power for power in special.rules.ranking if str(power) not in off}
    found = []
    for name, power in working.items():
        if isinstance(power, Power):
            found.append((NO_CARDS, NO_CARDS, Claim(name, own=power)))
            continue
        for claim in _BUILT_IN[name](special, asked, working):
            want = claim.beside | (claim.card.bit if claim.card else NO_CARDS)
            found.append((want | claim.unless, want, claim))
    return tuple(found)


def winning(trick: OpenTrick, off: frozenset[str] | None = None) -> tuple[Card, Claim]:
    """The card that is ahead, and why. `off` replaces the powers that are off on this trick."""
    special, asked, mask, led = trick.special, trick.asked, trick.mask, trick.cards[0]
    off = special.powerless[trick.number] if off is None else off
    if (claims := special.rows.get((asked, off))) is None:
        claims = special.rows[asked, off] = rows(special, asked, off)
    for care, want, claim in claims:
        if mask & care == want:
            card = _answer(claim.own, trick) if claim.own else claim.card
            if card and (card is led or not claim.is_led):
                return card, claim
    # A card without a suit that was led is the lowest of the suit that it asks for.
    suited = mask & ~special.suitless
    if "trump" not in off and (
        (trumps := suited & PRINTED[special.trump]) or asked is special.trump
    ):
        return highest(trumps & ~special.low or trumps) if trumps else led, BY_TRUMP
    of_suit = suited & PRINTED[asked] if asked else NO_CARDS
    return highest(of_suit & ~special.low or of_suit) if of_suit else led, BY_RANK


def _answer(power: Power, trick: OpenTrick) -> Card | None:
    if (answer := power.function(TrickSoFar(trick))) is None:
        return None
    with suppress(NotationError):
        if Card(answer) in trick.cards:
            return Card(answer)
    raise RulesError(
        f"The power {power.name!r} must give None or one of {trick.cards}, not {quoted(answer)}."
    )
