"""Composite plays.

There are two ways to find them. Going through the numbers and factoring each gives the first play
at once, but there may be millions of numbers. Going through the products of the spare cards gives
nothing until it ends, but ends soon if those cards are few. So the two run side by side, and the
products take over if they end first.
"""

import math
from collections.abc import Iterator
from functools import partial

from trickrules.qk.actions import Play, laid
from trickrules.qk.cards import JOKER
from trickrules.qk.options import Primes
from trickrules.qk.primes import prime_counts
from trickrules.qk.search.factoring import Powers, prime_powers
from trickrules.qk.search.numbers import numbers
from trickrules.qk.search.products import Products
from trickrules.qk.search.query import Numbered, Query
from trickrules.qk.search.spelling import readings, rows
from trickrules.qk.search.stock import Stock, cards_in, count, lengths, stock_of, tally
from trickrules.qk.search.towers import factor_cards, layouts

# The steps that the products get for each number tried. The side with fewer cards is likely to win.
_LARGE_SHARE, _SMALL_SHARE = 60, 2
_FEW_CARDS = 7
_HEAD_START = 200  # steps that the products forgo, for callers who want only the first play
_MOST_STORED = 500_000  # beyond this the products give up, and the numbers go on alone
_ENDED = object()


def composites(query: Query) -> Iterator[Numbered]:
    """For each size that could have composite plays, its numbers in order."""
    held = count(query.hand)
    for size in query.within(range(1, held - 1)).sizes:
        span = lengths(query.hand, size)
        low, high = max(query.low, 10 ** (span[0] - 1)), min(query.high, 10 ** span[-1])
        if low <= high and not (query.whole_hand and _least_product(query, size) > high):
            yield _of_size(query, size, high if query.descending else low)


def _of_size(query: Query, size: int, best: int) -> Numbered:
    # This holds a place in the order, so that no work starts until better plays have been given.
    yield best, ()
    sized = query._replace(sizes=range(size, size + 1))
    is_listed = query.known is not None
    for number in (it for it, _ in numbers(sized)) if is_listed else _candidates(sized, size):
        yield number, _plays(query, number, size)


def _least_product(query: Query, size: int) -> int:
    """No layout of all the spare cards makes less: a row or a power is at least their product."""
    worths = sorted(2 if card is JOKER else max(2, card) for card in cards_in(query.hand))
    return math.prod(worths[:-size])


def _candidates(query: Query, size: int) -> Iterator[int]:
    """Every number, until the products can tell which of the others are worth trying."""
    steps, spare = query.steps, count(query.hand) - size
    products = Products(query, size)
    work = products.work()
    share = _LARGE_SHARE if spare <= min(size + 1, _FEW_CARDS) else _SMALL_SHARE
    credit = -_HEAD_START
    for number, _ in numbers(query):
        yield number
        credit += share
        while credit > 0 and products.stored < _MOST_STORED:
            before = steps.spent
            if next(work, _ENDED) is _ENDED:
                in_order = sorted(products.found | {number}, reverse=query.descending)
                yield from in_order[in_order.index(number) + 1 :]
                return
            credit -= steps.spent - before


def factor_stocks(query: Query, number: int, stock: Stock) -> Iterator[Stock]:
    """What each way to factor a number leaves of a stock, with as few jokers used as will do."""
    singles, doubles, jokers = tally(stock)
    if count(stock) > 1 and (powers := _powers(query, number, singles + 2 * (doubles + jokers))):
        paired = query.rules.primes is Primes.SEMIPRIME
        yield from (left for _, left in layouts(powers, stock, query.steps, paired=paired))


def _powers(query: Query, number: int, room: int) -> Powers | None:
    """The number's primes, if they make two or more bases that count and may fit so many digits."""
    kind = query.rules.primes
    # Written out, a semiprime's two primes and their exponents take at most four times its room.
    powers = prime_powers(number, 4 * room if kind is Primes.SEMIPRIME else room, query.steps)
    if not powers:
        return None
    primes = sum([exponent for _, exponent in powers])
    if kind is Primes.SEMIPRIME:
        return powers if primes > 2 and primes % 2 == 0 else None
    return powers if primes > 1 and all(prime_counts(kind, prime) for prime, _ in powers) else None


def _plays(query: Query, number: int, size: int) -> Iterator[Play]:
    hand, steps = query.hand, query.steps
    singles, doubles, jokers = tally(hand)
    spare_digits = singles + 2 * (doubles + jokers) - len(str(number))
    room = min(spare_digits, 2 * (singles + doubles + jokers - size))
    if not (powers := _powers(query, number, room)):
        return
    paired = query.rules.primes is Primes.SEMIPRIME
    lay_out = partial(factor_cards, powers, steps=steps, use_all=query.whole_hand, paired=paired)
    for values, rest in readings(number, hand, steps, size, query.prefix):
        # `rest` keeps every joker that it can. If it fails, so does every other row.
        if jokers and not any(lay_out(rest)):
            continue
        for cards, declared in rows(query, values):
            left = hand - stock_of(cards)
            for towers, more in lay_out(left):
                yield laid(cards, towers, declared + more)
