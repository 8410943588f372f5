"""Whether the start of a number can still become a prime.

Whole families of rows fail for one reason: no card is left to end on, the digits add up to a
multiple of 3, or two-digit cards make a multiple of 11 in every order.
"""

import functools
import math

from trickrules.qk.primes import Patterns
from trickrules.qk.search.steps import Steps
from trickrules.qk.search.stock import ALL, ONE_JOKER, Stock, can_lay, choices, copies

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
