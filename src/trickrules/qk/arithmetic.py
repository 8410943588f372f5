"""The six functions of gmpy2 that `primes` uses, in plain Python, for where it cannot be had."""

import itertools
import math

gcd = math.gcd
mpz = int


def is_prime(number: int) -> bool:
    """Run the Baillie-PSW test, which is exact below 2**64 and has no known failure above."""
    if number <= _SMALL:
        return number in _SMALL_PRIMES
    if gcd(number, _SMALL_PRODUCT) != 1:
        return False
    return number < _SMALL**2 or (_passes_fermat(number) and _passes_lucas(number))


def iroot(number: int, exponent: int) -> tuple[int, bool]:
    """Return the root rounded down, and whether it is exact."""
    if number < 2:
        return number, True
    # Newton's method falls to the root from any start above it.
    root = 1 << -(-number.bit_length() // exponent)
    while (lower := ((exponent - 1) * root + number // root ** (exponent - 1)) // exponent) < root:
        root = lower
    return root, root**exponent == number


def is_power(number: int) -> bool:
    """Say whether a number that is not negative is a square, a cube or a higher power."""
    return number < 2 or any(iroot(number, prime)[1] for prime in _primes_to(number.bit_length()))


def primorial(limit: int) -> int:
    """Return the product of the primes up to the limit."""
    factors = _primes_to(limit)
    while len(factors) > 2:  # in pairs, since factors of one size multiply fastest
        factors = [math.prod(factors[at : at + 2]) for at in range(0, len(factors), 2)]
    return math.prod(factors)


def _primes_to(limit: int) -> list[int]:
    sieve = bytearray([0, 0]) + bytearray([1]) * (limit - 1)
    for divisor in range(2, math.isqrt(limit) + 1):
        if sieve[divisor]:
            sieve[divisor**2 :: divisor] = bytes(len(range(divisor**2, limit + 1, divisor)))
    return list(itertools.compress(itertools.count(), sieve))


_SMALL = 256
_SMALL_PRIMES = frozenset(_primes_to(_SMALL))
_SMALL_PRODUCT = math.prod(_SMALL_PRIMES)


def _odd_part(even: int) -> tuple[int, int]:
    """Return `(odd, twos)`, where the number is `odd * 2**twos`."""
    twos = (even & -even).bit_length() - 1
    return even >> twos, twos


def _passes_fermat(number: int) -> bool:
    """Run the strong test, to base 2."""
    odd, twos = _odd_part(number - 1)
    power = pow(2, odd, number)
    if power == 1:
        return True
    for _ in range(twos):
        if power == number - 1:
            return True
        power = power * power % number
    return False


def _passes_lucas(number: int) -> bool:
    """Run the strong test, with Selfridge's parameters."""
    if math.isqrt(number) ** 2 == number:  # a square has no such parameters
        return False
    candidates = (size if size % 4 == 1 else -size for size in itertools.count(5, 2))
    q = (1 - next(d for d in candidates if _jacobi(d, number) == -1)) // 4
    odd, twos = _odd_part(number + 1)
    v, v_next, q_power = 2, 1, 1  # V(k), V(k + 1) and Q**k, as k takes on the bits of `odd`
    for bit in f"{odd:b}":
        between = (v * v_next - q_power) % number
        if bit == "1":
            v, v_next = between, (v_next * v_next - 2 * q * q_power) % number
            q_power = q_power * q_power * q % number
        else:
            v, v_next = (v * v - 2 * q_power) % number, between
            q_power = q_power * q_power % number
    if (2 * v_next - v) % number == 0:  # this is D * U(k)
        return True
    for _ in range(twos):
        if v == 0:
            return True
        v, q_power = (v * v - 2 * q_power) % number, q_power * q_power % number
    return False


def _jacobi(top: int, odd: int) -> int:
    sign = 1
    while top := top % odd:
        top, twos = _odd_part(top)
        if twos % 2 and odd % 8 in (3, 5):
            sign = -sign
        if top % 4 == odd % 4 == 3:
            sign = -sign
        top, odd = odd, top
    return sign if odd == 1 else 0
