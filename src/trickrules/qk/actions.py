"""QK actions. `notation` reads them from text."""

from collections.abc import Iterable, Iterator
from itertools import chain

from attrs import field, fields_dict, frozen

from trickrules.core.checks import items
from trickrules.core.errors import NotationError
from trickrules.core.i18n import Explainable, Message, Translator, say
from trickrules.core.svg import framed
from trickrules.core.text import is_whole, quoted
from trickrules.qk.cards import JOKER, Card, Cards, CardTuple, Row, as_row, write_row
from trickrules.qk.picture import play_strips

Tower = tuple[Row, ...]
"""A base and its exponents, which group to the right."""

MOST_CARDS = 216
"""Four full packs. No row is longer, which also keeps every number printable."""

DIGITS = [str(value) for value in range(JOKER)]


class _Word(Explainable):
    """An action that is written as the name of its class."""

    __slots__ = ()

    def __str__(self) -> str:
        return type(self).__name__.lower()

    def sentences(self) -> Iterable[Message]:
        return [say(f"qk.action.{self}")]


@frozen
class Draw(_Word):
    """Take the top card of the deck, once in a turn."""


@frozen
class Pass(_Word):
    """End the turn without playing."""


@frozen
class Resign(_Word):
    """Give up, in turn or not. It stands for a disqualification too."""


@frozen
class Stop(_Word):
    """End the game as it stands, as when time is up. It is the referee's, so it has no seat."""


def filled_row(cards: Cards) -> Row:
    row = as_row(cards)
    if not 0 < len(row) <= MOST_CARDS:
        raise NotationError(say("qk.error.row", most=MOST_CARDS, count=len(row)))
    return CardTuple(row)


def _towers(factors: Iterable[Iterable[Cards]]) -> tuple[Tower, ...]:
    shape = "a list of towers, each a list of rows, such as [['2', '5'], ['4A']]"
    towers = [items(shape, tower) for tower in items(shape, factors)]
    if not all(towers):
        raise NotationError("A tower needs a base.")
    return tuple(tuple(map(filled_row, tower)) for tower in towers)  # type: ignore[arg-type]


def _declarations(jokers: Iterable[int]) -> tuple[int, ...]:
    values = items("a list of the jokers' values", jokers)
    declared = [int(value) for value in values if is_whole(value) and 0 <= value < JOKER]
    if len(declared) < len(values):
        raise NotationError(say("qk.error.joker_value", values=quoted(values)))
    return tuple(declared)


@frozen
class Discard(Explainable):
    """Put cards under the deck, in this order, because a penalty ran the deck out."""

    cards: Row = field(converter=filled_row)

    def __str__(self) -> str:
        return f"discard {write_row(self.cards)}"

    def sentences(self) -> Iterable[Message]:
        return [say("qk.action.discard", cards=write_row(self.cards))]


@frozen(repr=False)
class Play(Explainable):
    """Lay out a number, with or without factor cards.

    Attributes:
        cards: The number's cards, left to right.
        factors: Towers to multiply. Each is a base and its exponents, each of them a row of cards.
        jokers: What each joker stands for, left to right, 0 to 13.

    Examples:
        >>> play = qk.Play("KQ", factors=[["2", "5"], ["4A"]])
        >>> str(play), play.number
        ('KQ=2^5*4A', 1312)
    """

    cards: Row = field(converter=filled_row)
    factors: tuple[Tower, ...] = field(default=(), converter=_towers)
    jokers: tuple[int, ...] = field(default=(), converter=_declarations)

    def check_jokers(self) -> None:
        if self.jokers and len(self.jokers) > (jokers := count_in(self.all_cards, JOKER)):
            facts = {"play": self, "declared": len(self.jokers), "jokers": jokers}
            raise NotationError(say("qk.error.declarations", **facts))

    __attrs_post_init__ = check_jokers

    @property
    def number(self) -> int | None:
        """The number that the cards spell. `None` for the strongest joker, or an undeclared one."""
        if not (jokers := count_in(self.cards, JOKER)):
            return spell(self.cards)
        if jokers > len(self.jokers):
            return None
        return spell(declared(self.cards, iter(self.jokers)))

    @property
    def factor_cards(self) -> CardTuple[Card]:
        """The factor cards, left to right."""
        return CardTuple(chain(*chain(*self.factors)))

    @property
    def all_cards(self) -> Row:
        """Every card that leaves the hand: the number's, then the factors'."""
        if not self.factors:
            return self.cards
        cards = [*self.cards]
        for tower in self.factors:
            for row in tower:
                cards += row
        return CardTuple(cards)

    def __str__(self) -> str:
        text = write_row(self.cards)
        if self.factors:
            text += "=" + "*".join("^".join(map(write_row, tower)) for tower in self.factors)
        return text + "".join(f"|X={value}" for value in write_row(self.jokers))

    @property
    def _needs_number(self) -> bool:
        """Whether it has a number that its text does not already spell."""
        return self.number is not None and str(self) != str(self.number)

    def with_number(self) -> str:
        return f"{self} ({self.number})" if self._needs_number else str(self)

    def __repr__(self) -> str:
        return f"<Play {self}>"

    def sentences(self) -> Iterable[Message]:
        key = "qk.action.play" if self._needs_number else "qk.action.play_unnumbered"
        return [say(key, play=str(self), number=str(self.number))]

    def _repr_svg_(self) -> str:
        return framed(play_strips(self, Translator()), "en")


Action = Draw | Pass | Discard | Play | Resign | Stop
"""Any action of QK."""

DRAW = Draw()
PASS = Pass()
RESIGN = Resign()
STOP = Stop()
BY_WORD: dict[str, Action] = {"DRAW": DRAW, "PASS": PASS, "RESIGN": RESIGN, "STOP": STOP}
"""The actions that are one word."""


# The slots' own setters get past `frozen`, in half the time of `object.__setattr__`.
_set_cards, _set_factors, _set_jokers = (vars(Play)[name].__set__ for name in fields_dict(Play))


def laid(cards: Row, factors: tuple[Tower, ...] = (), jokers: tuple[int, ...] = ()) -> Play:
    """Make a play from parts that are known to be well formed, without the constructor's checks."""
    play = object.__new__(Play)
    _set_cards(play, CardTuple(cards))
    _set_factors(play, factors and tuple([tuple(map(CardTuple, tower)) for tower in factors]))
    _set_jokers(play, jokers)
    return play


count_in = tuple.count
"""`count_in(row, card)` is much quicker than the `count` and `in` of a `CardTuple`."""


def declared(row: Row, jokers: Iterator[int]) -> tuple[int, ...]:
    """Return the values of a row. Each joker takes the next of `jokers`."""
    if not count_in(row, JOKER):
        return row
    return tuple([next(jokers) if card is JOKER else card for card in row])


def spell(values: Iterable[int]) -> int:
    """Return the number that values make, side by side."""
    number = 0
    for value in values:
        number = number * (100 if value > 9 else 10) + value
    return number
