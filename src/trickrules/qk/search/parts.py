"""Which parts of a hand can be played, each in one play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from trickrules.qk.actions import Play
from trickrules.qk.book.referee import SMALL_HAND, special_numbers
from trickrules.qk.cards import JOKER
from trickrules.qk.options import Primes
from trickrules.qk.search.finder import answers
from trickrules.qk.search.lists import listed_parts
from trickrules.qk.search.query import COMPOSITE, Query
from trickrules.qk.search.stock import ALL, ONE, Stock, copies, count, holds, selections, stock_of

_SHORT = 4
"""Up to this size, listing all of a hand's composites costs less than asking part by part."""


class Parts:
    """The primes and specials that answer a query, by the cards that they use."""

    def __init__(self, query: Query) -> None:
        self.query = self._whole = query
        self.plain: Parts = self
        self._longest = query.sizes[-1] if query.sizes else 0
        digits = {1, 3, 7, 9, *[number % 10 for number in special_numbers(query.rules)]}
        if query.rules.primes is Primes.SEMIPRIME:
            digits = set(range(10))
        self._last_cards = [JOKER, *[value for value in range(1, JOKER) if value % 10 in digits]]
        self._strongest: dict[Stock, Play | None] = {}

    @staticmethod
    def of(query: Query) -> Parts:
        """The parts for a query, with composites if it wants them."""
        if query.known is not None:
            return _Known(query)
        if COMPOSITE not in query.kinds or not query.sizes:
            return Parts(query)
        return _WithListed(query) if query.sizes[-1] <= _SHORT else _WithComposites(query)

    def most_cards(self) -> int:
        """No part has more cards."""
        return self._longest

    def may_cover(self, stock: Stock, plays: int) -> bool:
        """Whether there are last cards enough for so many plays to use every card."""
        held = copies(stock)
        with_last_card = min(plays, sum(held[card] for card in self._last_cards))
        lone = plays - with_last_card  # only 2 and 5 are primes that end in another digit
        return lone <= held[2] + held[5] and count(stock) - lone <= with_last_card * self._longest

    def candidates(self, stock: Stock, counts: range, card: int | None = None) -> Iterator[Stock]:
        """The parts of a stock that may be playable: of so many cards, with this one if given."""
        first = 0 if card is None else ONE[card]
        for cards in reversed(counts):
            if self.query.sizes.start <= cards <= self.most_cards():
                for others in selections(stock - first, cards - bool(first)):
                    self.query.steps.spend(2)
                    yield first + others

    def can_play(self, part: Stock) -> bool:
        return self.plain.strongest(part) is not None or self.strongest(part) is not None

    def strongest(self, part: Stock) -> Play | None:
        """The strongest play of just these cards, with other cards still in the hand."""
        if part not in self._strongest:
            self._strongest[part] = self._search(part)
        return self._strongest[part]

    def strongest_last(self, part: Stock) -> Play | None:
        """The strongest play that goes out with these cards."""
        if count(part) <= SMALL_HAND:  # only a few cards have rules for going out
            return _first(self._whole, part, goes_out=True)
        return self.strongest(part)

    def _search(self, part: Stock) -> Play | None:
        return _first(self.query, part) if count(part) in self.query.sizes else None


class _WithComposites(Parts):
    """Composites too, searched for part by part."""

    def __init__(self, query: Query) -> None:
        super().__init__(query._replace(kinds=frozenset([COMPOSITE])))
        self.plain = Parts(query._replace(kinds=query.kinds - {COMPOSITE}))
        self._whole = query

    def most_cards(self) -> int:
        return count(self.query.hand)

    def may_cover(self, stock: Stock, plays: int) -> bool:
        return True

    def _search(self, part: Stock) -> Play | None:
        query, plain = self.query, self.plain.strongest(part)
        if count(part) < 3:
            return plain
        if plain and (number := plain.number):
            if query.descending:
                query = query._replace(low=number + 1)
            else:
                query = query._replace(high=number - 1)
        return _first(query, part) or plain


class _WithListed(_WithComposites):
    """Composites with short numbers. They are listed for the whole hand when first needed."""

    def __init__(self, query: Query) -> None:
        super().__init__(query)
        self._listed: dict[Stock, Play] | None = None
        self._long: dict[int | None, list[Stock]] = {}

    def most_cards(self) -> int:
        return max([self._longest, *map(count, self._long_parts(None)[:1])])

    def candidates(self, stock: Stock, counts: range, card: int | None = None) -> Iterator[Stock]:
        yield from self.plain.candidates(stock, counts, card)
        parts = self._long_parts(card)
        self.query.steps.spend(len(parts) // 8)
        yield from (part for part in parts if holds(stock, part) and count(part) in counts)

    def _search(self, part: Stock) -> Play | None:
        if self._listed is None or count(part) <= self._longest:
            return super()._search(part)
        return self._listed.get(part)

    def _long_parts(self, card: int | None) -> list[Stock]:
        """The parts that have this card, and more cards than a number may. Largest first."""
        if self._listed is None:
            listed: dict[Stock, Play] = {}
            for play in answers(self.query):
                listed.setdefault(stock_of(play.all_cards), play)
            self._listed = listed
        if card not in self._long:
            self._long[card] = [
                part
                for part in sorted(self._listed, key=count, reverse=True)
                if count(part) > self._longest and (card is None or holds(part, ONE[card]))
            ]
        return self._long[card]


class _Known(Parts):
    """The plays from a player's list: each part is tried only with the numbers that it spells."""

    @cached_property
    def _listed(self) -> dict[Stock, list[int]]:
        return listed_parts(self.query)

    @cached_property
    def _by_size(self) -> list[tuple[int, Stock]]:
        return sorted([(count(part), part) for part in self._listed], reverse=True)

    def most_cards(self) -> int:
        return self._by_size[0][0] if self._by_size else 0

    def may_cover(self, stock: Stock, plays: int) -> bool:
        return count(stock) <= plays * self.most_cards()

    def candidates(self, stock: Stock, counts: range, card: int | None = None) -> Iterator[Stock]:
        self.query.steps.spend(1 + len(self._by_size) // 16)
        mask = -1 if card is None else ALL[card]
        return (
            part
            for size, part in self._by_size
            if part & mask and size in counts and holds(stock, part)
        )

    def _search(self, part: Stock) -> Play | None:
        if part not in self._listed:
            return None
        return _first(self.query._replace(known=tuple(sorted(set(self._listed[part])))), part)


def _first(query: Query, part: Stock, *, goes_out: bool = False) -> Play | None:
    query.steps.spend(10)
    query = query._replace(hand=part, whole_hand=True).within(range(1, count(part) + 1))
    return next(answers(query, cards_elsewhere=0 if goes_out else 1), None)
