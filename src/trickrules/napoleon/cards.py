"""Napoleon's cards, sets of them, and their text."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeVar, cast

from trickrules.core import cards as core
from trickrules.core.checks import ReadingEnum, items
from trickrules.core.errors import NotationError
from trickrules.core.i18n import Fact, Message, say
from trickrules.core.parse_words import Vocabulary
from trickrules.core.text import as_text, half_width, quoted

RANKS = "23456789TJQKA"
_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤◇◆❤", "CDHSCDHSDDH")
_BY_NUMBER = {"1": "A", "10": "T", "11": "J", "12": "Q", "13": "K"}
# The rules and the trump settle which card each of these is.
_NAMES = ("joker", "mighty", "right_jack", "left_jack", "called")
_RANK = "1[0-3]?|[2-9TJQKA]"
_TYPED_CARD = re.compile(
    f" *(?:(BJ|LJ|JK|JOKER)|<([0-4])>|({_RANK}) *([CDHS])|([CDHS]) *({_RANK})(?![0-9])) *"
)

if TYPE_CHECKING:

    class CardSet(int):
        """A set of cards, with a bit for each. To a checker it is no seat or count."""

        def __and__(self, other: int) -> CardSet: ...
        def __or__(self, other: int) -> CardSet: ...
        def __xor__(self, other: int) -> CardSet: ...
        def __invert__(self) -> CardSet: ...

else:
    CardSet = int  # a class of its own would run Python code for every `&`

NO_CARDS = CardSet(0)
ANY_CARD = ~NO_CARDS


def plain_text(text: str) -> str:
    """Return the text in upper case and half width, with letters for suit signs."""
    return half_width(text).translate(_SIGNS).strip().upper()


@functools.cache
def _vocabulary() -> Vocabulary:
    same = [*"CDHSNAKQJ", "BJ", "LJ"]
    verbs = ["pass", "bid", "trump", "call", "discard", "summon", "demand", "resign", "misdeal"]
    return Vocabulary(
        "napoleon",
        {word: word for word in same}
        | {verb: f" {verb.upper()} " for verb in verbs}
        | {name: f"<{place}>" for place, name in enumerate(_NAMES)}
        | {"T": "10", "yoromeki": "QH", "of": "", "and": ","},
    )


def plain_words(text: str) -> str:
    """Like `plain_text`, but also turn words into notation. A card's name becomes `<its place>`."""
    return " ".join(_vocabulary()(text).translate(_SIGNS).split())


class Suit(StrEnum, metaclass=ReadingEnum):
    """These are the suits. `NO_TRUMP` appears only in bids and as the trump."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"
    NO_TRUMP = "N"

    @classmethod
    def _missing_(cls, value: object) -> Suit:
        text = plain_text(value).replace("-", "_") if isinstance(value, str) else None
        for suit in cls:
            if text in (suit.value, suit.name, suit.name.removesuffix("S")):
                return suit
        if isinstance(value, str) and (text := plain_words(value)) in tuple(cls):
            return cls(text)
        raise NotationError(say("napoleon.error.suit", text=quoted(value)))


SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)


@functools.total_ordering
class Card:
    """A card has a rank and a suit, or is a joker. Cards sort by suit, then rank, jokers last.

    A card is never equal to a string, so compare it with `Card("QH")`.

    Attributes:
        rank: One of `23456789TJQKA`, or `None` for a joker.
        suit: The printed suit, or `None` for a joker.

    Examples:
        >>> napoleon.Card("♥Q") == napoleon.Card("Q", "H") == napoleon.Card("QH")
        True
    """

    # Each card exists once, so that `==` and `hash` go by identity, at C speed.
    __slots__ = ("_text", "bit", "rank", "suit")
    __match_args__ = ("rank", "suit")

    rank: str | None
    suit: Suit | None
    bit: CardSet
    _text: str

    def __new__(cls, rank: Card | str, suit: Suit | str | None = None) -> Card:
        if isinstance(rank, Card) and suit is None:
            return rank
        text = rank if suit is None else f"{as_text(rank)}{Suit(suit)}"
        if not isinstance(text, str):
            raise NotationError(say("napoleon.error.card", text=quoted(text)))
        return read_card(text)

    def __repr__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __lt__(self, other: Card) -> bool:
        return self.bit < other.bit if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self._text,)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    __delattr__ = __setattr__


def _new_card(place: int, text: str, rank: str | None, suit: Suit | None) -> Card:
    card = object.__new__(Card)
    for name, value in {"bit": 1 << place, "_text": text, "rank": rank, "suit": suit}.items():
        object.__setattr__(card, name, value)
    return card


_FACES = [(rank + suit, rank, suit) for suit in SUITS for rank in RANKS]
ALL_CARDS = tuple(
    _new_card(place, *face)
    for place, face in enumerate([*_FACES, ("LJ", None, None), ("BJ", None, None)])
)
LITTLE_JOKER, BIG_JOKER = ALL_CARDS[-2:]


def _spellings(card: Card) -> list[str]:
    if card.rank is None:
        return ["BJ", "JK", "JOKER"] if card is BIG_JOKER else ["LJ"]
    ranks = ["T", "10"] if card.rank == "T" else [card.rank]
    return [text for rank in ranks for text in (f"{rank}{card.suit}", f"{card.suit}{rank}")]


_BY_TEXT = {text: card for card in ALL_CARDS for text in _spellings(card)}

Cards = str | Iterable[Card | str]
"""Cards as a caller may give them."""


Naming = Callable[[str], Sequence[Card]]
"""The cards that a name such as `mighty` may stand for; that depends on the rules and the trump."""


def _anywhere(name: str) -> Sequence[Card]:
    return [BIG_JOKER] if name == "joker" else []


def read_card(text: str, naming: Naming | None = None) -> Card:
    if card := _BY_TEXT.get(text) or _BY_TEXT.get(plain_text(text)):
        return card
    cards = _typed_cards(text, naming)
    if not cards or len(cards) > 1:
        raise NotationError(say("napoleon.error.card", text=quoted(text)))
    return cards[0]


def _read_cards(text: str, naming: Naming | None) -> tuple[Card, ...]:
    words = half_width(text).replace(",", " ").split()
    try:
        return tuple([_BY_TEXT[plain_text(word)] for word in words])
    except KeyError:
        if cards := _typed_cards(text, naming):
            return cards
    culprit = next((word for word in words if not _typed_cards(word, naming)), text)
    raise NotationError(
        say("napoleon.error.card", text=quoted(culprit if culprit in text else text))
    )


def _typed_cards(text: str, naming: Naming | None) -> tuple[Card, ...] | None:
    """Read cards in any spelling. They may run together, as a rank pairs with the next suit."""
    cards = []
    for run in re.split("[,/→]", plain_words(text)):
        place, end = 0, len(run.rstrip())
        while place < end:
            if not (found := _TYPED_CARD.match(run, place)):
                return None
            joker, name, *face = found.groups("")
            rank, suit = face[0] + face[3], face[1] + face[2]
            written = joker or _BY_NUMBER.get(rank, rank) + suit
            cards.append(
                _named(_NAMES[int(name)], naming or _anywhere) if name else _BY_TEXT[written]
            )
            place = found.end()
    return tuple(cards)


def _named(name: str, naming: Naming) -> Card:
    cards = naming(name)
    if len(cards) != 1:
        case = "several" if cards else "unsettled"
        raise NotationError(say(f"napoleon.error.name.{case}", name=name, cards=write_cards(cards)))
    return cards[0]


def as_cards(cards: Cards, naming: Naming | None = None) -> tuple[Card, ...]:
    if isinstance(cards, str):
        return _read_cards(cards, naming)
    if isinstance(cards, Card):
        return (cards,)
    if isinstance(cards, tuple) and set(map(type, cards)) <= {Card}:
        return tuple(cards)
    given: list[Any] = items("cards, such as 'AS TD 2C'", cards)
    return tuple([read_card(it, naming) if isinstance(it, str) else Card(it) for it in given])


class CardTuple(core.CardTuple[core.CardT]):
    """This tuple of cards, such as a hand, takes text in `in`, `count` and `index`.

    Text for several cards is in it if they all are. Text that is not cards is not in it.

    Examples:
        >>> hand = napoleon.JAPANESE.deal(seed=7).view(0).hand
        >>> "6D" in hand, "♥K 10S" in hand, "mighty" in hand
        (True, True, False)
    """

    naming: Naming | None = None  # set where the cards come from a game

    def _read(self, text: str) -> Sequence[Card]:
        try:
            return as_cards(text, self.naming)
        except NotationError as error:
            if ".name." in error.as_message().key:  # a card is meant, so "no" might be wrong
                raise
            return ()

    def _like(self, cards: tuple[Any, ...]) -> Self:
        like = super()._like(cards)
        like.naming = self.naming
        return like


def card_tuple(cards: Iterable[Card | None]) -> Any:
    """Convert an attrs field. Type checkers cannot use a generic class for that."""
    return CardTuple(cards)


def as_rank(rank: object) -> str:
    text = plain_text(as_text(rank)) if isinstance(rank, str | int) else ""
    if not text.isascii() or (text.isalpha() and len(text) > 1):
        text = plain_words(text)
    text = _BY_NUMBER.get(text, text)
    if len(text) != 1 or text not in RANKS:
        raise NotationError(say("napoleon.error.rank", text=quoted(rank)))
    return text


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


_FactT = TypeVar("_FactT", bound=Fact)
_CARD_FACTS = ("", "card", "cards", "wanted")


def name_joker(words: _FactT, jokers: int) -> _FactT:
    """Call a pack's only joker "the joker", and not the big one, in a card's text or a message."""
    if jokers != 1:
        return words
    if isinstance(words, Message):
        facts = (
            (name, name_joker(fact, jokers) if name in _CARD_FACTS else fact)
            for name, fact in words.facts
        )
        return cast("_FactT", words._replace(facts=tuple(facts)))
    return cast("_FactT", words.replace("BJ", "JK")) if isinstance(words, str) else words


def mask_of(cards: Iterable[Card]) -> CardSet:
    mask = NO_CARDS
    for card in cards:
        mask |= card.bit
    return mask


def _subsets(cards: tuple[Card, ...]) -> list[tuple[Card, ...]]:
    subsets: list[tuple[Card, ...]] = [()]
    for card in cards:
        subsets += [(*subset, card) for subset in subsets]
    return subsets


_NINES = [_subsets(ALL_CARDS[start : start + 9]) for start in range(0, 54, 9)]


def cards_in(mask: CardSet) -> tuple[Card, ...]:
    """List the cards of a mask, sorted. Nine bits at a time is three times as fast as a loop."""
    a, b, c, d, e, f = _NINES
    low = a[mask & 511] + b[mask >> 9 & 511] + c[mask >> 18 & 511]
    return low + d[mask >> 27 & 511] + e[mask >> 36 & 511] + f[mask >> 45 & 511]


def highest(mask: CardSet) -> Card:
    return ALL_CARDS[mask.bit_length() - 1]


PRINTED = {suit: mask_of(card for card in ALL_CARDS if card.suit is suit) for suit in Suit}
JOKERS = mask_of([LITTLE_JOKER, BIG_JOKER])
