"""Laying out a known factorization as factor cards."""

import math
from collections.abc import Iterator
from itertools import islice

from trickrules.qk.actions import Tower
from trickrules.qk.primes import SEMIPRIMES_BELOW
from trickrules.qk.search.factoring import Powers
from trickrules.qk.search.spelling import joker_values, readings, with_jokers
from trickrules.qk.search.steps import Steps
from trickrules.qk.search.stock import Stock, Values, stock_of

_Tower = tuple[Values, ...]


def factor_cards(
    powers: Powers, stock: Stock, steps: Steps, *, use_all: bool, paired: bool
) -> Iterator[tuple[tuple[Tower, ...], Values]]:
    """Towers and their declarations: one layout for each choice of cards that makes the powers."""
    given: set[Stock] = set()
    for towers, rest in layouts(powers, stock, steps, paired=paired):
        if use_all and rest:
            continue
        values = tuple([value for tower in towers for row in tower for value in row])
        for stand_ins in joker_values(values, stock, steps):
            places = []
            for value, n in stand_ins.items():
                places += [place for place, other in enumerate(values) if other == value][-n:]
            cards, jokers = with_jokers(values, sorted(places))
            steps.spend(4)
            if (used := stock_of(cards)) not in given:
                given.add(used)
                laid = iter(cards)
                shaped = [tuple(tuple(islice(laid, len(row))) for row in tower) for tower in towers]
                yield tuple(shaped), jokers


def layouts(
    powers: Powers, stock: Stock, steps: Steps, *, paired: bool
) -> Iterator[tuple[tuple[_Tower, ...], Stock]]:
    """Towers of values, and what they leave. If `paired`, each base has two of the primes."""
    if paired:
        return _pairings(powers, stock, steps, set())
    return _layouts(powers, 0, stock, steps, set())


def exponents(exponent: int, stock: Stock, steps: Steps) -> Iterator[tuple[_Tower, Stock]]:
    """Each way to write an exponent, with what is left: 9 is also 3^2, and 1 takes no cards."""
    if exponent == 1:
        yield (), stock
        return
    for row, rest in readings(exponent, stock, steps):
        yield (row,), rest
    for base in range(2, math.isqrt(exponent) + 1):
        height = round(math.log(exponent, base))
        if base**height == exponent:
            for row, rest in readings(base, stock, steps):
                for above, left in exponents(height, rest, steps):
                    yield (row, *above), left


def _layouts(
    powers: Powers, most: int, stock: Stock, steps: Steps, seen: set[object]
) -> Iterator[tuple[tuple[_Tower, ...], Stock]]:
    """Towers for the powers. A prime may head several, with exponents that fall from `most`."""
    if (state := (len(powers), *powers[-1:], most, stock)) in seen:
        return
    seen.add(state)
    if not powers:
        yield (), stock
        return
    # The largest prime is the likeliest to fail, so it goes first.
    *smaller, (prime, exponent) = powers
    for base, rest in readings(prime, stock, steps):
        for share in range(min(exponent, most or exponent), 0, -1):
            due = exponent - share
            others = [*smaller, (prime, due)] if due else smaller
            for above, left in exponents(share, rest, steps):
                for towers, unused in _layouts(others, min(share, due), left, steps, seen):
                    yield (*towers, (base, *above)), unused


def _pairings(
    powers: Powers, stock: Stock, steps: Steps, seen: set[object]
) -> Iterator[tuple[tuple[_Tower, ...], Stock]]:
    """Towers on semiprimes. The largest prime pairs with each in turn, itself included."""
    if (state := (*powers, stock)) in seen:
        return
    seen.add(state)
    if not powers:
        yield (), stock
        return
    prime, exponent = powers[-1]
    for partner, copies in powers:
        most = exponent // 2 if partner == prime else min(exponent, copies)
        if not most or prime * partner >= SEMIPRIMES_BELOW:
            continue
        for base, rest in readings(prime * partner, stock, steps):
            for share in range(most, 0, -1):
                due = [(it, n - share * (prime, partner).count(it)) for it, n in powers]
                others = [power for power in due if power[1]]
                for above, left in exponents(share, rest, steps):
                    for towers, unused in _pairings(others, left, steps, seen):
                        yield (*towers, (base, *above)), unused
