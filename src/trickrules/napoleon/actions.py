"""Napoleon's actions. `notation` reads them from text."""

from collections.abc import Iterable
from enum import StrEnum, auto
from operator import attrgetter

from attrs import field, frozen

from trickrules.core.checks import ReadingEnum, whole
from trickrules.core.errors import NotationError
from trickrules.core.i18n import Explainable, Message, say
from trickrules.core.text import keyword, quoted
from trickrules.napoleon.cards import (
    ALL_CARDS,
    SUITS,
    Card,
    Cards,
    CardTuple,
    Suit,
    as_cards,
    write_cards,
)


class Order(StrEnum, metaclass=ReadingEnum):
    """What a lead may order out: a joker (`summon`), or the called card (`demand`)."""

    SUMMON = auto()
    DEMAND = auto()

    @classmethod
    def _missing_(cls, value: object) -> "Order":
        if isinstance(value, str) and keyword(value) in tuple(cls):
            return cls(keyword(value))
        raise NotationError(say("napoleon.error.order", value=quoted(value)))


def _count(count: int) -> int:
    return whole(say("napoleon.error.a_bid"), count, 0, 999)


def _card(card: Card | str) -> Card:
    return Card(card)


def _suit(suit: Suit | str) -> Suit:
    return Suit(suit)


def optional_suit(suit: Suit | str | None) -> Suit | None:
    return None if suit is None else Suit(suit)


def optional_order(order: Order | str | None) -> Order | None:
    return None if order is None else Order(order)


def _sorted_cards(cards: Cards) -> tuple[Card, ...]:
    if not (given := as_cards(cards)):
        raise NotationError(say("napoleon.error.empty_discard"))
    return CardTuple(sorted(given, key=attrgetter("bit")))


class _Word(Explainable):
    """An action that is written as the name of its class."""

    __slots__ = ()

    def __str__(self) -> str:
        return type(self).__name__.lower()

    def sentences(self) -> Iterable[Message]:
        return [say(f"napoleon.action.{self}")]


@frozen
class Pass(_Word):
    """Make no bid."""


@frozen
class Misdeal(_Word):
    """Throw in a hand with too few point cards (切り直し), where `misdeal` is set."""


@frozen
class Resign(_Word):
    """Give up the deal. Any seat may at any time, and `legal_actions` never lists it."""


@frozen(repr=False, cache_hash=True)
class Bid(Explainable):
    """Undertake to win `count` point cards, with `suit` as trumps. A bare number has no suit."""

    count: int = field(converter=_count)
    suit: Suit | None = field(default=None, converter=optional_suit)

    def __str__(self) -> str:
        return f"bid {write_bid(self)}"

    def __repr__(self) -> str:
        return f"Bid({self.count}, '{self.suit}')" if self.suit else f"Bid({self.count})"

    def sentences(self) -> Iterable[Message]:
        return [say("napoleon.action.bid", bid=write_bid(self))]


@frozen(repr=False)
class NameTrump(Explainable):
    """Name trumps after a bare-number auction, or change them (改王) before discarding."""

    suit: Suit = field(converter=_suit)

    def __str__(self) -> str:
        return f"trump {self.suit}"

    def __repr__(self) -> str:
        return f"NameTrump('{self.suit}')"

    def sentences(self) -> Iterable[Message]:
        return [say("napoleon.action.trump", suit=self.suit.value)]


@frozen(repr=False)
class Call(Explainable):
    """Name the card whose holder is the adjutant."""

    card: Card = field(converter=_card)

    def __str__(self) -> str:
        return f"call {self.card}"

    def __repr__(self) -> str:
        return f"Call('{self.card}')"

    def sentences(self) -> Iterable[Message]:
        return [say("napoleon.action.call", card=str(self.card))]


@frozen(repr=False)
class Discard(Explainable):
    """Put away as many cards as the blind had. Their order does not matter."""

    cards: tuple[Card, ...] = field(converter=_sorted_cards)

    def __str__(self) -> str:
        return f"discard {write_cards(self.cards)}"

    def __repr__(self) -> str:
        return f"Discard('{write_cards(self.cards)}')"

    def sentences(self) -> Iterable[Message]:
        return [say("napoleon.action.discard", cards=write_cards(self.cards))]


@frozen(repr=False)
class Play(Explainable):
    """Play a card.

    Attributes:
        card: The card.
        suit: The suit that a led joker or free called card asks for.
        order: A lead's `summon` or `demand`. An automatic summon is not written.
    """

    card: Card = field(converter=_card)
    suit: Suit | None = field(default=None, converter=optional_suit)
    order: Order | None = field(default=None, converter=optional_order)

    def __str__(self) -> str:
        named = f" as {self.suit}" if self.suit else ""
        return f"play {self.card}{named} {self.order or ''}".rstrip()

    def __repr__(self) -> str:
        extras = {"suit": self.suit, "order": self.order}
        given = "".join(f", {name}='{value}'" for name, value in extras.items() if value)
        return f"Play('{self.card}'{given})"

    def sentences(self) -> Iterable[Message]:
        yield say("napoleon.action.play", card=str(self.card))
        if self.suit:
            yield say("napoleon.action.asks", suit=self.suit.value)
        if self.order:
            yield say(f"napoleon.action.{self.order}")


Action = Pass | Bid | NameTrump | Call | Discard | Play | Misdeal | Resign
"""Any action of Napoleon."""

# Made once, so that listing actions builds nothing.
PASS, MISDEAL, RESIGN = Pass(), Misdeal(), Resign()
PLAYS = {card: Play(card) for card in ALL_CARDS}
PLAY_OF_BIT: dict[int, Play] = {card.bit: play for card, play in PLAYS.items()}
TRUMP_NAMINGS = tuple(NameTrump(suit) for suit in (*SUITS, Suit.NO_TRUMP))

BY_WORD: dict[str, Action] = {"PASS": PASS, "MISDEAL": MISDEAL, "RESIGN": RESIGN}
"""The actions that are one word."""


def write_bid(bid: Bid) -> str:
    return f"{bid.count}{bid.suit or ''}"
