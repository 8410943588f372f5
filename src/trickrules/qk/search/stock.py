"""Cards without an order, packed into one integer that is cheap to copy, compare and hash.

From its low end, a stock has a byte for the count of its one-digit cards, one for its two-digit
cards, and one for each value from 0 to the joker. Stocks add and subtract as their cards do, and
of two stocks the one with the higher card is the greater.

To learn whether some values can be laid out, it is enough to spend a joker only where the card
itself is missing. `take` and `choices` do so, which keeps jokers from multiplying the work.
"""

from collections.abc import Iterable, Iterator

from trickrules.qk.cards import JOKER, Card, Row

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
