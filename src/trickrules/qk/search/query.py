"""What a search is given: its cards, its filters, and its limit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypedDict

from trickrules.core.checks import did_you_mean, flag, items, whole
from trickrules.core.errors import NotationError, SearchLimitError
from trickrules.core.i18n import say
from trickrules.core.text import half_width, keyword, quoted
from trickrules.qk.actions import MOST_CARDS, Play
from trickrules.qk.cards import JOKER, Card, Cards, Row, as_row
from trickrules.qk.laws import field
from trickrules.qk.laws.field import LARGEST
from trickrules.qk.laws.referee import special_numbers
from trickrules.qk.notation import as_play
from trickrules.qk.options import Options
from trickrules.qk.public_state import Situation

# The limit on a search. It counts steps, so that a search ends the same way on every machine.


DEFAULT_LIMIT = 1_000_000
"""A step is a few microseconds' work, so this is a few seconds."""


class Steps:
    """The work that a search has done, and how much more it may do before its next answer."""

    __slots__ = ("_advice", "_deadline", "_limit", "spent")

    def __init__(self, limit: int | None, advice: str) -> None:
        self._limit = self._deadline = DEFAULT_LIMIT if limit is None else whole("limit", limit, 1)
        self._advice = advice
        self.spent = 0

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self._deadline:
            raise SearchLimitError(
                say("qk.error.search_limit", limit=f"{self._limit:,}", advice=self._advice)
            )

    def renew(self) -> None:
        """Start counting afresh, because an answer was given."""
        self._deadline = self.spent + self._limit


# Cards without an order, packed into one integer: cheap to copy, to compare and to hash.
#
# From its low end, a stock has a byte for the count of its one-digit cards, one for its two-digit
# cards, and one for each value from 0 to the joker. Stocks add and subtract as their cards do, and
# of two stocks the one with the higher card is the greater.
#
# To learn whether some values can be laid out, it is enough to spend a joker only where the card
# itself is missing. `take` and `choices` do so, which keeps jokers from multiplying the work.


Stock = int
Values = tuple[int, ...]
"""What a row of cards stands for: 0 to 13 for each card."""

ONE = tuple(
    256 ** (value + 2) + (1 if value < 10 else 256 if value < JOKER else 0)
    for value in range(JOKER + 1)
)
"""The stock of a single card, by its value."""

ALL = tuple(255 * 256 ** (value + 2) for value in range(JOKER + 1))
"""The mask of every copy of a card, by its value."""

ONE_JOKER = ONE[JOKER]
"""A stock has a joker if it is at least this."""

_JOKER_SHIFT = 8 * (JOKER + 2)
_CARDS = tuple(Card)


def stock_of(cards: Iterable[int]) -> Stock:
    return sum([ONE[card] for card in cards])


def copies(stock: Stock) -> bytes:
    """How many there are of each card, by its value."""
    return (stock >> 16).to_bytes(JOKER + 1, "little")


def cards_in(stock: Stock) -> Row:
    held = copies(stock)
    return tuple([card for card in _CARDS if held[card] for _ in range(held[card])])


def tally(stock: Stock) -> tuple[int, int, int]:
    """How many one-digit cards, two-digit cards and jokers there are."""
    return stock & 255, stock >> 8 & 255, stock >> _JOKER_SHIFT


def count(stock: Stock) -> int:
    return sum(tally(stock))


def lengths(stock: Stock, size: int) -> range:
    """How many digits a row of `size` of these cards can have."""
    singles, doubles, jokers = tally(stock)
    return range(size + max(0, size - singles - jokers), size + min(size, doubles + jokers) + 1)


def can_lay(stock: Stock, ones: int, twos: int) -> bool:
    """Whether there are cards for so many values of one digit, and so many of two."""
    singles, doubles, jokers = tally(stock)
    return (
        0 <= ones <= singles + jokers
        and 0 <= twos <= doubles + jokers
        and ones + twos <= singles + doubles + jokers
    )


def take(stock: Stock, values: Iterable[int]) -> Stock | None:
    """What is left once the values are laid out, or `None` if they cannot be."""
    for value in values:
        if stock & ALL[value]:
            stock -= ONE[value]
        elif stock >= ONE_JOKER:
            stock -= ONE_JOKER
        else:
            return None
    return stock


def choices(stock: Stock, values: Iterable[int]) -> list[tuple[int, Stock]]:
    """Each of the values that can be laid next, with what it leaves."""
    if stock < ONE_JOKER:
        return [(value, stock - ONE[value]) for value in values if stock & ALL[value]]
    return [(value, stock - ONE[value if stock & ALL[value] else JOKER]) for value in values]


def holds(stock: Stock, part: Stock) -> bool:
    """Whether the stock has the very cards of the part."""
    # A byte that borrows shows as a carry, which adding the part back must undo.
    rest = stock - part
    return rest >= 0 and not (rest ^ part ^ stock) & _CARRIES


_CARRIES = sum(256**place for place in range(1, JOKER + 3))


def highest(stock: Stock) -> int:
    """The highest card of a stock that is not empty."""
    return (stock.bit_length() - 1) // 8 - 2


def selections(stock: Stock, size: int) -> Iterator[Stock]:
    """Each choice of `size` cards, once."""
    if size == 0:
        yield 0
    elif size <= count(stock):
        card = highest(stock)
        held = copies(stock)[card]
        for taken in range(min(held, size), -1, -1):
            for others in selections(stock - held * ONE[card], size - taken):
                yield others + taken * ONE[card]


def with_stand_ins(part: Stock, jokers: int) -> set[Stock]:
    """A part, and each that has up to so many jokers in place of some of its other cards."""
    found = latest = {part}
    for _ in range(jokers):
        latest = {
            each - ONE[card] + ONE_JOKER
            for each in latest
            for card in range(1, JOKER)
            if each & ALL[card]
        }
        found = found | latest
    return found


# What a search is asked for, checked and put in the search's own terms.


SPECIAL, PRIME, COMPOSITE = KINDS = ("special", "prime", "composite")

Prefix = tuple[tuple[Card, Values], ...]
"""The cards that a number must start with, each with the values that it may stand for."""

Numbered = Iterator[tuple[int, Iterable[Play]]]
"""Numbers in order, each with its plays. These are found when asked for, and may be none."""


class Filters(TypedDict, total=False):
    """The filters of `Rules.plays`."""

    size: int | None
    kinds: str | Iterable[str] | None
    prefix: Play | Cards | None
    at_least: int | None
    at_most: int | None
    weakest_first: bool
    known: Iterable[int] | None
    limit: int | None


class Query(NamedTuple):
    """One search. The field, `max_cards` and the filters are all folded into its bounds."""

    rules: Options
    situation: Situation
    hand: Stock
    sizes: range
    kinds: frozenset[str]
    steps: Steps
    descending: bool
    low: int = 1
    high: int = LARGEST
    prefix: Prefix = ()
    numbers_only: bool = False  # the strongest joker is within no bounds
    whole_hand: bool = False  # every card must be used
    known: tuple[int, ...] | None = None  # the only numbers to try, specials aside, in order

    def within(self, sizes: range) -> Query:
        """The same search, for those of its sizes that are also among these."""
        start, stop = max(self.sizes.start, sizes.start), min(self.sizes.stop, sizes.stop)
        return self._replace(sizes=range(start, stop))


def every_play(
    rules: Options, hand: Row, situation: Situation, kinds: frozenset[str], steps: Steps
) -> Query:
    """The search for all that the hand may play here, strongest first."""
    if len(hand) > MOST_CARDS:
        raise NotationError(say("qk.error.large_hand", most=MOST_CARDS, count=len(hand)))
    if not field.takes_composites(rules, situation):
        kinds -= {COMPOSITE}
    sizes, (low, high) = field.sizes(rules, situation.field), field.stronger(situation)
    sizes, descending = range(sizes.start, min(sizes.stop, len(hand) + 1)), not situation.revolution
    return Query(rules, situation, stock_of(hand), sizes, kinds, steps, descending, low or 1, high)


def filtered(rules: Options, hand: Row, situation: Situation, filters: Filters) -> Query:
    """The search that a caller's filters ask for."""
    for name in filters:
        if name not in Filters.__optional_keys__:
            hint = did_you_mean(name, Filters.__annotations__)
            raise NotationError(f"There is no filter {quoted(name)}. {hint}")
    steps = Steps(filters.get("limit"), "kinds='prime', size=, prefix=, at_least= or at_most=")
    query = every_play(rules, hand, situation, read_kinds(filters.get("kinds")), steps)
    if (known := filters.get("known")) is not None:
        query = query._replace(known=read_known(rules, known))
    if (size := filters.get("size")) is not None:
        query = query.within(range(whole("size", size, 1), size + 1))
    if (low := filters.get("at_least")) is not None:
        query = query._replace(low=max(query.low, whole("at_least", low, 0)), numbers_only=True)
    if (high := filters.get("at_most")) is not None:
        query = query._replace(high=min(query.high, whole("at_most", high, 0)), numbers_only=True)
    if flag("weakest_first", filters.get("weakest_first", False)):
        query = query._replace(descending=not query.descending)
    if (prefix := filters.get("prefix")) is not None:
        query = _starting_with(query, prefix)
    return query


def read_known(rules: Options, known: object) -> tuple[int, ...] | None:
    """A player's list in order, with the specials where they are played as composites."""
    if known is None:
        return None
    listed = items("known numbers such as [1213, 1009]", known)
    numbers = {it if type(it) is int and it > 0 else whole("known", it, 1) for it in listed}
    return tuple(
        sorted(numbers.union(special_numbers(rules) if rules.compiled.only_composites else ()))
    )


def read_kinds(kinds: object) -> frozenset[str]:
    """One kind, several in a list or between commas, or `None` for all."""
    if kinds is None:
        return frozenset(KINDS)
    if isinstance(kinds, str):
        kinds = half_width(kinds).replace(",", " ").split() or [kinds]
    names = items("kinds such as ['prime', 'special']", kinds)
    for name in names:
        if not isinstance(name, str) or keyword(name) not in KINDS:
            hint = did_you_mean(name if isinstance(name, str) else "", KINDS)
            raise NotationError(say("qk.error.kind", name=quoted(name), hint=hint))
    return frozenset([keyword(str(name)) for name in names])


def _starting_with(query: Query, start: Play | Cards) -> Query:
    jokers: Values = ()
    if isinstance(start, Play | Card) or (isinstance(start, str) and "=" in half_width(start)):
        play = as_play(start)
        if play.factors:
            raise NotationError(say("qk.error.prefix", play=play))
        cards, jokers = play.cards, play.jokers
    else:
        cards = as_row(start)
    declared = iter(jokers)

    def values(card: Card) -> Values:
        value = next(declared, None) if card is JOKER else int(card)
        return tuple(range(JOKER)) if value is None else (value,)

    prefix = tuple((card, values(card)) for card in cards)
    query = query._replace(prefix=prefix, numbers_only=query.numbers_only or bool(jokers))
    return query.within(range(len(prefix), MOST_CARDS + 1))
