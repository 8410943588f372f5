"""The plays that a club player can see in a hand.

People learn a long prime by its cards: "with these, I have one". So the repertoire is a fixed
share of all sets of cards, and a player notices only those of them that he happens to look at.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from trickrules.core.errors import SearchLimitError
from trickrules.qk import Card, Play, Rules, search
from trickrules.qk.book.field import Situation
from trickrules.qk.cards import Row

SHORT = 4
"""Every prime of up to so many cards is known."""

_STEPS = 1_500
_STRONGEST_FEW = 5
_LONGEST = 12
_LOOKS = 5  # at sets of each size
_COMPOSITES_SEEN = 0.3  # the share of turns in which he thinks of one
_SHORT_COMPOSITE = 3
_MOST_FOR_A_COMPOSITE = 6


class Memory:
    """One player's knowledge, for one decision."""

    def __init__(self, rules: Rules, repertoire: float, rng: Random) -> None:
        self._rules, self._repertoire, self._rng = rules, repertoire, rng
        self._whole: dict[tuple[Row, Situation], Play | None] = {}

    def whole(self, cards: Row, situation: Situation) -> Play | None:
        """A play of all these cards, if he knows one."""
        if (cards, situation) not in self._whole:
            plays = self._found(cards, situation, 1, size=len(cards), kinds="prime special")
            play = next(plays, None) if cards and self._has_learnt(cards) else None
            if (
                not play
                and 2 < len(cards) <= _MOST_FOR_A_COMPOSITE
                and self._has_learnt(cards[::-1])
            ):
                short = self._found(cards, situation, 30, kinds="composite", at_most=9_999)
                play = next((it for it in short if len(it.all_cards) == len(cards)), None)
            self._whole[cards, situation] = play
        return self._whole[cards, situation]

    def plays(self, hand: Row, situation: Situation) -> Iterator[Play]:
        """What he notices: the specials, the best short plays, and some of his repertoire."""
        sizes = [len(situation.field.cards)] if situation.field else range(1, _LONGEST + 1)
        yield from self._found(hand, situation, 3, kinds="special")
        needs_factors = self._rules.composites_only != "off"
        thinks_of_factors = needs_factors or self._rng.random() < _COMPOSITES_SEEN
        for size in sizes:
            if size <= SHORT:
                yield from self._found(hand, situation, _STRONGEST_FEW, size=size, kinds="prime")
            if size <= _SHORT_COMPOSITE and thinks_of_factors:
                yield from self._found(hand, situation, 2, size=size, kinds="composite")
            if 1 < size < len(hand):
                # The highest cards make the strongest number, so he tries those first.
                for cards in dict.fromkeys(self._glance(hand, size) for _ in range(_LOOKS)):
                    if self._has_learnt(cards):
                        yield from self._found(cards, situation, 1, size=size, kinds="prime")

    def _glance(self, hand: Row, size: int) -> Row:
        high = self._rng.choice([0, 10])
        by_appeal = sorted(hand, key=lambda card: high * (card > 9) + 14 * self._rng.random())
        return tuple(sorted(by_appeal[-size:]))

    def _has_learnt(self, cards: Row) -> bool:
        if len(cards) <= SHORT and cards[0] <= cards[-1]:
            return True
        # A joker stands in for whichever card a known prime lacks. Longer sets are far more.
        tries = 1 + 3 * cards.count(Card.JOKER)
        share = self._repertoire * 0.7 ** max(0, len(cards) - SHORT - 1)
        return zlib.crc32(bytes(cards)) / 2**32 < 1 - (1 - share) ** tries

    def _found(self, hand: Row, situation: Situation, most: int, **filters: Any) -> Iterator[Play]:
        with suppress(SearchLimitError):
            plays = search.plays(self._rules, hand, situation, limit=_STEPS, **filters)
            yield from islice(plays, most)
