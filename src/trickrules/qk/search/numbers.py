"""The numbers that a hand spells, in order.

Card order is not number order: `9` starts a larger number than `K`, and `K` and `A3` start the
same one. So the unfinished rows of one length wait in a heap, each under the best number that it
could become. The heap holds only the turnings off the present path, so it stays small.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush

from trickrules.qk.primes import is_prime
from trickrules.qk.search.query import Query
from trickrules.qk.search.sieve import NEXT_VALUES, WHEEL, Sieve
from trickrules.qk.search.stock import ONE, Stock, can_lay, choices, lengths

_LAST_CARDS = 2
"""So many cards at the end of a row are filled in from a table, without the heap."""

_MOST_TABLES = 5_000

# Its place in the order, minus the digits to come, its size, the cards to come, the cards left,
# and the digits so far. A row sorts before all that grow from it, so equal rows meet at the top.
_Unfinished = tuple[int, int, int, int, Stock, int]


def numbers(query: Query) -> Iterator[tuple[int, int]]:
    """Each number within the query's bounds, once for each size of row that spells it."""
    return _Walk(query, None).numbers()


def primes(query: Query, sieve: Sieve, counts: Callable[[int], bool]) -> Iterator[tuple[int, int]]:
    """Those of the `numbers` that are primes, and that count."""
    return ((prime, size) for prime, size in _Walk(query, sieve).numbers() if counts(prime))


class _Walk:
    """One pass through the numbers. With a sieve it gives only primes."""

    def __init__(self, query: Query, sieve: Sieve | None) -> None:
        self._query = query
        self._sieve = sieve
        self._tables: dict[tuple[Stock, int, int], list[int]] = {}

    def numbers(self) -> Iterator[tuple[int, int]]:
        query = self._query
        if not query.sizes:
            return
        shortest = lengths(query.hand, query.sizes[0]).start
        span = range(shortest, lengths(query.hand, query.sizes[-1]).stop)
        for length in reversed(span) if query.descending else span:
            if query.low < 10**length and 10 ** (length - 1) <= query.high:
                yield from self._of_length(length)

    def _of_length(self, length: int) -> Iterator[tuple[int, int]]:
        query, sieve = self._query, self._sieve
        low, high, descending, spend = query.low, query.high, query.descending, query.steps.spend
        place = -(10**length) if descending else 0
        heap: list[_Unfinished] = [
            (place, -length, size, size, query.hand, 0)
            for size in query.sizes
            if size <= length <= 2 * size
        ]
        heapify(heap)
        previous = None
        while heap:
            row = heappop(heap)
            if row == previous:
                continue
            _, digits, size, cards, stock, head = previous = row
            if not digits:
                yield head, size
                continue
            digits = -digits
            ones, twos = 2 * cards - digits, digits - cards
            scale = 10**digits
            spend(2)
            if head * scale > high or (head + 1) * scale <= low or not can_lay(stock, ones, twos):
                continue
            if head and cards <= _LAST_CARDS and size - cards >= len(query.prefix):
                for number in self._finished(head * scale, stock, ones, twos, length):
                    heappush(heap, (-number - 1 if descending else number, 0, size, 0, 0, number))
            elif not sieve or length < 3 or sieve.may_finish(head, stock, ones, twos):
                for value, rest in self._next_cards(size - cards, stock, ones, twos):
                    width, shift = (2, 100) if value > 9 else (1, 10)
                    longer = head * shift + value
                    place = (-longer - 1 if descending else longer) * (scale // shift)
                    if cards > 1:
                        heappush(heap, (place, width - digits, size, cards - 1, rest, longer))
                    elif low <= longer <= high and (not sieve or is_prime(longer)):
                        heappush(heap, (place, 0, size, 0, 0, longer))

    def _next_cards(self, laid: int, stock: Stock, ones: int, twos: int) -> list[tuple[int, Stock]]:
        values = NEXT_VALUES[ones > 0, twos > 0]
        if laid < len(self._query.prefix):
            card, allowed = self._query.prefix[laid]
            found = [(value, stock - ONE[card]) for value in values if value in allowed]
        else:
            found = choices(stock, values)
        return found if laid else [(value, rest) for value, rest in found if value]

    def _finished(self, start: int, stock: Stock, ones: int, twos: int, length: int) -> list[int]:
        query = self._query
        found = [start + ending for ending in self._endings(stock, ones, twos)]
        if start < query.low or start + 100**_LAST_CARDS > query.high:
            found = [number for number in found if query.low <= number <= query.high]
        if self._sieve is None:
            query.steps.spend(len(found))
            return found
        if length > 2:
            passes = self._sieve.passes
            found = [number for number in found if passes[number % WHEEL]]
        query.steps.spend(1 + len(found) * (1 + length * length // 800))
        return list(filter(is_prime, found))

    def _endings(self, stock: Stock, ones: int, twos: int) -> list[int]:
        """What the last few cards can spell."""
        key = (stock, ones, twos)
        endings = self._tables.get(key)
        if endings is None:
            following = choices(stock, NEXT_VALUES[ones > 0, twos > 0])
            if ones + twos == 1:
                endings = [value for value, _ in following]
            else:
                endings = []
                for value, rest in following:
                    more = (ones, twos - 1) if value > 9 else (ones - 1, twos)
                    start = value * 10 ** (more[0] + 2 * more[1])
                    endings += [start + ending for ending in self._endings(rest, *more)]
            if len(self._tables) > _MOST_TABLES:
                self._tables.clear()
            self._tables[key] = endings
        return endings
