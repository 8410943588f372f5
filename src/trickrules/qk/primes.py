"""Number theory. This is the only module that touches gmpy2, which has no type stubs."""

import functools
import itertools
import math
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from trickrules.qk.options import PrimeFilter, Primes

try:
    # Pyodide may be given another platform's wheel, which fails in ways of its own.
    if sys.platform == "emscripten":
        raise ImportError
    import gmpy2
except ImportError:
    from trickrules.qk import arithmetic as gmpy2

PROVEN_BELOW = 2**64
"""GMP's test includes Baillie-PSW, which is exact below this and has no known failure above."""

SEMIPRIMES_BELOW = 10**24
"""No larger number counts as a semiprime: it could take too long to tell."""

_TRIAL_DIGITS = 4
_RHO_STRETCH = 32
_RHO_STRETCHES = 1_000

is_prime: Callable[[int], bool] = gmpy2.is_prime

Patterns = tuple[tuple[int, ...], ...]
"""For each place that a prime may have in its group, the distances to all of the group."""

_GROUPS = {Primes.TWIN: (0, 2), Primes.QUADRUPLET: (0, 2, 6, 8)}
_PATTERNS = {
    kind: tuple(tuple(gap - own for gap in gaps) for own in gaps) for kind, gaps in _GROUPS.items()
}


def patterns(primes: Primes | PrimeFilter) -> Patterns:
    """Return what is known of the primes that count. Nothing is known of a user's filter."""
    return _PATTERNS.get(primes, ((0,),)) if isinstance(primes, Primes) else ((0,),)


def is_twin(prime: int) -> bool:
    return prime_counts(Primes.TWIN, prime)


def prime_counts(primes: Primes | PrimeFilter, prime: int) -> bool:
    """Say whether a prime is one of those that the option `primes` lets count."""
    if isinstance(primes, PrimeFilter):
        return bool(primes.function(int(prime)))
    if primes is Primes.ALL:
        return True
    return any(
        all(prime + gap > 1 and is_prime(prime + gap) for gap in gaps if gap)
        for gaps in _PATTERNS[primes]
    )


def counts(primes: Primes | PrimeFilter, number: int) -> bool:
    """Say whether a number may stand where the rules want a prime."""
    if primes is Primes.SEMIPRIME:
        return number < SEMIPRIMES_BELOW and is_semiprime(number)
    return is_prime(number) and prime_counts(primes, number)


@functools.lru_cache(maxsize=1024)
def is_semiprime(number: int) -> bool:
    """Say whether a number is the product of two primes."""
    if number < 4 or is_prime(number):
        return False
    for digits in range(1, _TRIAL_DIGITS + 1):
        if small := prime_divisors(number, digits):
            return is_prime(number // small[0])
        if number < 1000**digits:
            return True
    # Of three factors, one is at most the cube root. Rho finds a prime p in about √p rounds, and
    # misses it for ten times as long with a chance of e^-50, so the rest need not be split.
    stretches = 10 * math.ceil(number ** (1 / 6)) // _RHO_STRETCH + 100
    found = exponents_of(number, lambda part: itertools.islice(rho(part), stretches))
    return found.total() == 1 or (found.total() == 2 and all(map(is_prime, found)))


def tower_value(tower: Sequence[int], ceiling: int) -> int | None:
    """Return the value of a^b^c…, each at least 2, or `None` as soon as it passes the ceiling."""
    value = tower[-1]
    for base in reversed(tower[:-1]):
        if value * (base.bit_length() - 1) > ceiling.bit_length():
            return None
        value = base**value
    return value if value <= ceiling else None


def product(towers: Iterable[Sequence[int]], ceiling: int) -> int | None:
    """Return the product of towers, or `None` as soon as it passes the ceiling."""
    total = 1
    for tower in towers:
        value = tower_value(tower, ceiling)
        if value is None or (total := total * value) > ceiling:
            return None
    return total


@functools.lru_cache(maxsize=4096)
def factorize(number: int) -> tuple[tuple[int, int], ...]:
    """Return `(factor, exponent)` pairs, smallest first, that multiply to the number.

    The work is bounded, so a factor that would not split may be composite.
    """
    found: Counter[int] = Counter()
    for digits in range(1, _TRIAL_DIGITS + 1):
        for divisor in prime_divisors(number, digits):
            while number % divisor == 0:
                found[divisor] += 1
                number //= divisor
    found += exponents_of(number, lambda part: itertools.islice(rho(part), _RHO_STRETCHES))
    return tuple(sorted(found.items()))


def write_factors(number: int | None) -> str:
    """Write a number as `3 × 19 × 23`, or as nothing if it does not split."""
    factors = factorize(number) if number else ()
    if factors == ((number, 1),):
        return ""
    return " × ".join(f"{base}^{power}" if power > 1 else str(base) for base, power in factors)


def exponents_of(number: int, attempts: Callable[[int], Iterable[int | None]]) -> Counter[int]:
    """Count each factor. A composite stays whole if its `attempts` end without a factor."""
    found: Counter[int] = Counter()
    unsplit = [(number, 1)] if number > 1 else []
    while unsplit:
        part, times = unsplit.pop()
        root, exponent = least_root(part)
        if not is_prime(root) and (factor := next(filter(None, attempts(root)), None)):
            unsplit += [(factor, times * exponent), (root // factor, times * exponent)]
        else:
            found[root] += times * exponent
    return found


def rho(composite: int) -> Iterator[int | None]:
    """Run Pollard's rho. Yield `None` after each short stretch of work, and then a factor."""
    modulus = gmpy2.mpz(composite)
    for shift in itertools.count(1):
        slow = fast = gmpy2.mpz(2)
        factor = 1
        while factor == 1:
            yield None
            # One gcd serves the whole stretch, unless that finds every factor at once.
            gaps = []
            for _ in range(_RHO_STRETCH):
                slow = (slow * slow + shift) % modulus
                fast = ((fast * fast + shift) ** 2 + shift) % modulus
                gaps.append(slow - fast)
            if (factor := gmpy2.gcd(math.prod(gaps), modulus)) == modulus:
                factor = next(found for gap in gaps if (found := gmpy2.gcd(gap, modulus)) != 1)
        if factor != modulus:
            yield int(factor)
            return


def least_root(number: int) -> tuple[int, int]:
    """Return the least base, and the exponent, of which a number above 1 is a power."""
    if gmpy2.is_power(number):
        for exponent in range(number.bit_length(), 1, -1):
            root, is_exact = gmpy2.iroot(number, exponent)
            if is_exact:
                return int(root), exponent
    return number, 1


def prime_divisors(number: int, digits: int) -> list[int]:
    """Return the primes with so many digits that divide a number, smallest first."""
    common = int(gmpy2.gcd(number, _product_of_primes(digits)))
    if digits == 1:
        return [prime for prime in (2, 3, 5, 7) if common % prime == 0]
    return [] if common == 1 else sorted(_split(common, 10**digits))


def _split(squarefree: int, ceiling: int) -> list[int]:
    """Factor a product of primes that are each below the ceiling, while no two together are."""
    if squarefree < ceiling:
        return [squarefree]
    if ceiling <= 1000:
        odd = range(ceiling // 10 + 1, ceiling, 2)
        factor = next(divisor for divisor in odd if squarefree % divisor == 0)
    else:
        factor = next(filter(None, rho(squarefree)))
    return _split(factor, ceiling) + _split(squarefree // factor, ceiling)


@functools.cache
def _product_of_primes(digits: int) -> object:
    return gmpy2.primorial(10**digits) // gmpy2.primorial(10 ** (digits - 1))
