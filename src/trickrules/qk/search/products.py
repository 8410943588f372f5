"""Composites from the factors' side: multiply what the spare cards make, and spell the product."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice

from trickrules.qk.cards import JOKER, Row
from trickrules.qk.search.numbers import numbers, primes
from trickrules.qk.search.query import Query
from trickrules.qk.search.spelling import readings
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
from trickrules.qk.search.towers import exponents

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
