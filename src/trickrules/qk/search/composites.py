"""Finding composite plays, starting from the number or from its factors.

Going through the numbers and factoring each gives the first play at once, but there may be millions
of numbers. Going through the products of the spare cards gives nothing until it ends, but ends soon
if those cards are few. So the two run side by side, and the products take over if they end first.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from trickrules.qk.actions import Play, Tower, laid
from trickrules.qk.cards import JOKER, Row
from trickrules.qk.options import Primes
from trickrules.qk.primes import (
    SEMIPRIMES_BELOW,
    exponents_of,
    is_prime,
    least_root,
    prime_counts,
    prime_divisors,
    rho,
)
from trickrules.qk.search.numbers import joker_values, numbers, primes, readings, rows, with_jokers
from trickrules.qk.search.query import Numbered, Query, Steps
from trickrules.qk.search.stock import (
    Stock,
    Values,
    cards_in,
    count,
    lengths,
    stock_of,
    take,
    tally,
)

Powers = list[tuple[int, int]]
"""`(prime, exponent)` pairs, smallest first."""

# Trial division goes band by band: the digits of a band's primes, and its cost in steps.
_BANDS = ((1, 1), (2, 1), (3, 2), (4, 3), (5, 6), (6, 40))


def prime_powers(number: int, room: int, steps: Steps) -> Powers | None:
    """Factor a number, or return `None` once its factors are sure to need over `room` digits."""
    powers = []
    for digits, cost in _BANDS:
        steps.spend(cost)
        for prime in prime_divisors(number, digits):
            exponent = 0
            while number % prime == 0:
                number //= prime
                exponent += 1
            powers.append((prime, exponent))
            room -= digits + (exponent > 1)
        if number == 1:
            return powers if room >= 0 else None
        if room <= digits:
            return None
        if digits == 1:
            continue  # the next band costs less than the tests below
        root, exponent = least_root(number)
        if root < 100**digits or is_prime(root):
            return [*powers, (root, exponent)] if root < 10**room else None
        # Two longer primes are left, at the least. Only an exponent can make them shorter than
        # their product, and for that one of them must divide it twice.
        needed = 2 * (digits + 1)
        if room < needed or (number >= 10**room and (room == needed or number < 1000**digits)):
            return None
    return powers + sorted(exponents_of(number, lambda part: _paid_rho(part, steps)).items())


def _paid_rho(composite: int, steps: Steps) -> Iterator[int | None]:
    for factor in rho(composite):
        steps.spend(6 + composite.bit_length() // 32)
        yield factor


_Tower = tuple[Values, ...]


def factor_cards(
    powers: Powers, stock: Stock, steps: Steps, *, use_all: bool, paired: bool
) -> Iterator[tuple[tuple[Tower, ...], Values]]:
    """Yield towers and their jokers' values, once for each choice of cards that makes them."""
    given: set[Stock] = set()
    for towers, rest in layouts(powers, stock, steps, paired=paired):
        if use_all and rest:
            continue
        values = tuple([value for tower in towers for row in tower for value in row])
        for stand_ins in joker_values(values, stock, steps):
            places = []
            for value, n in stand_ins.items():
                places += [place for place, other in enumerate(values) if other == value][-n:]
            cards, jokers = with_jokers(values, sorted(places))
            steps.spend(4)
            if (used := stock_of(cards)) not in given:
                given.add(used)
                laid = iter(cards)
                shaped = [tuple(tuple(islice(laid, len(row))) for row in tower) for tower in towers]
                yield tuple(shaped), jokers


def layouts(
    powers: Powers, stock: Stock, steps: Steps, *, paired: bool
) -> Iterator[tuple[tuple[_Tower, ...], Stock]]:
    """Towers of values, and what they leave. If `paired`, each base has two of the primes."""
    if paired:
        return _pairings(powers, stock, steps, set())
    return _layouts(powers, 0, stock, steps, set())


def exponents(exponent: int, stock: Stock, steps: Steps) -> Iterator[tuple[_Tower, Stock]]:
    """Each way to write an exponent, with what is left: 9 is also 3^2, and 1 takes no cards."""
    if exponent == 1:
        yield (), stock
        return
    for row, rest in readings(exponent, stock, steps):
        yield (row,), rest
    for base in range(2, math.isqrt(exponent) + 1):
        height = round(math.log(exponent, base))
        if base**height == exponent:
            for row, rest in readings(base, stock, steps):
                for above, left in exponents(height, rest, steps):
                    yield (row, *above), left


def _layouts(
    powers: Powers, most: int, stock: Stock, steps: Steps, seen: set[object]
) -> Iterator[tuple[tuple[_Tower, ...], Stock]]:
    """Towers for the powers. A prime may head several, with exponents that fall from `most`."""
    if (state := (len(powers), *powers[-1:], most, stock)) in seen:
        return
    seen.add(state)
    if not powers:
        yield (), stock
        return
    # The largest prime is the likeliest to fail, so it goes first.
    *smaller, (prime, exponent) = powers
    for base, rest in readings(prime, stock, steps):
        for share in range(min(exponent, most or exponent), 0, -1):
            due = exponent - share
            others = [*smaller, (prime, due)] if due else smaller
            for above, left in exponents(share, rest, steps):
                for towers, unused in _layouts(others, min(share, due), left, steps, seen):
                    yield (*towers, (base, *above)), unused


def _pairings(
    powers: Powers, stock: Stock, steps: Steps, seen: set[object]
) -> Iterator[tuple[tuple[_Tower, ...], Stock]]:
    """Towers on semiprimes. The largest prime pairs with each in turn, itself included."""
    if (state := (*powers, stock)) in seen:
        return
    seen.add(state)
    if not powers:
        yield (), stock
        return
    prime, exponent = powers[-1]
    for partner, copies in powers:
        most = exponent // 2 if partner == prime else min(exponent, copies)
        if not most or prime * partner >= SEMIPRIMES_BELOW:
            continue
        for base, rest in readings(prime * partner, stock, steps):
            for share in range(most, 0, -1):
                due = [(it, n - share * (prime, partner).count(it)) for it, n in powers]
                others = [power for power in due if power[1]]
                for above, left in exponents(share, rest, steps):
                    for towers, unused in _pairings(others, left, steps, seen):
                        yield (*towers, (base, *above)), unused


Work = Iterator[None]
"""Work that pauses often, so that other work can go on beside it."""


class Products:
    """The numbers of one size that the rest of the hand may be able to factor.

    Attributes:
        found: Every such number, and a few others, once `work` has run to its end.
        stored: How many prime powers are being kept.
    """

    def __init__(self, query: Query, size: int) -> None:
        self.found: set[int] = set()
        self.stored = 0
        self._query = query
        self._size = size
        self._spare = count(query.hand) - size
        self._reserved = stock_of([card for card, _ in query.prefix])
        self._low, self._high = query.low, query.high
        self._towers: list[tuple[Row, list[int]]] = []  # cards, and every tower that they make
        self._outlooks: dict[Stock, tuple[int, int, bytes]] = {}

    def work(self) -> Work:
        """Fill `found`. The query must have at least one number."""
        query = self._query
        self._low, _ = next(numbers(query._replace(descending=False)))
        self._high, _ = next(numbers(query._replace(descending=True)))
        stock = query.hand - self._reserved
        raised = self._exponents(stock)
        sizes, high, kind = range(1, self._spare), self._high // 2, query.rules.primes
        bases = query._replace(hand=stock, sizes=sizes, low=2, high=high, prefix=(), known=None)
        by_cards_left: defaultdict[Stock, set[int]] = defaultdict(set)
        for prime, size in primes(bases._replace(descending=False), kind):
            yield
            for power, rest in self._powers(prime, size, stock, raised):
                by_cards_left[rest].add(power)
                self.stored += 1
        towers = [(cards_in(stock - rest), list(made)) for rest, made in by_cards_left.items()]
        self._towers = sorted(towers, key=lambda tower: len(tower[0]))
        yield from self._multiply([1], stock, self._spare, len(self._towers))

    def _exponents(self, stock: Stock) -> list[tuple[int, Values]]:
        """Each way to write an exponent that is not too large for a base of 2, smallest first."""
        return [
            (exponent, values)
            for exponent in range(2, self._high.bit_length())
            for above, _ in exponents(exponent, stock, self._query.steps)
            if len(values := tuple(chain(*above))) < self._spare
        ]

    def _powers(
        self, prime: int, size: int, stock: Stock, raised: list[tuple[int, Values]]
    ) -> Iterator[tuple[int, Stock]]:
        """The worth of each tower on a base of so many cards, and the cards that it leaves."""
        steps = self._query.steps
        for _, rest in readings(prime, stock, steps, size):
            yield prime, rest
            for exponent, values in raised:
                if (power := prime**exponent) > self._high:
                    break
                steps.spend()
                if size + len(values) <= self._spare and (left := take(rest, values)) is not None:
                    yield power, left

    def _multiply(self, products: list[int], stock: Stock, spare: int, towers: int) -> Work:
        """Multiply by each of the first so many towers, and each of those by no later one."""
        query = self._query
        for index, (cards, powers) in enumerate(islice(self._towers, towers)):
            if len(cards) > spare:
                break
            if index % 8 == 0:
                query.steps.spend(2)
                yield
            if (rest := take(stock, cards)) is None:
                continue
            low, high, digits = self._outlooks.get(rest) or self._outlook(rest)
            query.steps.spend(1 + len(products) * len(powers) // 16)
            larger = [n for first in products for power in powers if (n := first * power) <= high]
            if larger and (len(cards) == spare or not query.whole_hand):
                self._keep_spelled([n for n in larger if n >= low], rest + self._reserved, digits)
            if larger and len(cards) < spare:
                yield from self._multiply(larger, rest, spare - len(cards), index + 1)

    def _outlook(self, rest: Stock) -> tuple[int, int, bytes]:
        """Bounds on what the number can be with these cards left, and the digits on them."""
        stock = rest + self._reserved
        span = lengths(stock, self._size)
        low, high = max(self._low, 10 ** (span[0] - 1)), min(self._high, 10 ** span[-1])
        # Any joker may bring a 1 as well as one other digit.
        digits = b"".join([b"1" if card is JOKER else b"%d" % card for card in cards_in(stock)])
        self._query.steps.spend(3)
        outlook = self._outlooks[rest] = low, high, digits
        return outlook

    def _keep_spelled(self, products: list[int], stock: Stock, digits: bytes) -> None:
        query, jokers = self._query, tally(stock)[2]
        query.steps.spend(len(products) // 8)
        for number in products:
            is_likely = len((b"%d" % number).translate(None, digits)) <= jokers
            if is_likely and any(readings(number, stock, query.steps, self._size, query.prefix)):
                self.found.add(number)


# The steps that the products get for each number tried. The side with fewer cards is likely to win.
_LARGE_SHARE, _SMALL_SHARE = 60, 2
_FEW_CARDS = 7
_HEAD_START = 200  # steps that the products forgo, for callers who want only the first play
_MOST_STORED = 500_000  # beyond this the products give up, and the numbers go on alone
_ENDED = object()


def composites(query: Query, size: int) -> Numbered:
    """Yield the numbers of so many cards that may have composite plays, in order."""
    span = lengths(query.hand, size)
    low, high = max(query.low, 10 ** (span[0] - 1)), min(query.high, 10 ** span[-1])
    if low > high or (query.whole_hand and _least_product(query, size) > high):
        return
    # This holds a place in the order, so that no work starts until better plays have been given.
    yield high if query.descending else low, ()
    sized = query.within(size, size)
    is_listed = query.known is not None
    for number in (it for it, _ in numbers(sized)) if is_listed else _candidates(sized, size):
        yield number, _plays(query, number, size)


def _least_product(query: Query, size: int) -> int:
    """No layout of all the spare cards makes less: a row or a power is at least their product."""
    worths = sorted(2 if card is JOKER else max(2, card) for card in cards_in(query.hand))
    return math.prod(worths[:-size])


def _candidates(query: Query, size: int) -> Iterator[int]:
    """Yield every number, until the products can tell which of the others are worth trying."""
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
