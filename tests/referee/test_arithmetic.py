"""The plain-Python arithmetic that a browser uses, against gmpy2."""

import subprocess
import sys
from random import Random

import gmpy2
import pytest

from trickrules.qk import arithmetic

# Strong pseudoprimes to base 2: the squares of the Wieferich primes, and the least that pass
# the first 2, 3, … prime bases (OEIS A014233).
FOOL_FERMAT = [1093**2, 3511**2, 1373653, 25326001, 3215031751, 2152302898747, 3474749660383]
FOOL_FERMAT += [341550071728321, 3825123056546413051, 318665857834031151167461, 2**67 - 1]
FOOL_FERMAT += [3317044064679887385961981, 2**128 + 1]


def test_small_numbers():
    numbers = range(-3, 80_000)
    assert [*filter(arithmetic.is_prime, numbers)] == [*filter(gmpy2.is_prime, range(80_000))]


@pytest.mark.parametrize("number", FOOL_FERMAT)
def test_lucas_catches_what_fools_fermat(number):
    assert gmpy2.is_strong_prp(number, 2)
    assert arithmetic._passes_fermat(number)
    assert not arithmetic._passes_lucas(number)
    assert not arithmetic.is_prime(number)


def test_each_half_has_the_pseudoprimes_that_gmpy2_has():
    odd = range(1001, 30_000, 2)
    lucas = [*filter(arithmetic._passes_lucas, odd)]
    assert lucas == [n for n in odd if not gmpy2.is_square(n) and gmpy2.is_strong_selfridge_prp(n)]
    assert [n for n in lucas if not gmpy2.is_prime(n)][:3] == [5459, 5777, 10877]  # OEIS A217255
    assert [*filter(arithmetic._passes_fermat, odd)] == [
        n for n in odd if gmpy2.is_strong_prp(n, 2)
    ]


@pytest.mark.parametrize("number", [569 * 571, 881 * 883, 1031 * 1033, 1091 * 1093, 1277 * 1279])
def test_products_of_twins_which_often_fool_lucas(number):
    assert arithmetic._passes_lucas(number) == gmpy2.is_strong_selfridge_prp(number)
    assert not arithmetic.is_prime(number)


def test_numbers_as_long_as_a_pack():
    rng = Random(1)
    for digits in range(6, 80):
        prime, other = (int(gmpy2.next_prime(rng.randrange(10**digits))) for _ in range(2))
        for number in (prime, prime + 2, prime * other, prime**2):
            assert arithmetic.is_prime(number) == gmpy2.is_prime(number), number


def test_roots_and_powers():
    rng = Random(2)
    powers = [rng.randrange(2, 10 ** rng.randint(1, 9)) ** rng.randint(2, 11) for _ in range(150)]
    for number in [*range(300), *(power + step for power in powers for step in (-1, 0, 1))]:
        assert arithmetic.is_power(number) == gmpy2.is_power(number), number
        for exponent in (1, 2, 3, 7, 10, 64):
            assert arithmetic.iroot(number, exponent) == gmpy2.iroot(number, exponent)


@pytest.mark.parametrize("limit", [0, 1, 2, 3, 10, 49, 100, 10_000])
def test_primorial(limit):
    assert arithmetic.primorial(limit) == gmpy2.primorial(limit)


def test_the_library_answers_the_same_without_gmpy2():
    program = """
import itertools, trickrules
rules = trickrules.preset("qk")
for play in ["9A", "QK", "KQ=2^5*4A", "KKQQJJTT99887A", "AT24"]:
    print(ascii(rules.judge_play(play).explain()))
print(*itertools.islice(rules.plays("2 2 3 4 5 7 A K Q"), 300))
"""
    without = "import sys; sys.modules['gmpy2'] = None" + program
    usual, plain = (
        subprocess.check_output([sys.executable, "-c", text]) for text in (program, without)
    )
    assert plain == usual
    assert b"7 \\xd7 13" in plain
