"""Composites from the factors' side: multiply what the spare cards make, and spell the product."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator, Iterator
from functools import partial
from itertools import chain

from trickrules.qk.primes import patterns, prime_counts
from trickrules.qk.search.numbers import numbers, primes
from trickrules.qk.search.query import Query
from trickrules.qk.search.sieve import Sieve
from trickrules.qk.search.spelling import readings
from trickrules.qk.search.stock import (
    ONE_JOKER,
    Stock,
    Values,
    copies,
    count,
    lengths,
    stock_of,
    take,
)
from trickrules.qk.search.towers import exponents

Work = Generator[None, None, None]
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
        self._towers: list[tuple[Values, list[int]]] = []

    def work(self) -> Work:
        query = self._query
        for self._low, _ in numbers(query._replace(descending=False)):
            break
        for self._high, _ in numbers(query._replace(descending=True)):
            break
        stock = query.hand - self._reserved
        towers: defaultdict[Values, set[int]] = defaultdict(set)
        for values, power in self._prime_powers(stock):
            towers[tuple(sorted(values))].add(power)
            self.stored += 1
            yield
        self._towers = [(values, sorted(towers[values])) for values in sorted(towers, key=len)]
        yield from self._multiply([1], stock, self._spare, len(self._towers))

    def _prime_powers(self, stock: Stock) -> Iterator[tuple[Values, int]]:
        """The values and the worth of each tower that could be one of the factors."""
        query, steps, spare, high = self._query, self._query.steps, self._spare, self._high
        raised = [
            (exponent, values)
            for exponent in range(2, high.bit_length())
            for above, _ in exponents(exponent, stock, steps)
            if len(values := tuple(chain(*above))) < spare
        ]
        bases = query._replace(hand=stock, sizes=range(1, spare), low=2, high=high // 2, prefix=())
        counts = partial(prime_counts, query.rules.primes)
        sieve = Sieve(patterns(query.rules.primes), steps)
        for prime, size in primes(bases._replace(descending=False), sieve, counts):
            for base, rest in readings(prime, stock, steps, size):
                yield base, prime
                for exponent, values in raised:
                    if (power := prime**exponent) > high:
                        break
                    steps.spend()
                    if size + len(values) <= spare and take(rest, values) is not None:
                        yield base + values, power

    def _multiply(self, products: list[int], stock: Stock, spare: int, choices: int) -> Work:
        """Multiply by each of the first few towers, and so on, so that no set is made twice."""
        steps, size = self._query.steps, self._size
        for index in range(choices):
            values, powers = self._towers[index]
            if len(values) > spare:
                break
            if index % 8 == 0:
                steps.spend(2)
                yield
            if (rest := take(stock, values)) is None:
                continue
            span = lengths(rest + self._reserved, size)
            high = min(self._high, 10 ** span[-1])
            larger = [
                n for product in products for power in powers if (n := product * power) <= high
            ]
            steps.spend(2 + len(products) * len(powers) // 8)
            if not larger:
                continue
            if len(values) == spare or not self._query.whole_hand:
                self._spell(larger, rest + self._reserved, max(self._low, 10 ** (span[0] - 1)))
            if len(values) < spare:
                yield from self._multiply(larger, rest, spare - len(values), index + 1)

    def _spell(self, products: list[int], stock: Stock, low: int) -> None:
        query = self._query
        products = [number for number in products if number >= low]
        if products and stock < ONE_JOKER:
            digits = "".join([str(value) for value, n in enumerate(copies(stock)) if n])
            products = [number for number in products if not str(number).strip(digits)]
        for number in products:
            if any(readings(number, stock, query.steps, self._size, query.prefix)):
                self.found.add(number)
