"""Number theory. This is the only module that touches gmpy2, which has no type stubs."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import gmpy2

from trickrules.qk.options import PrimeFilter, Primes

PROVEN_BELOW = 2**64
"""GMP's test includes Baillie-PSW, which is exact below this and has no known failure above."""

_TRIAL_LIMIT = 10_000
_RHO_STEPS = 20_000

is_prime: Callable[[int], bool] = gmpy2.is_prime


def is_twin(prime: int) -> bool:
    return is_prime(prime + 2) or is_prime(prime - 2)


def is_quadruplet(prime: int) -> bool:
    """Whether the prime is one of four primes p, p+2, p+6, p+8."""
    gaps = (0, 2, 6, 8)
    return any(
        prime > own and all(is_prime(prime - own + gap) for gap in gaps if gap != own)
        for own in gaps
    )


def prime_counts(primes: Primes | PrimeFilter, prime: int) -> bool:
    """Whether a prime is one of those that the option `primes` lets count."""
    if isinstance(primes, PrimeFilter):
        return bool(primes.function(int(prime)))
    if primes is Primes.ALL:
        return True
    return is_twin(prime) if primes is Primes.TWIN else is_quadruplet(prime)


def tower_value(tower: Sequence[int], ceiling: int) -> int | None:
    """The value of a^b^c…, each at least 2, or `None` as soon as it passes the ceiling."""
    value = tower[-1]
    for base in reversed(tower[:-1]):
        if value * (base.bit_length() - 1) > ceiling.bit_length():
            return None
        value = base**value
    return value if value <= ceiling else None


def product(towers: Iterable[Sequence[int]], ceiling: int) -> int | None:
    """The product of towers, or `None` as soon as it passes the ceiling."""
    total = 1
    for tower in towers:
        value = tower_value(tower, ceiling)
        if value is None or (total := total * value) > ceiling:
            return None
    return total


def factorize(number: int) -> tuple[tuple[int, int], ...]:
    """`(factor, exponent)` pairs, smallest first, that multiply to the number.

    The work is bounded, so a factor that would not split may be composite.
    """
    found: Counter[int] = Counter()
    for divisor in range(2, _TRIAL_LIMIT):
        if divisor * divisor > number:
            break
        while number % divisor == 0:
            found[divisor] += 1
            number //= divisor
    unsplit = [number] if number > 1 else []
    while unsplit:
        part = unsplit.pop()
        factor = None if is_prime(part) else _rho(part)
        if factor is None:
            found[part] += 1
        else:
            unsplit += [factor, part // factor]
    return tuple(sorted(found.items()))


def _rho(composite: int) -> int | None:
    """A factor by Pollard's rho, if one turns up soon."""
    modulus = gmpy2.mpz(composite)
    if math.isqrt(composite) ** 2 == composite:
        return math.isqrt(composite)
    for shift in (1, 2, 3):
        slow = fast = gmpy2.mpz(2)
        for _ in range(_RHO_STEPS):
            slow = (slow * slow + shift) % modulus
            fast = ((fast * fast + shift) ** 2 + shift) % modulus
            if (factor := gmpy2.gcd(slow - fast, modulus)) != 1:
                break
        else:
            return None
        if factor != modulus:
            return int(factor)
    return None
