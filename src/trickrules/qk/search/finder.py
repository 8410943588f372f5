"""Every kind of play in one order, and deliberate fouls."""

import functools
import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import permutations, product
from operator import itemgetter
from typing import Unpack

from trickrules.core.checks import whole
from trickrules.qk.actions import Play, Tower, laid
from trickrules.qk.cards import JOKER, Row
from trickrules.qk.laws import field, referee
from trickrules.qk.laws.ruling import FOUL, LEGAL, penalty_for
from trickrules.qk.options import CompositesOnly, Options, Penalty
from trickrules.qk.public_state import Situation
from trickrules.qk.search.composites import composites
from trickrules.qk.search.numbers import numbers, primes, readings, rows
from trickrules.qk.search.query import (
    COMPOSITE,
    PRIME,
    SPECIAL,
    Filters,
    Numbered,
    Query,
    Search,
    Steps,
    every_play,
    filtered,
)
from trickrules.qk.search.stock import (
    ONE_JOKER,
    Stock,
    Values,
    cards_in,
    count,
    holds,
    selections,
    stock_of,
)

_ONLY_JOKERS = ((JOKER,), (JOKER, JOKER))


def plays(
    rules: Options, hand: Row, situation: Situation, /, **filters: Unpack[Filters]
) -> Search[Play]:
    """Find the legal plays of a hand, for `Rules.plays`. The filters are checked at once."""
    query = filtered(rules, hand, situation, filters)
    return Search(answers(query, best_effort=filters.get("best_effort", False)), query.steps)


def answers(query: Query, *, cards_elsewhere: int = 0, best_effort: bool = False) -> Iterator[Play]:
    """Yield the plays that a query asks for. If the player has cards elsewhere, none goes out."""
    if query.prefix and not holds(query.hand, stock_of([card for card, _ in query.prefix])):
        return
    hand_size = count(query.hand) + cards_elsewhere
    jokers = _strongest_jokers(query, hand_size)
    strongest_first = query.descending != query.situation.revolution
    if strongest_first:
        yield from jokers
    streams = [
        _until_limit(find, part) if best_effort else find(part)
        for find, part in _searches(query, hand_size)
    ]
    for _, found in heapq.merge(*streams, key=itemgetter(0), reverse=query.descending):
        for play in found:
            # Jokers on their own have rules of their own, with factor cards too.
            if play.cards not in _ONLY_JOKERS or _is_legal(query, play, hand_size):
                yield play
    if not strongest_first:
        yield from reversed(jokers)


_Finder = Callable[[Query], Numbered]


def _searches(query: Query, hand_size: int) -> Iterator[tuple[_Finder, Query]]:
    """Divide a search into parts that each give their numbers in order."""
    held = count(query.hand)
    plain = query.within(held, held) if query.whole_hand else query
    if query.rules.compiled.only_composites:
        plain = plain.within(hand_size, min(hand_size, referee.SMALL_HAND))
    if SPECIAL in query.kinds:
        yield _specials, plain
    if PRIME in query.kinds:
        yield _primes, plain
    if COMPOSITE in query.kinds:
        for size in query.within(1, held - 2).sizes:
            yield functools.partial(composites, size=size), query


def _until_limit(find: _Finder, query: Query) -> Numbered:
    """Run one part of a search on its own steps, so that the others go on if it gives up."""
    own = Steps(query.steps.limit)

    def spelled(found: Iterable[Play]) -> Iterator[Play]:
        with query.steps.attempt():
            for play in found:
                yield play
                own.renew()

    with query.steps.attempt():
        for number, found in find(query._replace(steps=own)):
            yield number, spelled(found)


def _strongest_jokers(query: Query, hand_size: int) -> list[Play]:
    if query.hand < ONE_JOKER or SPECIAL not in query.kinds or query.numbers_only:
        return []
    return [
        play
        for play in map(laid, _ONLY_JOKERS)
        if (size := len(play.cards)) in query.sizes
        and query.hand >= size * ONE_JOKER
        and all(card is JOKER for card, _ in query.prefix)
        and (query.hand == size * ONE_JOKER or not query.whole_hand)
        and _is_legal(query, play, hand_size)
    ]


def _plain_specials(rules: Options) -> list[int]:
    return [] if rules.compiled.only_composites else referee.special_numbers(rules)


def _specials(query: Query) -> Numbered:
    for number in sorted(_plain_specials(query.rules), reverse=query.descending):
        if query.low <= number <= query.high and field.lock_allows(query.situation, number):
            for size in range(1, len(str(number)) + 1):
                if size in query.sizes:
                    yield number, _spelled(query, number, size)


def _primes(query: Query) -> Numbered:
    specials = _plain_specials(query.rules)
    for prime, size in primes(query, field.narrowest_primes(query.rules, query.situation)):
        if prime not in specials and field.lock_allows(query.situation, prime):
            yield prime, _spelled(query, prime, size)


def _spelled(query: Query, number: int, size: int) -> Iterator[Play]:
    for values, _ in readings(number, query.hand, query.steps, size, query.prefix):
        for cards, jokers in rows(query, values):
            yield laid(cards, (), jokers)


def _is_legal(query: Query, play: Play, hand_size: int) -> bool:
    return referee.find(query.rules, play, query.situation, None, hand_size).verdict is LEGAL


_ANY_WILL_DO = 4
"""So many factor cards make two rows of two, and neither is 1, even if all are aces."""


def fouls(
    rules: Options,
    hand: Row,
    situation: Situation,
    *,
    penalty: int | None = None,
    limit: int | None = None,
) -> Iterator[Play]:
    """Find a foul for each penalty, for `Rules.fouls`. The arguments are checked at once."""
    query = every_play(rules, hand, situation, frozenset(), Steps(limit, "penalty="))
    costs = range(1, len(hand) + 1) if penalty is None else [whole("penalty", penalty, 1)]
    return (play for cost in costs if (play := _costing(query, cost)))


def _costing(query: Query, cost: int) -> Play | None:
    rules, held = query.rules, count(query.hand)
    query.steps.renew()
    for size, spare in _shapes(query, cost):
        for play in _attempts(query.within(size, size), size, spare):
            query.steps.spend(4)
            finding = referee.find(rules, play, query.situation, None, held)
            if finding.verdict is FOUL and penalty_for(rules, play, finding) == cost:
                return play
    return None


def _shapes(query: Query, cost: int) -> Iterator[tuple[int, int]]:
    """Yield the counts of number cards and factor cards that cost so much, fewest factors first."""
    rules, held = query.rules, count(query.hand)
    can_beat = functools.cache(lambda size: any(_numbers(query, size)))
    for spare in range(held if rules.composites else 1):
        if rules.penalty is not Penalty.ONE:
            size = cost - spare if rules.penalty is Penalty.ALL_CARDS else cost
            sizes = query.within(size, size).sizes
        else:
            sizes = query.sizes if cost == 1 else range(0)
        for size in sizes:
            is_exempt = spare or size == held <= referee.SMALL_HAND
            is_refused = rules.composites_only is CompositesOnly.REFUSE and not is_exempt
            if size + spare <= held and not is_refused and can_beat(size):
                yield size, spare


def _numbers(query: Query, size: int) -> Iterator[object]:
    """Yield something true for each way to beat the field with so many cards."""
    yield size <= 2 and query.hand >= size * ONE_JOKER
    yield from numbers(query.within(size, size))


def _attempts(query: Query, size: int, spare: int) -> Iterator[Play]:
    """Yield plays that beat the field. If any of this shape is a foul, one comes early."""
    if not spare and size <= 2 and query.hand >= size * ONE_JOKER:
        yield laid((JOKER,) * size)
    # A few factor cards are chosen first, since not all will do. Many are what the number leaves.
    for kept in selections(query.hand, spare if spare < _ANY_WILL_DO else 0):
        query.steps.spend(4)
        if kept and not _may_be_factors(query, kept):
            continue
        rest = query._replace(hand=query.hand - kept)
        for number, _ in numbers(rest):
            for values, _ in readings(number, rest.hand, query.steps, size):
                for cards, jokers in rows(rest, values):
                    left = cards_in(kept or query.hand - stock_of(cards))[:spare]
                    for towers, more in _products(left):
                        yield laid(cards, towers, jokers + more)


def _may_be_factors(query: Query, cards: Stock) -> bool:
    """Whether the cards can be laid as factors at all: 11 is no product, so it is a fair test."""
    eleven = cards_in(stock_of([11]))
    return any(
        referee.find(query.rules, laid(eleven, towers, jokers), Situation()).verdict is FOUL
        for towers, jokers in _products(cards_in(cards))
    )


def _products(cards: Row) -> Iterator[tuple[tuple[Tower, ...], Values]]:
    """Lay out factor cards in ways that give different products, so that one is wrong."""
    if not cards:
        yield (), ()
        return
    orders = dict.fromkeys(permutations(cards)) if len(cards) < _ANY_WILL_DO else [cards]
    for row, value in product(orders, (2, 3) if JOKER in cards else (2,)):
        jokers = (value,) * cards.count(JOKER)
        for cut in sorted(range(1, len(row)), key=lambda cut: abs(2 * cut - len(row)))[:2]:
            yield ((row[:cut],), (row[cut:],)), jokers
            yield ((row[:cut], row[cut:]),), jokers
        yield ((row,),), jokers
