"""The numbers that a hand spells, and the cards that spell a number."""

import functools
import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import chain, combinations, combinations_with_replacement, permutations, product

from trickrules.qk.actions import DIGITS
from trickrules.qk.cards import JOKER, Card, Row
from trickrules.qk.options import PrimeFilter, Primes
from trickrules.qk.primes import (
    SEMIPRIMES_BELOW,
    Patterns,
    counts,
    is_prime,
    patterns,
    prime_counts,
)
from trickrules.qk.search.query import Prefix, Query, Steps
from trickrules.qk.search.stock import (
    ALL,
    ONE,
    ONE_JOKER,
    Stock,
    Values,
    can_lay,
    cards_in,
    choices,
    copies,
    count,
    lengths,
    stock_of,
    take,
    tally,
)

_CARDS = (JOKER, *Card)  # by value: only a joker can be 0
_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))
# Elevens go last, so that 113 leaves its 1 at the front and 1113 leaves none.
_PAIRS = [(bytes([1, value - 10]), bytes([value])) for value in (13, 12, 10, 11)]

_Fork = tuple[int, Stock]


def readings(
    number: int, stock: Stock, steps: Steps, size: int | None = None, prefix: Prefix = ()
) -> Iterable[tuple[Values, Stock]]:
    """Each way to cut a number's digits into values that the stock has, with what is left."""
    steps.spend()
    digits = (b"%d" % number).translate(_DIGITS)
    # Most numbers have only one cut: into the most values, or into the fewest.
    cut = digits
    if size != len(digits):
        for pair, value in _PAIRS:
            cut = cut.replace(pair, value)
        if size is not None and not len(cut) <= size < len(digits):
            return ()
        if len(cut) != (size or len(digits)) or (1 in cut and b"\1\1" in digits):
            return _every_reading(digits, stock, steps, size, prefix)
    if prefix:
        return _every_reading(digits, stock, steps, size, prefix)
    rest = take(stock, cut)
    return () if rest is None else [(tuple(cut), rest)]


def _every_reading(
    digits: bytes, stock: Stock, steps: Steps, size: int | None, prefix: Prefix
) -> Iterator[tuple[Values, Stock]]:
    end = len(digits)
    # Different cuts often reach one fork with the same cards left. A dead end is tried once.
    tried: set[_Fork] = set()
    fruitful: set[_Fork] = set()
    waiting: list[tuple[int, Stock, Values, tuple[_Fork, ...], bool]] = [(0, stock, (), (), True)]
    while waiting:
        at, stock, values, forks, may_join = waiting.pop()
        steps.spend()
        while at < end:
            value = digits[at]
            if value == 1 and may_join and at + 1 < end and digits[at + 1] <= 3:
                cards_due = None if size is None else size - len(values)
                if cards_due is None or cards_due < end - at < 2 * cards_due:
                    fork = (at, stock)
                    if fork in tried and fork not in fruitful:
                        break
                    tried.add(fork)
                    forks += (fork,)
                    waiting.append((at, stock, values, forks, False))
                if cards_due != end - at:
                    at += 1
                    value = 10 + digits[at]
            if prefix and len(values) < len(prefix):
                card, allowed = prefix[len(values)]
                if value not in allowed:
                    break
            else:
                card = _CARDS[value] if stock & ALL[value] else JOKER
            if not stock & ALL[card]:
                break
            at, stock, values, may_join = at + 1, stock - ONE[card], (*values, value), True
        else:
            if size is None or len(values) == size:
                fruitful.update(forks)
                yield values, stock


def rows(query: Query, values: Values) -> Iterator[tuple[Row, Values]]:
    """Each row of the hand that reads as the values, with its declarations. Fewest jokers first."""
    if query.hand < ONE_JOKER:
        yield tuple([_CARDS[value] for value in values]), ()
        return
    start = [card for card, _ in query.prefix]
    fixed = [place for place, card in enumerate(start) if card is JOKER]
    places: dict[int, list[int]] = {}
    for place in range(len(start), len(values)):
        places.setdefault(values[place], []).append(place)
    for stand_ins in joker_values(values[len(start) :], query.hand - stock_of(start), query.steps):
        groups = [combinations(places[value], n) for value, n in stand_ins.items()]
        for chosen in product(*groups):
            yield with_jokers(values, sorted(chain(fixed, *chosen)))


def joker_values(values: Values, stock: Stock, steps: Steps) -> Iterator[Counter[int]]:
    """Each choice of the values that jokers stand for, fewest first. The stock must suffice."""
    held, wanted = copies(stock), Counter(values)
    missing = Counter({value: n - held[value] for value, n in wanted.items() if n > held[value]})
    yield missing
    real = wanted - missing
    for spare in range(1, min(held[JOKER] - missing.total(), real.total()) + 1):
        for replaced in map(Counter, combinations_with_replacement(sorted(real), spare)):
            steps.spend(2)
            if replaced <= real:
                yield missing + replaced


def with_jokers(values: Values, places: list[int]) -> tuple[Row, Values]:
    """The cards for the values, with jokers at some places, and what the jokers are declared."""
    cards = [_CARDS[value] for value in values]
    for place in places:
        cards[place] = JOKER
    return tuple(cards), tuple([values[place] for place in places])


WHEEL = 2 * 3 * 5 * 11
_MOST_REMEMBERED = 200_000

_SINGLES = (9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
_DOUBLES = (13, 12, 11, 10)
_SINGLE_MASK = sum(ALL[value] for value in _SINGLES)
_DOUBLE_MASK = sum(ALL[value] for value in _DOUBLES)

NEXT_VALUES = {
    (True, True): (*_SINGLES[:-2], *_DOUBLES, 1, 0),
    (True, False): _SINGLES,
    (False, True): _DOUBLES,
}
"""What may come next, by whether values of one digit and of two are still wanted."""


class Sieve:
    """Rules out numbers of three or more digits. It never rules out a prime that counts.

    Whole families of rows fail for one reason: no card is left to end on, the digits add up to a
    multiple of 3, or two-digit cards make a multiple of 11 in every order.

    Attributes:
        passes: For each remainder by `WHEEL`, whether such a prime can have it.
    """

    def __init__(self, patterns: Patterns, steps: Steps) -> None:
        self.passes, self._last_cards = _wheel(patterns)
        self._steps = steps
        self._known: dict[tuple[int, Stock, int, int], bool] = {}

    def may_finish(self, head: int, stock: Stock, ones: int, twos: int) -> bool:
        """Whether `head` can pass, once `ones` one-digit and `twos` two-digit values follow."""
        # With a digit to come, the remainder by 33 is all that matters.
        key = (head % (WHEEL // 10), stock, ones, twos)
        known = self._known.get(key)
        if known is None:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            known = self._known[key] = self._try(*key)
        return known

    def _try(self, head: int, stock: Stock, ones: int, twos: int) -> bool:
        self._steps.spend(2)
        if not self.may_end_well(head, stock, ones, twos):
            return False
        for value, rest in choices(stock, NEXT_VALUES[ones > 0, twos > 0]):
            is_double = value > 9
            longer = head * (100 if is_double else 10) + value
            if ones + twos == 1:
                if self.passes[longer % WHEEL]:
                    return True
            elif self.may_finish(longer, rest, ones - (not is_double), twos - is_double):
                return True
        return False

    def may_end_well(self, head: int, stock: Stock, ones: int, twos: int) -> bool:
        """A quick part of `may_finish`: whether the last digit and the digit sum can be right."""
        if not can_lay(stock, ones, twos):
            return False
        if stock >= ONE_JOKER:
            return True
        usable = stock & ((_SINGLE_MASK if ones else 0) | (_DOUBLE_MASK if twos else 0))
        held = copies(stock)
        singles = _forced_sum(ones, sum(held[3:10:3]), sum(held[1:10:3]), sum(held[2:10:3]))
        doubles = _forced_sum(twos, held[12], held[10] + held[13], held[11])
        remainder = None if singles is None or doubles is None else (head + singles + doubles) % 3
        return bool(usable & self._last_cards[remainder])


def _forced_sum(wanted: int, zeros: int, ones: int, twos: int) -> int | None:
    """The sum, by 3, of `wanted` of so many cards with each remainder, if no choice changes it."""
    held = zeros + ones + twos
    if wanted == held:
        return ones + 2 * twos
    if wanted == 0 or zeros == held:
        return 0
    return wanted if ones == held else 2 * wanted if twos == held else None


@functools.cache
def _wheel(patterns: Patterns) -> tuple[bytes, dict[int | None, int]]:
    """The remainders that pass, and a mask of the cards that end them, by their remainder by 3."""
    passes = bytes(
        any(all(math.gcd(number + gap, WHEEL) == 1 for gap in gaps) for gaps in patterns)
        for number in range(WHEEL)
    )

    def last_cards(remainder: int | None) -> int:
        digits = {n % 10 for n in range(WHEEL) if passes[n] and remainder in (None, n % 3)}
        return sum(ALL[value] for value in _SINGLES + _DOUBLES if value % 10 in digits)

    return passes, {remainder: last_cards(remainder) for remainder in (0, 1, 2, None)}


# The last cards of a row are filled in all at once, without the heap: two if they are chosen from
# many, or four if only their order is open.
_LAST_CHOSEN = 2
_LAST_ORDERED = 4

_MOST_TABLES = 1_500
_PATIENCE = 16  # rows without a candidate, before the sieve looks ahead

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
    """One pass through the numbers that a hand spells. With a sieve it gives only primes.

    Card order is not number order: `9` starts a larger number than `K`, and `K` and `A3` start the
    same one. So the unfinished rows of one length wait in a heap, each under the best number that
    it could become. The heap holds only the branches off the present path, so it stays small.
    """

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
        """Looking ahead costs as much as walking, so it starts only after many rows have failed."""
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
