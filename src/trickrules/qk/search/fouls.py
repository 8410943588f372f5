"""Deliberate fouls: one for each penalty that a hand can bring on itself."""

import functools
from collections.abc import Iterator
from itertools import permutations, product

from trickrules.core.text import whole
from trickrules.qk.actions import Play, Tower, laid
from trickrules.qk.book import referee
from trickrules.qk.book.field import Situation
from trickrules.qk.book.ruling import FOUL, penalty_for
from trickrules.qk.cards import JOKER, Row
from trickrules.qk.options import CompositesOnly, Options, Penalty
from trickrules.qk.search.numbers import numbers
from trickrules.qk.search.query import Query, every_play
from trickrules.qk.search.spelling import readings, rows
from trickrules.qk.search.steps import Steps
from trickrules.qk.search.stock import (
    ONE_JOKER,
    Stock,
    Values,
    cards_in,
    count,
    selections,
    stock_of,
)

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
    """The fouls of a hand, as `Rules.fouls` gives them. The arguments are checked at once."""
    query = every_play(rules, hand, situation, frozenset(), Steps(limit, "penalty="))
    costs = range(1, len(hand) + 1) if penalty is None else [whole("penalty", penalty, 1)]
    return (play for cost in costs if (play := _costing(query, cost)))


def _costing(query: Query, cost: int) -> Play | None:
    rules, held = query.rules, count(query.hand)
    query.steps.renew()
    for size, spare in _shapes(query, cost):
        for play in _attempts(query.within(range(size, size + 1)), size, spare):
            query.steps.spend(4)
            finding = referee.find(rules, play, query.situation, None, held)
            if finding.verdict is FOUL and penalty_for(rules, play, finding) == cost:
                return play
    return None


def _shapes(query: Query, cost: int) -> Iterator[tuple[int, int]]:
    """How many number cards and factor cards would cost so much. Those without factors first."""
    rules, held = query.rules, count(query.hand)
    can_beat = functools.cache(lambda size: any(_numbers(query, size)))
    for spare in range(held if rules.composites else 1):
        if rules.penalty is not Penalty.ONE:
            size = cost - spare if rules.penalty is Penalty.ALL_CARDS else cost
            sizes = query.within(range(size, size + 1)).sizes
        else:
            sizes = query.sizes if cost == 1 else range(0)
        for size in sizes:
            is_exempt = spare or size == held <= referee.SMALL_HAND
            is_refused = rules.composites_only is CompositesOnly.REFUSE and not is_exempt
            if size + spare <= held and not is_refused and can_beat(size):
                yield size, spare


def _numbers(query: Query, size: int) -> Iterator[object]:
    """Whatever beats the field with so many cards."""
    yield size <= 2 and query.hand >= size * ONE_JOKER
    yield from numbers(query.within(range(size, size + 1)))


def _attempts(query: Query, size: int, spare: int) -> Iterator[Play]:
    """Plays that beat the field. If any of this shape is a foul, one soon comes."""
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
    """Ways to lay factor cards: of different worth where they can be, so that one is wrong."""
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
