"""Every kind of play, in one order."""

import heapq
from collections.abc import Iterator
from operator import itemgetter
from typing import Unpack

from trickrules.qk.actions import Play, laid
from trickrules.qk.book import field, referee
from trickrules.qk.book.field import Situation
from trickrules.qk.book.ruling import LEGAL
from trickrules.qk.cards import JOKER, Row
from trickrules.qk.options import Options
from trickrules.qk.search.composites import composites
from trickrules.qk.search.numbers import primes
from trickrules.qk.search.query import COMPOSITE, PRIME, SPECIAL, Filters, Numbered, Query, filtered
from trickrules.qk.search.spelling import readings, rows
from trickrules.qk.search.stock import ONE_JOKER, count, holds, stock_of

_ONLY_JOKERS = ((JOKER,), (JOKER, JOKER))


def plays(
    rules: Options, hand: Row, situation: Situation, /, **filters: Unpack[Filters]
) -> Iterator[Play]:
    """The legal plays of a hand, as `Rules.plays` gives them. The filters are checked at once."""
    return _renewing(filtered(rules, hand, situation, filters))


def _renewing(query: Query) -> Iterator[Play]:
    for play in answers(query):
        yield play
        query.steps.renew()


def answers(query: Query, *, cards_elsewhere: int = 0) -> Iterator[Play]:
    """The plays that a query asks for. If the player has cards elsewhere, none goes out."""
    if query.prefix and not holds(query.hand, stock_of([card for card, _ in query.prefix])):
        return
    hand_size = count(query.hand) + cards_elsewhere
    jokers = _strongest_jokers(query, hand_size)
    strongest_first = query.descending != query.situation.revolution
    if strongest_first:
        yield from jokers
    streams = _streams(query, hand_size)
    for _, found in heapq.merge(*streams, key=itemgetter(0), reverse=query.descending):
        for play in found:
            # Jokers on their own have rules of their own, with factor cards too.
            if play.cards not in _ONLY_JOKERS or _is_legal(query, play, hand_size):
                yield play
    if not strongest_first:
        yield from reversed(jokers)


def _streams(query: Query, hand_size: int) -> Iterator[Numbered]:
    held = count(query.hand)
    plain = query.within(range(held, held + 1)) if query.whole_hand else query
    if query.rules._only_composites:
        plain = plain.within(range(hand_size, min(hand_size, referee.SMALL_HAND) + 1))
    if SPECIAL in query.kinds:
        yield _specials(plain)
    if PRIME in query.kinds:
        yield _primes(plain)
    if COMPOSITE in query.kinds:
        yield from composites(query)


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
    return [] if rules._only_composites else referee.special_numbers(rules)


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
