"""Splitting a number into primes, but only as far as the cards that are left could show them."""

from collections.abc import Iterator

from trickrules.qk.primes import exponents_of, is_prime, least_root, prime_divisors, rho
from trickrules.qk.search.steps import Steps

Powers = list[tuple[int, int]]
"""`(prime, exponent)` pairs, smallest first."""

# Trial division goes band by band: the digits of a band's primes, and its cost in steps.
_BANDS = ((1, 1), (2, 1), (3, 2), (4, 3), (5, 6), (6, 40))


def prime_powers(number: int, room: int, steps: Steps) -> Powers | None:
    """The number's factors, or `None` once it is certain that they need over `room` digits."""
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
