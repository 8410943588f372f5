"""The numbers that a hand spells, in order.

Card order is not number order: `9` starts a larger number than `K`, and `K` and `A3` start the
same one. So the unfinished rows of one length wait in a heap, each under the best number that it
could become. The heap holds only the turnings off the present path, so it stays small.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import permutations

from trickrules.qk.actions import DIGITS
from trickrules.qk.options import PrimeFilter, Primes
from trickrules.qk.primes import SEMIPRIMES_BELOW, counts, is_prime, patterns, prime_counts
from trickrules.qk.search.query import Query
from trickrules.qk.search.sieve import NEXT_VALUES, WHEEL, Sieve
from trickrules.qk.search.spelling import readings
from trickrules.qk.search.stock import (
    ONE,
    ONE_JOKER,
    Stock,
    can_lay,
    cards_in,
    choices,
    count,
    lengths,
    tally,
)

# The last cards of a row are filled in all at once, without the heap: two if they are chosen from
# many, or four if only their order is open.
_LAST_CHOSEN = 2
_LAST_ORDERED = 4

_MOST_TABLES = 1_500
_PATIENCE = 16  # barren rows before the sieve looks ahead

# Its place in the order, minus the digits to come, its size, the cards to come, the cards left,
# and the digits so far. A row sorts before all that grow from it, so equal rows meet at the top.
_Unfinished = tuple[int, int, int, int, Stock, int]


def numbers(query: Query) -> Iterator[tuple[int, int]]:
    """Each number within the query's bounds, once for each size of row that spells it."""
    return _Walk(query, None).numbers() if query.known is None else _listed(query, query.known)


def primes(query: Query, kind: Primes | PrimeFilter) -> Iterator[tuple[int, int]]:
    """Those of the `numbers` that count as primes. All are of the `kind`, which helps to prune."""
    wanted = query.rules.primes
    if wanted is Primes.SEMIPRIME:
        return _semiprimes(query._replace(high=min(query.high, SEMIPRIMES_BELOW - 1)))
    if query.known is not None:
        return (found for found in numbers(query) if counts(wanted, found[0]))
    sifted = _Walk(query, Sieve(patterns(kind), query.steps)).numbers()
    return sifted if wanted is Primes.ALL else (it for it in sifted if prime_counts(wanted, it[0]))


def _semiprimes(query: Query) -> Iterator[tuple[int, int]]:
    """No ending rules one out, but 4, 6, 9, 10, 15 and 25 divide none except themselves."""
    for number, size in numbers(query):
        if number > 25 and not all(number % divisor for divisor in (4, 6, 9, 10, 15, 25)):
            continue
        query.steps.spend(2 + 2 ** max(0, number.bit_length() // 6 - 5))  # long ones cost more
        if counts(Primes.SEMIPRIME, number):
            yield number, size


def _listed(query: Query, known: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    """The `numbers` of a list, found without walking through the others."""
    if not query.sizes:
        return
    low = max(query.low, 10 ** (query.sizes[0] - 1))
    high = min(query.high, 10 ** lengths(query.hand, query.sizes[-1]).stop)
    within = known[bisect_left(known, low) : bisect_right(known, high)]
    only_size = query.sizes[0] if len(query.sizes) == 1 else None
    for number in reversed(within) if query.descending else within:
        found = readings(number, query.hand, query.steps, only_size, query.prefix)
        for size in sorted({len(values) for values, _ in found}):
            if size in query.sizes:
                yield number, size


class _Walk:
    """One pass through the numbers. With a sieve it gives only primes."""

    def __init__(self, query: Query, sieve: Sieve | None) -> None:
        self._query = query
        self._sieve = sieve
        self._barren_rows = 0  # since a number last passed the sieve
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
        query, only_primes = self._query, self._sieve is not None
        low, high, descending = query.low, query.high, query.descending
        place = -(10**length) if descending else 0
        heap: list[_Unfinished] = [  # sorted, and so a heap already
            (place, -length, size, size, query.hand, 0)
            for size in query.sizes
            if self._may_start(length, size)
        ]
        held, has_jokers, previous = count(query.hand), query.hand >= ONE_JOKER, None
        while heap:
            row = heappop(heap)
            if row == previous:
                continue
            _, digits, size, cards, stock, head = previous = row
            if not digits:
                yield head, size
                continue
            query.steps.spend(2)
            digits = -digits
            ones, twos, scale = 2 * cards - digits, digits - cards, 10**digits
            if head * scale > high or (head + 1) * scale <= low:
                continue
            if has_jokers and not can_lay(stock, ones, twos):
                continue
            last = _LAST_ORDERED if size == held and stock < ONE_JOKER else _LAST_CHOSEN
            if cards <= last and head and size - cards >= len(query.prefix):
                for number in self._finished(head * scale, stock, ones, twos, length):
                    heappush(heap, (-number - 1 if descending else number, 0, size, 0, 0, number))
            elif not only_primes or length < 3 or self._may_finish(head, stock, ones, twos):
                for value, rest in self._next_cards(size - cards, stock, ones, twos):
                    width, shift = (2, 100) if value > 9 else (1, 10)
                    longer = head * shift + value
                    place = (-longer - 1 if descending else longer) * (scale // shift)
                    if cards > 1:
                        heappush(heap, (place, width - digits, size, cards - 1, rest, longer))
                    elif low <= longer <= high and (not only_primes or is_prime(longer)):
                        heappush(heap, (place, 0, size, 0, 0, longer))

    def _may_start(self, length: int, size: int) -> bool:
        hand, ones, twos = self._query.hand, 2 * size - length, length - size
        if self._sieve is None or length < 3:
            return can_lay(hand, ones, twos)
        return self._sieve.may_end_well(0, hand, ones, twos)

    def _may_finish(self, head: int, stock: Stock, ones: int, twos: int) -> bool:
        """Looking ahead costs as much as walking, so it is done only on barren ground."""
        self._barren_rows += 1
        if self._sieve is None or self._barren_rows < _PATIENCE:
            return True
        return self._sieve.may_finish(head, stock, ones, twos)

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
        if start < query.low or start + 100**_LAST_ORDERED > query.high:
            found = [number for number in found if query.low <= number <= query.high]
        if self._sieve is None:
            query.steps.spend(len(found))
            return found
        if length > 2:
            passes = self._sieve.passes
            found = [number for number in found if passes[number % WHEEL]]
        if found:
            self._barren_rows = 0
        query.steps.spend(1 + len(found) * (1 + length * length // 800))  # long ones cost more
        return list(filter(is_prime, found))

    def _endings(self, stock: Stock, ones: int, twos: int) -> list[int]:
        """What the last few cards can spell."""
        key = (stock, ones, twos)
        if (endings := self._tables.get(key)) is None:
            if len(self._tables) > _MOST_TABLES:
                self._tables.clear()
            endings = self._tables[key] = self._spell_endings(stock, ones, twos)
        return endings

    def _spell_endings(self, stock: Stock, ones: int, twos: int) -> list[int]:
        if tally(stock) == (ones, twos, 0):
            orders = permutations([DIGITS[card] for card in cards_in(stock)])
            return list(set(map(int, map("".join, orders))))
        following = choices(stock, NEXT_VALUES[ones > 0, twos > 0])
        if ones + twos == 1:
            return [value for value, _ in following]
        endings = []
        for value, rest in following:
            more = (ones, twos - 1) if value > 9 else (ones - 1, twos)
            start = value * 10 ** (more[0] + 2 * more[1])
            endings += [start + ending for ending in self._endings(rest, *more)]
        return endings
