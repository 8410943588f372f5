"""Which parts of a hand can be played, each in one play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from trickrules.qk.actions import Play
from trickrules.qk.search.finder import answers
from trickrules.qk.search.query import COMPOSITE, Query
from trickrules.qk.search.stock import ONE, Stock, count, holds, selections, stock_of

_SHORT = 4
"""Up to this size, listing all of a hand's composites costs less than asking part by part."""


class Parts:
    """The plays that answer one query, by the cards that they use."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self._strongest: dict[Stock, Play | None] = {}
        self._longest = query.sizes[-1] if query.sizes else 0
        self._has_factors = COMPOSITE in query.kinds and self._longest > 0
        self._is_listed = self._has_factors and self._longest <= _SHORT

    @cached_property
    def plain(self) -> Parts:
        """The same without composites, which is far cheaper to ask."""
        if not self._has_factors:
            return self
        return Parts(self.query._replace(kinds=self.query.kinds - {COMPOSITE}))

    @cached_property
    def most_cards(self) -> int:
        """No part has more cards."""
        if self._is_listed:
            return max([self._longest, *map(count, self._composites)])
        return count(self.query.hand) if self._has_factors else self._longest

    def strongest(self, part: Stock, *, goes_out: bool = False) -> Play | None:
        """The strongest play of just these cards, if there is one."""
        if goes_out and count(part) == 1:
            return self._search(part, hand_size=1)
        if part not in self._strongest:
            self._strongest[part] = self._search(part, hand_size=count(part) + 1)
        return self._strongest[part]

    def can_play(self, part: Stock) -> bool:
        self.query.steps.spend()
        if self.plain.strongest(part):
            return True
        if self._is_listed and part != self.query.hand:
            return part in self._composites
        return self._has_factors and self.strongest(part) is not None

    def candidates(self, stock: Stock, sizes: range, card: int | None = None) -> Iterator[Stock]:
        """The parts of a stock that may be playable, with so many cards, and this one if given."""
        first = 0 if card is None else ONE[card]
        most = self._longest if self._is_listed else self.most_cards
        for size in reversed(sizes):
            if self.query.sizes.start <= size <= most:
                for others in selections(stock - first, size - bool(first)):
                    self.query.steps.spend(2)
                    yield first + others
        if self._is_listed:
            listed = self._with_factors(card)
            self.query.steps.spend(len(listed) // 8)
            yield from (part for part in listed if holds(stock, part) and count(part) in sizes)

    def _with_factors(self, card: int | None) -> list[Stock]:
        """The listed parts that are too large to have been tried as selections."""
        if card not in self._by_card:
            self._by_card[card] = [
                part
                for part in sorted(self._composites, key=count, reverse=True)
                if count(part) > self._longest and (card is None or holds(part, ONE[card]))
            ]
        return self._by_card[card]

    @cached_property
    def _by_card(self) -> dict[int | None, list[Stock]]:
        return {}

    @cached_property
    def _composites(self) -> dict[Stock, Play]:
        found: dict[Stock, Play] = {}
        for play in answers(self.query._replace(kinds=frozenset([COMPOSITE]))):
            found.setdefault(stock_of(play.all_cards), play)
        return found

    def _search(self, part: Stock, hand_size: int) -> Play | None:
        size = count(part)
        if size > self._longest and "_composites" in vars(self):
            return self._composites.get(part)
        self.query.steps.spend(10)
        query = self.query._replace(hand=part, whole_hand=True).within(range(1, size + 1))
        return next(answers(query, hand_size=hand_size), None)
